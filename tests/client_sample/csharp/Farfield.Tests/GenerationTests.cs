using Farfield.Generation;

namespace Farfield.Tests;

/// <summary>The native library's tables, beside a server's answers.</summary>
public sealed class GenerationTests
{
    [Fact]
    public void ASeedGivesTheServersStarsAndSystems()
    {
        using var server = new Server("--seed", "Andr\u00f3meda");
        Client client = server.Connect();
        using var world = GeneratedWorld.FromSeed("Andr\u00f3meda");
        Spawn spawn = client.Spawn();
        Assert.Equal(
            (Location.Of(spawn), spawn.Star, spawn.Planet, 3),
            (world.Spawn, world.SpawnStar, world.SpawnPlanet, world.Dimensions));

        Location centre = world.Spawn + new Vec3(100, -50.25, 3);
        Position at = centre.ToPosition();
        var query = new StarsQuery { Centre = at, RadiusLy = 30, WithNames = true };
        var served = client.Await(client.StarsAsync(query)).ToDictionary(star => star.Id);
        Table stars = world.Stars(30, centre, withText: true);
        Assert.True(stars.Rows > 100);
        Assert.Equal(served.Count, stars.Rows);
        for (int i = 0; i < stars.Rows; ++i)
        {
            WorldObject star = served[stars.Texts("id")[i]];
            double Along(string axis) => stars.Doubles(axis)[i];
            var offset = new Vec3(Along("x"), Along("y"), Along("z"));
            Assert.Equal(
                (Location.Of(star) - centre, star.Name, (int)star.TemperatureK),
                (offset, stars.Texts("name")[i], stars.Integers("temperature_k")[i]));
        }

        V1.System system = client.Await(client.ScanAsync(new()))[0];
        Assert.Equal(system.Bodies().Select(it => it.Id).Order(), Sorted(world.System()));
        var round = new ObjectsQuery { Centre = at, RadiusLy = 2000 };
        var features = client.Await(client.FeaturesAsync(round));
        Assert.Equal(Ids(features).Order(), Sorted(world.Features(2000, centre)));
        Assert.True(world.Galaxies(1e5).Rows > 0);
    }

    [Fact]
    public void ARecipeGivesTheServersSitesTilesAndPatches()
    {
        using var server = new Server(Server.Opera);
        string recipe = Path.Join(server.Folder, "opera.recipe");
        Server.Run(["recipe", .. Server.Opera, "--out", recipe]);
        using var world = GeneratedWorld.FromRecipe(File.ReadAllBytes(recipe));
        Client client = server.Connect();
        client.See(Round(world.Spawn, 64));
        string[] sites = Sorted(world.Sites(64));
        Assert.NotEmpty(sites);
        Assert.Empty(sites.Except(Ids(client.Sites())));

        using GeneratedPlanet planet = world.OpenPlanet();
        world.Dispose();
        var (x, y) = planet.Landing;
        client.See(Landed(x, y));
        Surface surface = client.Surface!;
        Assert.Equal((surface.Name, (int)surface.Width), (planet.Name, planet.Width));
        Table tiles = planet.Tiles(x, y, 20, 10);
        var (grounds, covers, biomes) = (planet.Grounds(), planet.Covers(), planet.Biomes());
        for (int i = 0; i < 200; ++i)
        {
            string Name(Table palette, string column) =>
                palette.Texts("name")[tiles.Bytes(column)[i]];
            var tile = new TileFacts(
                tiles.Integers("height")[i],
                Name(grounds, "ground"),
                Name(covers, "cover"),
                Name(biomes, "biome"),
                null);
            Assert.Equal(client.TileAt(x + i % 20, y + i / 20), tile);
        }
        Assert.True(planet.Places(x, y, 1, 1).Rows > 0);
        var key = new PatchKey { Face = 2, Level = 3, X = 1, Y = 5 };
        GlobePatch patch = client.Await(client.GlobeAsync(new() { Patches = { key } })).Patches[0];
        Assert.Equal(patch.HeightsM, planet.Patch(key).Floats("height_m").ToArray());
    }

    [Fact]
    public void MistakesAreNamed()
    {
        Assert.Throws<FarfieldException>(() => GeneratedWorld.FromRecipe([1, 2, 3]));
        Refused(ErrorCode.InvalidArgument, () => GeneratedWorld.FromSeed("a\0b"));
        using var world = GeneratedWorld.FromSeed("1");
        Refused(ErrorCode.InvalidArgument, () => world.Stars(double.NaN));
        Refused(ErrorCode.TooLarge, () => world.Stars(20_000));
        Refused(ErrorCode.NotFound, () => world.OpenPlanet(world.SpawnStar));
        Table stars = world.Stars(10);
        Assert.Contains("\"name\"", Refused(ErrorCode.NotFound, () => stars.Texts("name")).Message);
        Refused(ErrorCode.InvalidArgument, () => stars.Floats("x"));
        world.Dispose();
        Assert.Throws<ObjectDisposedException>(() => world.Stars(10));
    }

    private static string[] Sorted(Table table) => [.. table.Texts("id").ToArray().Order()];
}
