using System.Numerics;

namespace Farfield;

/// <summary>
/// A cube of one tier, a square of a surface, or a container's contents: what was generated there,
/// and the edits on top of it. The messages that it gives are its own, so change only a clone.
/// </summary>
public sealed class Chunk
{
    public const uint ContentsTier = 126;
    public const uint SurfaceTier = 127;

    private readonly Dictionary<string, WorldObject> _edited = [];
    private readonly Dictionary<uint, EditedTile> _editedTiles = [];
    private Star[]? _stars;
    private WorldObject[] _editedStars = [];
    private TileGrid? _tiles;

    internal Chunk(WorldInfo world, ChunkKey key, IReadOnlyList<ChunkContent> parts)
    {
        (World, Key, Parts) = (world, key, parts);
        Tier? tier = world.Tiers.At(key.Tier);
        Content = key.Tier switch
        {
            SurfaceTier => "surface",
            ContentsTier => "contents",
            _ => tier?.Content ?? "",
        };
        if (tier is not null)
        {
            WidthLy = tier.ChunkLy;
            int bits = Coordinate.BitsOf(WidthLy);
            Corner = new(
                Coordinate.Shifted(key.X, bits),
                Coordinate.Shifted(key.Y, bits),
                Coordinate.Shifted(key.Z, bits));
        }
    }

    public WorldInfo World { get; }

    public ChunkKey Key { get; }

    /// <summary>That of its tier, such as "stars", or else "surface" or "contents".</summary>
    public string Content { get; }

    /// <summary>The lowest, which is a good origin for a mesh of it. Only in space.</summary>
    public Location Corner { get; }

    public double WidthLy { get; }

    public ulong Revision { get; private set; }

    /// <summary>What was generated, as it came.</summary>
    public IReadOnlyList<ChunkContent> Parts { get; }

    /// <summary>Edited and created objects by id, those that are gone included.</summary>
    public IReadOnlyDictionary<string, WorldObject> Edited => _edited;

    /// <summary>By row * 64 + column.</summary>
    public IReadOnlyDictionary<uint, EditedTile> EditedTiles => _editedTiles;

    /// <summary>
    /// The stars and created objects that are here now. It is unpacked when it is first asked for,
    /// and again after an edit.
    /// </summary>
    public ReadOnlySpan<Star> Stars => _stars ??= Content == "stars" ? UnpackStars() : [];

    /// <summary>The features, galaxies or sites in space that are here now.</summary>
    public IEnumerable<WorldObject> Objects => Content is "features" or "galaxies" or "sites"
        ? Parts.SelectMany(part => part.Objects)
            .Where(generated => !_edited.ContainsKey(generated.Id))
            .Concat(_edited.Values)
            .Where(thing => !thing.Gone)
        : [];

    /// <summary>The systems that are here, with edits applied.</summary>
    public IEnumerable<StarSystem> Systems => Content == "systems" ? EditedSystems.Of(this) : [];

    /// <summary>A surface chunk's generated tiles, without their edits.</summary>
    public TileGrid? Tiles => _tiles ??= Parts
        .Where(part => part.Tiles is not null)
        .Select(part => new TileGrid(part.Tiles))
        .FirstOrDefault();

    /// <summary>
    /// All about one of <see cref="Stars"/>, with its id and its exact place. It is far slower,
    /// and is for the star that the player picks. A generated one has a name only if the view
    /// asked for names, and only the traits that are seen from afar.
    /// </summary>
    public WorldObject Describe(int index)
    {
        int row = Stars[index].Source;
        if (row < 0)
        {
            return _editedStars[~row];
        }
        int part = 0;
        for (; row >= RowsOf(Parts[part]); ++part)
        {
            row -= RowsOf(Parts[part]);
        }
        return Parts[part].Stars.Describe(World, Corner, row);
    }

    internal void Apply(ChunkChange change)
    {
        Revision = change.Revision;
        foreach (string id in change.Removed)
        {
            _edited.Remove(id);
        }
        foreach (WorldObject thing in change.Objects)
        {
            _edited[thing.Id] = thing;
        }
        foreach (EditedTile tile in change.Tiles)
        {
            if (tile.Revision == 0)
            {
                _editedTiles.Remove(tile.Index);
            }
            else
            {
                _editedTiles[tile.Index] = tile;
            }
        }
        _stars = null;
    }

    /// <summary>
    /// What takes it to a state. Revisions cannot tell, since a world that was put back in time
    /// gives the same ones to other edits.
    /// </summary>
    internal ChunkChange ChangeTo(ChunkState state) => new()
    {
        Key = state.Key,
        Revision = state.Revision,
        Objects = { state.Objects.Where(it => !it.Equals(Edited.GetValueOrDefault(it.Id))) },
        Removed = { _edited.Keys.Except(state.Objects.Select(it => it.Id)) },
        Tiles =
        {
            state.Tiles.Where(it => !it.Equals(EditedTiles.GetValueOrDefault(it.Index))),
            _editedTiles.Keys
                .Except(state.Tiles.Select(it => it.Index))
                .Select(index => new EditedTile { Index = index }),
        },
    };

    private static int RowsOf(ChunkContent part) => part.Stars?.X.Count ?? 0;

    private static Vector3 Floats(Vec3 v) => new((float)v.X, (float)v.Y, (float)v.Z);

    private Star[] UnpackStars()
    {
        _editedStars = [.. _edited.Values.Where(thing => !thing.Gone)];
        var stars = new Star[Parts.Sum(RowsOf) + _editedStars.Length];
        int count = UnpackGenerated(stars);
        for (int i = 0; i < _editedStars.Length; ++i)
        {
            WorldObject thing = _editedStars[i];
            Vector3 offset = Floats(Location.Of(thing) - Corner);
            stars[count++] = new(offset, thing.TemperatureK, (float)thing.LuminositySolar, ~i);
        }
        Array.Resize(ref stars, count);
        return stars;
    }

    // Returns how many are as they were generated.
    private int UnpackGenerated(Star[] into)
    {
        HashSet<(long, long, long)?> replaced = [.. _edited.Keys.Select(PackedStars.SectorOf)];
        var (count, source) = (0, 0);
        foreach (StarColumns stars in Parts.Select(part => part.Stars).OfType<StarColumns>())
        {
            for (int row = 0; row < stars.X.Count; ++row, ++source)
            {
                Vec3 offset = stars.Offset(World, row);
                if (replaced.Count == 0 || !replaced.Contains(SectorAt(offset)))
                {
                    float kelvin = stars.TemperatureK.At(row);
                    into[count++] = new(Floats(offset), kelvin, stars.Luminosity(row), source);
                }
            }
        }
        return count;
    }

    private (long, long, long) SectorAt(Vec3 offset) => (Corner + offset).Cell(World.SectorLy);
}
