namespace Farfield;

// The view, and what is in it.
public sealed partial class Client
{
    /// <summary>Connected, and holding every chunk of the latest view.</summary>
    public bool ViewComplete => _session.Views.Complete;

    /// <summary>
    /// Some of what they hold lies beyond the view. Do not poll while going through.
    /// </summary>
    public IReadOnlyCollection<Chunk> Chunks => _session.Chunks.Held;

    /// <summary>That of the view, once the server has described it.</summary>
    public Surface? Surface => _session.Surface;

    /// <summary>
    /// May be called every frame: only the latest is sent, at most 20 times a second, and less
    /// often after a refusal. Its distances and budget are cut down to the server's limits.
    /// </summary>
    public void SetView(View view) => _session.Views.Set(view);

    /// <summary>The galaxies and features in the held chunks.</summary>
    public IEnumerable<WorldObject> Features() =>
        ChunksOf("features").Concat(ChunksOf("galaxies")).SelectMany(chunk => chunk.Objects);

    /// <summary>A game's sites in space. Those in orbit are among their systems' objects.</summary>
    public IEnumerable<WorldObject> Sites() => ChunksOf("sites").SelectMany(chunk => chunk.Objects);

    /// <summary>The systems within the view's ScanLy, with edits applied.</summary>
    public IEnumerable<StarSystem> Systems() => Chunks.SelectMany(chunk => chunk.Systems);

    /// <summary>
    /// A tile of the view's surface with its edits, if its chunk is held. x wraps.
    /// </summary>
    public TileFacts? TileAt(int x, int y)
    {
        if (ChunkAt(x, y) is not { Tiles: { } tiles } chunk
            || Surface?.Palettes is not { } palettes)
        {
            return null;
        }
        int index = y % TileGrid.Side * TileGrid.Side + Footprint.Wrapped(x, TileGrid.Side);
        return tiles.Facts(index, chunk.EditedTiles.GetValueOrDefault((uint)index), palettes);
    }

    /// <summary>Created objects and generated sites on the ground: each once, by id.</summary>
    public IReadOnlyList<WorldObject> OnGround() =>
        Newest(ChunksOf("surface").SelectMany(OnGround));

    /// <summary>Those that cover one tile of the view's surface. x wraps.</summary>
    public IReadOnlyList<WorldObject> OnTile(int x, int y) =>
        ChunkAt(x, y) is { } chunk && Surface is { Width: var width }
            ? Newest(OnGround(chunk).Where(it => Footprint.Of(it)?.Covers(x, y, width) == true))
            : [];

    /// <summary>What is directly inside one of the view's containers, by id.</summary>
    public IReadOnlyList<WorldObject> Contents(string container) => Newest(ChunksOf("contents")
        .SelectMany(chunk => chunk.Edited.Values)
        .Where(thing => thing.Inside == container));

    private static IEnumerable<WorldObject> OnGround(Chunk chunk) => chunk.Parts
        .SelectMany(part => part.Objects)
        .Select(site => chunk.Edited.GetValueOrDefault(site.Id) ?? site)
        .Concat(chunk.Edited.Values.Where(thing => thing.Site is not null));

    // Of two chunks' copies, one may be stale.
    private static List<WorldObject> Newest(IEnumerable<WorldObject> copies) =>
    [
        .. copies
            .GroupBy(copy => copy.Id, (_, same) => same.OrderBy(copy => copy.Revision).Last())
            .Where(thing => !thing.Gone)
            .OrderBy(thing => thing.Id, StringComparer.Ordinal),
    ];

    private IEnumerable<Chunk> ChunksOf(string content) =>
        Chunks.Where(it => it.Content == content);

    private Chunk? ChunkAt(int x, int y)
    {
        if (Surface is not { Width: > 0 } surface || y < 0)
        {
            return null;
        }
        int column = Footprint.Wrapped(x, surface.Width) / TileGrid.Side;
        return _session.Chunks.Find((Chunk.SurfaceTier, column, y / TileGrid.Side, surface.Id));
    }
}
