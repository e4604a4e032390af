using System.Numerics;

namespace Farfield.Tests;

/// <summary>What a client makes of a real server's world.</summary>
public sealed class WorldTests
{
    [Fact]
    public void StarsFarFromHomeAreWhereTheServerSaysWithEditsApplied()
    {
        using var server = new Server("--config", SourceFile("worlds/uniform.toml"));
        Client client = server.Connect();
        Location far = Location.Parse("1e17,-1e17,3");
        client.See(new(Round(far, 30)) { WithNames = true });
        var query = new StarsQuery { Centre = far.ToPosition(), RadiusLy = 30, WithNames = true };
        var listed = client.Await(client.StarsAsync(query));
        var inView = client.StarsInView();
        Assert.True(listed.Count > 10);
        Assert.All(listed, star => Assert.Equal(star, inView[star.Id]));
        WorldObject found = client.Await(client.FindAsync(new() { Id = listed[0].Id }))[0];
        Assert.Equal(found, inView[found.Id]);

        var station = new Create { Kind = "station", Position = far.ToPosition() };
        client.Change(
            Rename(listed[0].Id, "Haven"),
            new() { Target = listed[1].Id, Destroy = new() },
            new() { Target = "o-dock", Create = station });
        var after = client.StarsInView();
        Assert.Equal(("Haven", "station"), (after[found.Id].Name, after["o-dock"].Kind));
        Assert.Equal([listed[1].Id], inView.Keys.Except(after.Keys));

        var origin = new FloatingOrigin(Axes.Unity);
        origin.Follow(far);
        Chunk chunk = client.Chunks.First(each => each.Edited.ContainsKey(found.Id));
        Span<Vector3> positions = origin.ToEngine(chunk, new Vector3[chunk.Stars.Length]);
        for (int i = 0; i < positions.Length; ++i)
        {
            var (star, whole) = (chunk.Stars[i], chunk.Describe(i));
            Assert.Equal(origin.ToEngine(Location.Of(whole)), positions[i]);
            Assert.Equal(
                (whole.Revision > 0, whole.TemperatureK, (float)whole.LuminositySolar),
                (star.Edited, (uint)star.TemperatureK, star.LuminositySolar));
        }
    }

    [Fact]
    public void EveryQueryIsAnswered()
    {
        using var server = new Server(Server.Opera);
        Client client = server.Connect();
        Spawn spawn = client.Spawn();
        Position home = Location.Of(spawn).ToPosition();
        var nearest = client.Await(client.NearestAsync(new() { Position = home, Count = 3 }));
        Assert.Equal((3, spawn.Star), (nearest.Count, nearest[0].Id));
        var way = new RouteQuery { From = spawn.Star, To = nearest[2].Id, JumpLy = 20 };
        Assert.Equal(nearest[2].Id, client.Await(client.RouteAsync(way)).Stars[^1].Id);
        Assert.NotEmpty(client.Await(client.SkyAsync(new() { Position = home, Magnitude = 1 })));
        var features = client.Await(client.FeaturesAsync(new() { Centre = home, RadiusLy = 3e3 }));
        Assert.NotEmpty(features);
        var galaxies = client.Await(client.GalaxiesAsync(new() { Centre = home, RadiusLy = 1e5 }));
        Assert.Contains(galaxies, galaxy => galaxy.Kind == "galaxy");
        Assert.Equal(2, client.Await(client.SettlementsAsync(new() { Count = 2 })).Count);

        List<string> notices = [];
        client.Events.Notice += notices.Add;
        var odd = new NearestQuery { Position = home, Filter = new() { Kinds = { "teapot" } } };
        Assert.Empty(client.Await(client.NearestAsync(odd)));
        Assert.Contains("teapot", Assert.Single(notices));

        client.See(Round(Location.Of(spawn), 32));
        Assert.Contains(galaxies[0].Id, Ids(client.Features()));
        string site = client.Sites().First().Id;
        client.Change(new Edit { Target = site, Destroy = new() });
        Assert.DoesNotContain(site, Ids(client.Sites()));
    }

    [Fact]
    public void AStreamedSystemIsTheServersAfterEdits()
    {
        using var server = new Server(Server.Opera);
        Client client = server.Connect();
        Spawn spawn = client.Spawn();
        client.See(new(Round(Location.Of(spawn))) { ScanLy = 1 });
        V1.System Streamed() => client.Systems().Single(system => system.Id == spawn.Star);
        string other = Streamed().Planets.First(planet => planet.Id != spawn.Planet).Id;
        var orbit = new Orbit { Parent = spawn.Planet, SemiMajorAxisAu = 1e-4 };
        client.Change(
            Rename(spawn.Planet, "Home"),
            new() { Target = other, Destroy = new() },
            new() { Create = new() { Kind = "station", Orbit = orbit } });
        Assert.Equal(client.Await(client.ScanAsync(new() { Id = spawn.Star }))[0], Streamed());
        Assert.Equal(other, Assert.Single(Streamed().Destroyed).Id);
    }

    [Fact]
    public void TheGroundShowsWhatIsBuiltAndPaintedAcrossTheWrap()
    {
        using var server = new Server();
        Client client = server.Connect();
        client.See(Landed(0, 64));
        var (planet, width) = (client.Surface!.Planet, (int)client.Surface.Width);
        var site = new Site { Planet = planet, X = -2, Y = 63, Width = 4, Height = 2 };
        var road = new SetTiles { X = -1, Y = 64, Cover = "road", Raise = 7 };
        int height = client.TileAt(-1, 64)!.Value.Height;
        client.Change(
            new() { Target = "o-hall", Create = new() { Kind = "hall", Site = site } },
            new() { Target = "o-box", Create = new() { Kind = "box", Inside = "o-hall" } },
            new() { Target = planet, SetTiles = road });
        Assert.Equal(["o-hall"], Ids(client.OnGround()));
        Assert.Equal(
            [0, 1, 1, 1, 0],
            new[] { -3, -2, width - 1, width + 1, 2 }.Select(x => client.OnTile(x, 64).Count));
        TileFacts tile = client.TileAt(width - 1, 64)!.Value;
        Assert.Equal(("road", height + 7), (tile.Cover, tile.Height));
        Assert.Null(client.TileAt(0, -1) ?? client.TileAt(1000, 64));

        client.See(new() { Containers = { "o-hall" } });
        Assert.Equal(["o-box"], Ids(client.Contents("o-hall")));
        Assert.Null(client.Surface);
        ObjectPage first = client.Await(client.ObjectsAsync(new() { Count = 1 }));
        ObjectPage rest = client.Await(client.ObjectsAsync(new() { After = first.Next }));
        Assert.Equal(["o-box", "o-hall"], Ids(first.Objects.Concat(rest.Objects)));
    }

    [Fact]
    public void AGlobesSamplesHaveTheTilesUnderThem()
    {
        using var server = new Server();
        Client client = server.Connect();
        Surface surface = client.Await(client.SurfaceAsync(new()));
        client.See(Landed(surface.Landing.X, surface.Landing.Y, 160));
        Globe globe = client.Await(client.GlobeAsync(new())).Globe;
        Vec3 landing = LatLon.OfTile(surface.Landing.X, surface.Landing.Y, globe.Width).Direction;
        PatchKey key = Patches.At(landing, globe.FinishedLevel);
        GlobePatch patch = client.Await(client.GlobeAsync(new() { Patches = { key } })).Patches[0];
        HashSet<(string, string, string)> seen = [];
        for (int i = 0; i < patch.Grounds.Count; ++i)
        {
            Vec3 direction = key.Direction(i % Patches.Side / 64.0, i / Patches.Side / 64.0);
            var (x, y) = LatLon.Of(direction).ToTile(globe.Width);
            // On a tile's very edge, rounding decides.
            if (Math.Min(Math.Abs(x - Math.Round(x)), Math.Abs(y - Math.Round(y))) > 1e-4)
            {
                var (_, ground, cover, biome, _) = client.TileAt((int)x, (int)y)!.Value;
                Assert.Equal(surface.Palettes.Grounds[(int)patch.Grounds[i]], ground);
                Assert.Equal(surface.Palettes.Covers[(int)patch.Covers[i]], cover);
                Assert.Equal(surface.Palettes.Biomes[(int)patch.Biomes[i]].Name, biome);
                seen.Add((ground, cover, biome));
            }
        }
        Assert.True(seen.Count > 4);
    }

    [Fact]
    public void PlayersSeeAndHearEachOtherAcrossFrames()
    {
        using var server = new Server();
        Client ada = server.Connect(options => options.Token = server.Token("Ada"));
        Client bob = server.Connect(options => options.Token = server.Token("Bob"));
        Spawn spawn = bob.Spawn();
        V1.System system = ada.Await(ada.ScanAsync(new() { Id = spawn.Star }))[0];
        var (planet, star) = (Frame.Of(system, spawn.Planet), Frame.Of(system));
        var orbit = new Vec3(7e6, 1234.5, -20);
        ada.Publish(planet.Put(new() { Kind = "ship" }, Location.Of(orbit), facing: new(1, 0, 0)));
        bob.Publish(star.Put(new(), default));
        bob.Watch();
        Until(() => bob.FindEntity("Ada") is not null, ada, bob);

        SeenEntity seen = Assert.Single(bob.Entities);
        Assert.Equal(planet.Anchor, seen.Frame.Anchor);
        Entity newest = seen.Newest();
        Near(orbit, seen.From(planet, default, newest.TimeMs)!.Value.Offset, 0.01);
        Clock clock = bob.Welcome!.World.Clock;
        Vec3 centre = system.OffsetOf(spawn.Planet, clock.DaysAt(newest.TimeMs));
        Vec3 inSystem = centre * Orbits.MetresPerAu + orbit;
        Near(inSystem, seen.From(star, default, newest.TimeMs)!.Value.Offset, 0.01);
        Position converted = planet.Convert(newest, star, clock).Place.Position;
        Near(default, Location.Of(converted) - Location.Of(inSystem), 0.01);
        Client admin = server.Connect();
        Assert.Equal(1u, admin.Await(admin.LocateAsync(new() { Player = "Ada" })).Total);

        List<string> heard = [];
        bob.Events.Signal += signal => heard.Add($"{signal.Player}: {signal.Kind}");
        bob.Events.Left += gone => heard.Add($"{gone.Player} left");
        Assert.True(ada.Signal(new() { Kind = "wave" }));
        Until(() => heard.Count > 0, ada, bob);
        ada.Dispose();
        Until(() => heard.Count > 1, bob);
        Assert.Equal(["Ada: wave", "Ada left"], heard);
    }
}
