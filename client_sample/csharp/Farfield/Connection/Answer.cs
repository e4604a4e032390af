namespace Farfield;

/// <summary>
/// What the game is owed for one request. It is told only through the events' queue.
/// </summary>
internal interface IAnswer
{
    /// <summary>The game gets each reply as it comes, so the request cannot start again.</summary>
    bool ByPage { get; }

    /// <summary>The game has cancelled it, on any thread.</summary>
    bool Unwanted { get; }

    /// <summary>Returns whether more replies are due.</summary>
    bool Reply(ServerMessage reply);

    /// <summary>Forgets the replies so far, as the request is about to be sent again.</summary>
    void Restart();

    void Fail(FarfieldException why);

    void Cancel();
}

/// <summary>Collects a request's replies, or hands them on, and then completes a task.</summary>
internal sealed class Answer<T>(
    Events events,
    Func<List<ServerMessage>, T> join,
    Action<ServerMessage>? onPage,
    CancellationToken cancellation) : IAnswer
{
    // Continuations run at once, so that the game's code after an await is inside Poll too.
    private readonly TaskCompletionSource<T> _done = new();
    private readonly List<ServerMessage> _replies = [];

    public Task<T> Task => _done.Task;

    public bool ByPage => onPage is not null;

    public bool Unwanted => cancellation.IsCancellationRequested;

    public bool Reply(ServerMessage reply)
    {
        if (reply.Objects is { Notice.Length: > 0 })
        {
            events.TellNotice(reply.Objects.Notice);
        }
        if (onPage is null)
        {
            _replies.Add(reply);
        }
        else
        {
            events.Later(() => onPage(reply));
        }
        bool more = HasMore(reply);
        if (!more)
        {
            events.Later(Finish);
        }
        return more;
    }

    public void Restart() => _replies.Clear();

    public void Fail(FarfieldException why) => events.Later(() => _done.TrySetException(why));

    public void Cancel() => events.Later(() => _done.TrySetCanceled(cancellation));

    private static bool HasMore(ServerMessage reply) => reply
        is { StarPage.Last: false }
        or { Objects.More: true }
        or { Systems.More: true }
        or { Settlements.More: true }
        or { Globe.More: true }
        or { LogPage: not null };

    private void Finish()
    {
        T whole;
        try
        {
            whole = join(_replies);
        }
        catch (FarfieldException why)
        {
            _done.TrySetException(why);
            return;
        }
        _done.TrySetResult(whole);
    }
}
