namespace Farfield;

/// <summary>The server did nothing with a request, which will be sent again.</summary>
/// <param name="Request">The client's own copy of it.</param>
/// <param name="Why">Busy or RateLimited.</param>
/// <param name="Delay">A daily quota can make this hours long.</param>
public readonly record struct Wait(ClientMessage Request, FarfieldException Why, TimeSpan Delay);

/// <summary>
/// What a game can hear of. Handlers run only inside <see cref="Client.Poll"/> and
/// <see cref="Client.Dispose"/>, when the client is up to date with the message that they tell of.
/// </summary>
public sealed class Events
{
    private readonly Queue<Action> _queued = [];

    internal Events()
    {
    }

    /// <summary>After each handshake.</summary>
    public event Action<Welcome>? Connected;

    /// <summary>
    /// A connection or an attempt has ended. Unless closed, the client tries again.
    /// </summary>
    public event Action<FarfieldException>? Disconnected;

    /// <summary>The view's surface, before its first chunk and whenever it changes.</summary>
    public event Action<Surface>? Surface;

    /// <summary>A chunk has arrived, or an edit has changed it.</summary>
    public event Action<Chunk>? Chunk;

    public event Action<Chunk>? Dropped;

    /// <summary>Edits to held chunks. Those that were missed come merged, with no author.</summary>
    public event Action<Changes>? Changes;

    /// <summary>Every chunk of the latest view is here.</summary>
    public event Action<ViewComplete>? ViewComplete;

    /// <summary>The server has taken a new token.</summary>
    public event Action<Access>? Renewed;

    /// <summary>The galaxy has gained realms, traits or sites, and the chunks come anew.</summary>
    public event Action<WorldInfo>? Revised;

    public event Action<SeenEntity>? Entered;

    public event Action<SeenEntity>? StateChanged;

    public event Action<SeenEntity>? Left;

    public event Action<Signal>? Signal;

    /// <summary>Some were left out, since the client was behind or there were too many.</summary>
    public event Action? MissedSignals;

    public event Action<Wait>? Waiting;

    /// <summary>For people, with an answer: that a filter names an unknown kind, say.</summary>
    public event Action<string>? Notice;

    /// <summary>
    /// A view, a watch, a signal, a pose or a new token was refused or could not be had, and what
    /// was before it stands. Or, once: the client cannot generate, and has the world streamed.
    /// </summary>
    public event Action<FarfieldException>? Error;

    internal void Later(Action action) => _queued.Enqueue(action);

    /// <summary>If one throws, the rest stay for the next time.</summary>
    internal void Run()
    {
        while (_queued.TryDequeue(out Action? action))
        {
            action();
        }
    }

    internal void TellConnected(Welcome it) => Later(() => Connected?.Invoke(it));

    internal void TellDisconnected(FarfieldException it) => Later(() => Disconnected?.Invoke(it));

    internal void TellSurface(Surface it) => Later(() => Surface?.Invoke(it));

    internal void TellChunk(Chunk it) => Later(() => Chunk?.Invoke(it));

    internal void TellDropped(Chunk it) => Later(() => Dropped?.Invoke(it));

    internal void TellChanges(Changes it) => Later(() => Changes?.Invoke(it));

    internal void TellViewComplete(ViewComplete it) => Later(() => ViewComplete?.Invoke(it));

    internal void TellRenewed(Access it) => Later(() => Renewed?.Invoke(it));

    internal void TellRevised(WorldInfo it) => Later(() => Revised?.Invoke(it));

    internal void TellEntered(SeenEntity it) => Later(() => Entered?.Invoke(it));

    internal void TellStateChanged(SeenEntity it) => Later(() => StateChanged?.Invoke(it));

    internal void TellLeft(SeenEntity it) => Later(() => Left?.Invoke(it));

    internal void TellSignal(Signal it) => Later(() => Signal?.Invoke(it));

    internal void TellMissedSignals() => Later(() => MissedSignals?.Invoke());

    internal void TellWaiting(Wait it) => Later(() => Waiting?.Invoke(it));

    internal void TellNotice(string it) => Later(() => Notice?.Invoke(it));

    internal void TellError(FarfieldException it) => Later(() => Error?.Invoke(it));
}
