namespace Farfield;

/// <summary>One tile as it is now. A value that the palettes lack has an empty name.</summary>
/// <param name="Height">Sea level is 0.</param>
/// <param name="Ground">Such as "grass".</param>
/// <param name="Cover">Such as "road", or "none".</param>
/// <param name="Biome">One of its planet's own. Empty on a surface of version 1.</param>
/// <param name="Edit">What players have made of it, with its revision and properties.</param>
public readonly record struct TileFacts(
    int Height, string Ground, string Cover, string Biome, EditedTile? Edit);

/// <summary>A chunk's generated tiles, row by row from the north-west.</summary>
public sealed class TileGrid
{
    /// <summary>Tiles along a chunk's side.</summary>
    public const int Side = 64;

    private readonly int[] _heights = new int[Side * Side];
    private readonly ushort[] _grounds;
    private readonly ushort[] _covers;
    private readonly ushort[] _biomes;

    internal TileGrid(TileColumns columns)
    {
        for (int i = 0; i < _heights.Length; ++i)
        {
            int before = i == 0 ? 0 : _heights[i - (i % Side == 0 ? Side : 1)];
            _heights[i] = before + columns.HeightSteps.At(i);
        }
        _grounds = Expand(columns.GroundRuns);
        _covers = Expand(columns.CoverRuns);
        _biomes = Expand(columns.BiomeRuns);
    }

    public ReadOnlySpan<int> Heights => _heights;

    /// <summary>These and the next two are numbers in the surface's palettes.</summary>
    public ReadOnlySpan<ushort> Grounds => _grounds;

    public ReadOnlySpan<ushort> Covers => _covers;

    public ReadOnlySpan<ushort> Biomes => _biomes;

    internal TileFacts Facts(int index, EditedTile? edit, Palettes palettes)
    {
        long height = edit is { HasElevation: true } ? edit.Elevation : _heights[index];
        uint ground = edit is { HasGround: true } ? edit.Ground : _grounds[index];
        uint cover = edit is { HasCover: true } or { Razed: true } ? edit.Cover : _covers[index];
        return new(
            (int)Math.Clamp(height + (edit?.Raised ?? 0), short.MinValue, short.MaxValue),
            palettes.Grounds.At(ground) ?? "",
            palettes.Covers.At(cover) ?? "",
            palettes.Biomes.At(_biomes[index])?.Name ?? "",
            edit);
    }

    private static ushort[] Expand(RepeatedField<uint> runs)
    {
        var values = new ushort[Side * Side];
        Span<ushort> rest = values;
        for (int i = 0; i < runs.Count; i += 2)
        {
            int length = (int)Math.Min(runs.At(i + 1), rest.Length);
            rest[..length].Fill((ushort)runs[i]);
            rest = rest[length..];
        }
        return values;
    }
}
