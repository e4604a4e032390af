using static Farfield.Generation.Native;

namespace Farfield.Generation;

/// <summary>
/// A world with no edits and no server, from the native library. Any thread may use it at any time.
/// A centre that is left out is the spawn, and the columns x, y and z are light years from it.
/// </summary>
public sealed class GeneratedWorld : IDisposable
{
    private const uint WithText = 1;

    private readonly Handle _world;

    private GeneratedWorld(int status, IntPtr world)
    {
        Check(status);
        _world = new(world, ff_world_free);
        Table info = Table.Take(ff_world_info(_world, out IntPtr table), table);
        Spawn = Location.Parse(info.Texts("spawn")[0]);
        SpawnStar = info.Texts("spawn_star")[0];
        SpawnPlanet = info.Texts("spawn_planet")[0];
        Dimensions = info.Integers("dimensions")[0];
    }

    public Location Spawn { get; }

    public string SpawnStar { get; }

    /// <summary>Empty in a world without planets.</summary>
    public string SpawnPlanet { get; }

    public int Dimensions { get; }

    /// <summary>
    /// With the default settings, and that version of the generators or the newest.
    /// </summary>
    public static GeneratedWorld FromSeed(string seed, uint generators = 0)
    {
        Load();
        return new(ff_world_from_seed(Utf8(seed), generators, out IntPtr world), world);
    }

    /// <summary>With any settings, from the bytes that `farfield recipe` writes.</summary>
    public static unsafe GeneratedWorld FromRecipe(ReadOnlySpan<byte> recipe)
    {
        Load();
        fixed (byte* bytes = recipe)
        {
            return new(ff_world_from_recipe(bytes, (nuint)recipe.Length, out IntPtr world), world);
        }
    }

    /// <summary>With text, it also has ids, names, spectral types, realms and traits.</summary>
    public Table Stars(
        double radiusLy,
        Location? centre = null,
        double minLuminositySolar = 0,
        bool withText = false)
    {
        var (at, flags) = (Utf8(centre?.ToString()), withText ? WithText : 0);
        return Table.Take(
            ff_stars(_world, at, radiusLy, minLuminositySolar, flags, out IntPtr table), table);
    }

    public Table Features(double radiusLy, Location? centre = null) =>
        Objects("features", radiusLy, centre);

    public Table Galaxies(double radiusLy, Location? centre = null) =>
        Objects("galaxies", radiusLy, centre);

    /// <summary>A game's own, in space.</summary>
    public Table Sites(double radiusLy, Location? centre = null) =>
        Objects("sites", radiusLy, centre);

    /// <summary>A row for each body and each site in orbit, of that star or the spawn's.</summary>
    public Table System(string? star = null) =>
        Table.Take(ff_system(_world, Utf8(star), out IntPtr table), table);

    /// <summary>
    /// A solid planet or moon, or the spawn's. It takes up to a tenth of a second.
    /// </summary>
    public GeneratedPlanet OpenPlanet(string? id = null)
    {
        Check(ff_planet_open(_world, Utf8(id), out IntPtr planet));
        return new(new(planet, ff_planet_free));
    }

    /// <summary>Its planets stay good.</summary>
    public void Dispose() => _world.Dispose();

    private Table Objects(string what, double radiusLy, Location? centre) => Table.Take(
        ff_objects(_world, Utf8(what), Utf8(centre?.ToString()), radiusLy, out IntPtr table),
        table);
}
