using System.Security.Cryptography;
using Kind = Farfield.V1.ClientMessage.BodyOneofCase;

namespace Farfield;

/// <param name="Objects">Sorted by kind and then by id.</param>
/// <param name="Next">The After that gives the next page. Empty if this is the last.</param>
public sealed record ObjectPage(IReadOnlyList<WorldObject> Objects, string Next);

public sealed record GlobeAnswer(Globe Globe, IReadOnlyList<GlobePatch> Patches);

// Edits and queries. Each task completes inside a Poll, so never block on one. A cancellation may
// come from any thread, and takes effect at the next Poll.
public sealed partial class Client
{
    private const string Digits = "0123456789abcdefghijklmnopqrstuvwxyz";

    private readonly string _editPrefix = string.Concat(
        Enumerable.Range(0, 16).Select(_ => Digits[RandomNumberGenerator.GetInt32(Digits.Length)]));

    private uint _editCount;

    /// <summary>Batches that are not yet known to be on disk.</summary>
    public int UnsavedEdits => _session.Requests.UnsavedEdits;

    /// <summary>Waits for the handshake, through any number of attempts, unless refused.</summary>
    public Task<Welcome> ReadyAsync(CancellationToken cancellation = default) =>
        Ask(new() { Ping = new() }, _ => Welcome!, cancellation);

    /// <summary>For a game that keeps the id, to try a batch again, as Resent, after its own restart.</summary>
    // Ids of one width sort in the order of their making, so the server's index only ever appends.
    public string NewEditId() => $"{_editPrefix}{++_editCount:x8}";

    /// <summary>
    /// Sends one atomic batch, again and under the same id if need be, until it is durable or
    /// refused. An empty id is filled in. Batches that name the same object are applied in the
    /// order given. One that is cancelled is not sent again, but may have been applied.
    /// </summary>
    public Task<EditAck> EditAsync(EditBatch batch, CancellationToken cancellation = default) =>
        Ask(new() { Edit = batch }, replies => Sound(replies[0].EditAck), cancellation);

    public Task<EditAck> EditAsync(Edit edit, CancellationToken cancellation = default) =>
        EditAsync(new EditBatch { Edits = { edit } }, cancellation);

    /// <summary>
    /// An object for each star. For millions, take the pages of columns as they come.
    /// </summary>
    public Task<IReadOnlyList<WorldObject>> StarsAsync(
        StarsQuery query, CancellationToken cancellation = default) =>
        AskAll(new() { Stars = query }, reply => StarsOf(Sound(reply.StarPage)), cancellation);

    /// <summary>Fails with NotFound if there is none. A destroyed star is found, as Gone.</summary>
    public Task<IReadOnlyList<WorldObject>> FindAsync(
        Lookup query, CancellationToken cancellation = default) =>
        AskAll(new() { Lookup = query }, ObjectsOf, cancellation);

    public Task<IReadOnlyList<WorldObject>> FeaturesAsync(
        ObjectsQuery query, CancellationToken cancellation = default) =>
        AskAll(new() { Features = query }, ObjectsOf, cancellation);

    public Task<IReadOnlyList<WorldObject>> GalaxiesAsync(
        ObjectsQuery query, CancellationToken cancellation = default) =>
        AskAll(new() { Galaxies = query }, ObjectsOf, cancellation);

    public Task<IReadOnlyList<WorldObject>> NearestAsync(
        NearestQuery query, CancellationToken cancellation = default) =>
        AskAll(new() { Nearest = query }, ObjectsOf, cancellation);

    public Task<IReadOnlyList<WorldObject>> SkyAsync(
        SkyQuery query, CancellationToken cancellation = default) =>
        AskAll(new() { Sky = query }, ObjectsOf, cancellation);

    /// <summary>What edits have created or given an owner: all, or with a Count a page.</summary>
    public Task<ObjectPage> ObjectsAsync(
        ListQuery query, CancellationToken cancellation = default) =>
        Ask(
            new() { Objects = query },
            all => new ObjectPage([.. all.SelectMany(ObjectsOf)], all[^1].Objects.Next),
            cancellation);

    public Task<Route> RouteAsync(RouteQuery query, CancellationToken cancellation = default) =>
        Ask(new() { Route = query }, replies => Sound(replies[0].Route), cancellation);

    public Task<IReadOnlyList<StarSystem>> ScanAsync(
        ScanQuery query, CancellationToken cancellation = default) =>
        AskAll(new() { Scan = query }, reply => Sound(reply.Systems).Systems, cancellation);

    /// <summary>Fails with NotFound for a body that has none.</summary>
    public Task<Surface> SurfaceAsync(
        SurfaceQuery query, CancellationToken cancellation = default) =>
        Ask(new() { Surface = query }, replies => Sound(replies[0].Surface), cancellation);

    /// <summary>A planet as a sphere, with the patches that are named, or a viewer needs.</summary>
    public Task<GlobeAnswer> GlobeAsync(
        GlobeQuery query, CancellationToken cancellation = default) =>
        Ask(
            new() { Globe = query },
            replies => new GlobeAnswer(
                Sound(replies[0].Globe?.Globe),
                [.. replies.SelectMany(reply => Sound(reply.Globe).Patches)]),
            cancellation);

    public Task<IReadOnlyList<Settlement>> SettlementsAsync(
        SettlementsQuery query, CancellationToken cancellation = default) => AskAll(
            new() { Settlements = query }, it => Sound(it.Settlements).Settlements, cancellation);

    /// <summary>Where a player is, or who is in a place, on all nodes.</summary>
    public Task<EntityList> LocateAsync(
        LocateQuery query, CancellationToken cancellation = default) =>
        Ask(new() { Locate = query }, replies => Sound(replies[0].Entities), cancellation);

    /// <summary>
    /// Gives each later edit once and in order, across reconnections, until it is cancelled or
    /// another takes its place. It fails with Conflict if the server has another history.
    /// </summary>
    public Task FollowAsync(
        Follow from,
        Action<IReadOnlyList<LogRecord>> onRecords,
        CancellationToken cancellation = default) => RequestPagesAsync(
            new() { Follow = from }, page => onRecords(Sound(page.LogPage).Records), cancellation);

    /// <summary>
    /// Any edit or query, with all its replies; the calls above are built on it. It waits its turn
    /// within the server's limits, and starts again after Busy, RateLimited or a reconnection.
    /// </summary>
    public Task<IReadOnlyList<ServerMessage>> RequestAsync(
        ClientMessage request, CancellationToken cancellation = default) =>
        Ask<IReadOnlyList<ServerMessage>>(request, replies => replies, cancellation);

    /// <summary>
    /// The same, but it gives each reply as it comes. It never gives one twice, so a query that is
    /// cut short after its first page fails: with Timeout, for a lost connection.
    /// </summary>
    public Task RequestPagesAsync(
        ClientMessage request,
        Action<ServerMessage> onPage,
        CancellationToken cancellation = default) =>
        Send(request, new Answer<bool>(Events, _ => true, onPage, cancellation));

    private static T Sound<T>(T? part)
        where T : class =>
        part ?? throw FarfieldException.Malformed("the answer is of another kind");

    private static IEnumerable<WorldObject> ObjectsOf(ServerMessage reply) =>
        Sound(reply.Objects).Objects;

    private IEnumerable<WorldObject> StarsOf(StarPage page)
    {
        if (page is not { Stars: { } stars, Corner: not null } || Welcome?.World is not { } world)
        {
            return page.Objects;
        }
        Location corner = Location.Of(page.Corner);
        return stars.X.Select((_, row) => stars.Describe(world, corner, row)).Concat(page.Objects);
    }

    private Task<IReadOnlyList<T>> AskAll<T>(
        ClientMessage request,
        Func<ServerMessage, IEnumerable<T>> itemsOf,
        CancellationToken cancellation) =>
        Ask<IReadOnlyList<T>>(request, all => all.SelectMany(itemsOf).ToList(), cancellation);

    private Task<T> Ask<T>(
        ClientMessage request, Func<List<ServerMessage>, T> join, CancellationToken cancellation) =>
        Send(request, new Answer<T>(Events, join, null, cancellation));

    private Task<T> Send<T>(ClientMessage request, Answer<T> answer)
    {
        if (request.BodyCase is Kind.None or Kind.Hello or Kind.View or Kind.Credit or Kind.Resume
            or Kind.Cancel or Kind.Renew or Kind.Publish or Kind.Watch or Kind.Signal)
        {
            throw FarfieldException.Invalid($"{request.BodyCase} is neither an edit nor a query");
        }
        // A game may poll no more once it is closed.
        if (_session.ClosedBy is { } why)
        {
            return Task.FromException<T>(why);
        }
        ClientMessage copy = request.Clone();
        if (copy.Edit is { EditId: "" })
        {
            copy.Edit.EditId = NewEditId();
        }
        _session.Request(copy, answer);
        return answer.Task;
    }
}
