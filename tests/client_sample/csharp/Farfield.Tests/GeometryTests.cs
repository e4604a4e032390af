using System.Globalization;
using System.Numerics;

namespace Farfield.Tests;

public sealed class GeometryTests
{
    private static readonly Axes[] s_engines = [Axes.Unity, Axes.Godot, Axes.Unreal];

    [Fact]
    public void CoordinatesFallInTheCellsThatTheProtocolPageGives()
    {
        foreach (string[] row in Vectors("Coordinates"))
        {
            Coordinate x = Coordinate.Parse(row[0]);
            Assert.Equal(row[1..], new[] { $"{x.Steps}", $"{x.Cell(64)}", $"{x.Cell(0.5)}" });
        }
    }

    [Fact]
    public void PackedStarsAreWhereTheProtocolPageSays()
    {
        foreach (string[] row in Vectors("Stars"))
        {
            long[] key = [.. row[1].Split(',').Select(long.Parse)];
            uint[] steps = [.. row[2].Split(',').Select(uint.Parse)];
            var tier = new Tier { Content = "stars", ChunkLy = row[0] == "3" ? 256 : 128 };
            var stars = new StarColumns { X = { steps[0] }, Y = { steps[1] }, Z = { steps[2] } };
            var chunk = new Chunk(
                new() { SectorLy = 1, Tiers = { tier } },
                new() { X = key[0], Y = key[1], Z = key[2] },
                [new() { Stars = stars }]);
            WorldObject star = chunk.Describe(0);
            Assert.Equal(row[3..], new[] { $"{star.X}, {star.Y}, {star.Z}", star.Id });
        }
    }

    [Fact]
    public void OrbitsAreWhereTheProtocolPageSays()
    {
        static double[] Numbers(string cell) =>
            [.. cell.Split(',').Select(text => double.Parse(text, CultureInfo.InvariantCulture))];
        foreach (double[][] row in Vectors("Orbits").Select(row => row.Select(Numbers).ToArray()))
        {
            var (e, au) = (row[0], row[2]);
            var orbit = new Elements(e[0], e[1], e[2], e[3], e[4], e[5], e[6]);
            Near(new(au[0], au[1], au[2]), orbit.OffsetAt(row[1][0]), 1e-9);
        }
    }

    [Fact]
    public void CoordinatesAgreeWithBigIntegersAtEverySize()
    {
        var random = new Random(1);
        double Any() => (random.NextDouble() - 0.5) * Math.Pow(2, random.Next(-34, 90));
        for (int i = 0; i < 5000; ++i)
        {
            var (first, second) = (Any(), Any());
            var (a, b) = (Coordinate.Of(first), Coordinate.Of(second));
            Assert.Equal(new BigInteger(Math.Round(Math.ScaleB(first, 32))), a.Steps);
            Assert.Equal((a.Steps + b.Steps, a.Steps - b.Steps), ((a + b).Steps, (a - b).Steps));
            Assert.Equal(first, a.ToDouble(), Math.ScaleB(1, -33));
            Assert.Equal(a + b, Coordinate.Parse((a + b).ToString()));
            int bits = random.Next(0, 93);
            BigInteger half = BigInteger.One << bits >> 1;
            Assert.Equal((a.Steps + half) >> bits << bits, a.Rounded(bits).Steps);
        }
    }

    [Fact]
    public void TextIsTheSameInEveryCulture()
    {
        var (before, odd) = (CultureInfo.CurrentCulture, new CultureInfo(""));
        (odd.NumberFormat.NegativeSign, odd.NumberFormat.NumberDecimalSeparator) = ("\u2212", ",");
        CultureInfo.CurrentCulture = odd;
        try
        {
            Location place = Location.Parse(" -2.5, 1E-1 ,+100");
            Assert.Equal(("-2.5,0.1,100", "-2,0,100"), (place.ToString(), place.ToString(0)));
            Assert.Equal("s-3_0_100", PackedStars.IdAt(new() { SectorLy = 1 }, place));
        }
        finally
        {
            CultureInfo.CurrentCulture = before;
        }
    }

    [Fact]
    public void WhatIsNoCoordinateIsRefusedByName()
    {
        foreach (string text in new[] { "", ".", "1,5", "NaN", "1e", "0x10", "\u0663" })
        {
            var refusal = Refused(ErrorCode.InvalidArgument, () => Coordinate.Parse(text));
            Assert.Contains($"\"{text}\"", refusal.Message);
        }
        Refused(ErrorCode.OutOfRange, () => Coordinate.Parse("1e999"));
        Refused(ErrorCode.InvalidArgument, () => Location.Parse("1,2"));
        Refused(ErrorCode.InvalidArgument, () => Coordinate.Of(double.NaN));
        Refused(ErrorCode.InvalidArgument, () => Coordinate.Of(1).Cell(3));
    }

    [Fact]
    public void EachEngineHasItsOwnForwardLeftAndUp()
    {
        Vector3[] Of(Axes axes) => [axes.ToEngine(new Vec3(1, 2, 3)),
            axes.OnSurface().ToEngine(new Vec3(1, 2, 3))];
        Assert.Equal([new(-2, 3, 1), new(1, 3, -2)], Of(Axes.Unity));
        Assert.Equal([new(-2, 3, -1), new(1, 3, 2)], Of(Axes.Godot));
        Assert.Equal([new(1, -2, 3), new(-2, 1, 3)], Of(Axes.Unreal));
    }

    [Fact]
    public void ARotationTakesAModelsNoseAndTopWhereTheFacingSays()
    {
        var facing = new Facing(2.1, -0.7, 0.4);
        foreach (Axes space in s_engines)
        {
            foreach (Axes axes in new[] { space, space.OnSurface() })
            {
                Quaternion rotation = axes.ToEngine(facing);
                Vec3 Turned(Vec3 own) =>
                    axes.FromEngine(Vector3.Transform(space.ToEngine(own), rotation));
                Near(facing.Nose, Turned(new(1, 0, 0)), 1e-6);
                Near(facing.Top, Turned(new(0, 0, 1)), 1e-6);
                var (yaw, pitch, roll) = axes.FromEngine(rotation);
                Near(new(2.1, -0.7, 0.4), new(yaw, pitch, roll), 1e-6);
            }
        }
    }

    [Fact]
    public void AFloatingOriginShiftsOnlyPastItsLeashAndKeepsThingsInPlace()
    {
        var origin = new FloatingOrigin(Axes.Unity, scale: 10, leash: 100);
        Location home = Location.Parse("1e17,-1e17,0");
        Location buoy = home + new Vec3(0.125, 0, 0);
        Assert.True(origin.Follow(home));
        Vector3 drawn = origin.ToEngine(buoy);
        Assert.Equal(new(0, 0, 1.25f), drawn);
        origin.Shifted += by => drawn += by;
        Assert.False(origin.Follow(home + new Vec3(0, 10, 0)));
        Assert.True(origin.Follow(home + new Vec3(0, 11, 0)));
        Assert.Equal((new Vector3(110, 0, 1.25f), buoy), (drawn, origin.FromEngine(drawn)));
        Refused(ErrorCode.InvalidArgument, () => _ = new FloatingOrigin(Axes.Unity, scale: 0));
    }

    [Fact]
    public void TilesLatitudesAndPatchesConvertBothWays()
    {
        Assert.Equal(new(0, 0), LatLon.OfTile(2048, 1024, 4096));
        Assert.Equal(66.513, LatLon.OfTile(0, 0, 4096).Latitude, 1e-3);
        Assert.Equal(90, LatLon.OfTile(-1024, 0, 4096).Longitude);
        for (int i = 0; i < 500; ++i)
        {
            var (x, y) = ((i * 613.7 + 1) % 4096, i * 271.3 % 4096 - 1024);
            Vec3 direction = LatLon.OfTile(x, y, 4096).Direction;
            var back = LatLon.Of(direction).ToTile(4096);
            Near(new(x, y, 0), new(back.X, back.Y, 0), 1e-8);
            PatchKey patch = Patches.At(direction, (uint)i % 17);
            var (across, down) = patch.PlaceOf(direction);
            Near(direction, patch.Direction(across, down), 1e-12);
            Assert.Contains(Patches.At(direction, patch.Level + 1), patch.Below());
        }
        Refused(ErrorCode.InvalidArgument, () => new PatchKey { Face = 6 }.Direction(0, 0));
    }

    [Fact]
    public void APlaceTurnsEastwardsWithItsPlanetAboutATiltedPole()
    {
        var planet = new Body { Id = "p", Parent = "s", SpinHours = 24, Tilt = 0.5 };
        (planet.SemiMajorAxisAu, planet.PeriodDays) = (1, 400);
        var system = new V1.System { Stars = { new Body { Id = "s" } }, Planets = { planet } };
        var globe = new Globe { Planet = "p", RadiusM = 6e6 };
        Vec3 FromCentre(double latitude, double days) =>
            (globe.ToSystem(system, new(new(latitude, 0), 1e6), days)
                - system.OffsetOf("p", days) * Orbits.MetresPerAu) / 7e6;
        Near(new(-1, 0, 0), FromCentre(0, 0), 1e-9);
        Near(new(0, -Math.Cos(0.5), -Math.Sin(0.5)), FromCentre(0, 0.25), 1e-9);
        Near(new(0, -Math.Sin(0.5), Math.Cos(0.5)), FromCentre(90, -7.3), 1e-9);
        Vec3 there = globe.ToSystem(system, new(new(20, 30), 40), 5.3);
        var ((north, east), up) = globe.FromSystem(system, there, 5.3);
        Near(new(20, 30, 40), new(north, east, up), 1e-3);
        Refused(ErrorCode.NotFound, () => system.OffsetOf("q", 0));
    }

    [Fact]
    public void FootprintsOverlapAcrossTheWrapAndNotAlongAnEdge()
    {
        static bool Meets(int x, int y, uint width = 1) =>
            new Footprint(510, 4, 4, 2).Overlaps(new(x, y, width, 1), 512);
        Assert.True(Meets(1, 5) && Meets(-2, 4) && Meets(500, 4, 30));
        Assert.False(Meets(2, 5) || Meets(509, 4) || Meets(1, 6) || Meets(1, 3));
    }

    private static string[][] Vectors(string heading)
    {
        string page = File.ReadAllText(SourceFile("docs/protocol.md"));
        string[][] rows = [.. page.Split($"### {heading}\n")[1].Split("\n#")[0].Split('\n')
            .Where(line => line.StartsWith('|'))
            .Skip(2)
            .Select(line => line.Split('|')[1..^1].Select(cell => cell.Trim(' ', '`')).ToArray())];
        Assert.True(rows.Length >= 3);
        return rows;
    }
}
