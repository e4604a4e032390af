using static Farfield.Generation.Native;

namespace Farfield.Generation;

/// <summary>A solid planet or moon with no edits. Any thread may use it at any time.</summary>
public sealed class GeneratedPlanet : IDisposable
{
    private readonly Handle _planet;
    private readonly Table _info;

    internal GeneratedPlanet(Handle planet)
    {
        _planet = planet;
        _info = Table.Take(ff_planet_info(planet, out IntPtr table), table);
    }

    public string Id => _info.Texts("id")[0];

    public string Name => _info.Texts("name")[0];

    public string PlanetKind => _info.Texts("planet_kind")[0];

    /// <summary>In tiles.</summary>
    public int Width => _info.Integers("width")[0];

    public int Height => _info.Integers("height")[0];

    public (int X, int Y) Landing =>
        (_info.Integers("landing_x")[0], _info.Integers("landing_y")[0]);

    public double RadiusM => _info.Doubles("radius_m")[0];

    public double MetresPerHeight => _info.Doubles("metres_per_height")[0];

    /// <summary>This and the next two have a row for each number that a tile may have.</summary>
    public Table Grounds() => Palette("grounds");

    public Table Covers() => Palette("covers");

    public Table Biomes() => Palette("biomes");

    /// <summary>A row for each tile, line by line from the north. x wraps.</summary>
    public Table Tiles(int x, int y, int width, int height) =>
        Table.Take(ff_tiles(_planet, x, y, width, height, out IntPtr table), table);

    /// <summary>The settlements, and the sites on the ground, that reach into an area.</summary>
    public Table Places(int x, int y, int width, int height) =>
        Table.Take(ff_places(_planet, x, y, width, height, out IntPtr table), table);

    /// <summary>A row for each of its 65 x 65 samples.</summary>
    public Table Patch(PatchKey key) => Table.Take(
        ff_globe_patch(_planet, key.Face, key.Level, key.X, key.Y, out IntPtr table), table);

    public void Dispose() => _planet.Dispose();

    private Table Palette(string what) =>
        Table.Take(ff_palette(_planet, Utf8(what), out IntPtr table), table);
}
