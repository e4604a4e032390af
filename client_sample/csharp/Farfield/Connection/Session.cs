using Reply = Farfield.V1.ServerMessage.BodyOneofCase;

namespace Farfield;

/// <summary>
/// The handshake, what is sent when, and coming back after a loss. It has no socket and no thread,
/// and calls none of the game's handlers: it queues them in the events.
/// </summary>
internal sealed class Session
{
    private const uint ProtocolVersion = 1;
    private const double FirstBackOffMs = 100;
    private const double MostBackOffMs = 5000;

    // A longer gap between polls is the game's own, and is not held against the server.
    private const double MostTickMs = 250;

    private readonly ClientOptions _options;
    private readonly Events _events;
    private readonly Func<bool, ILink> _open;
    private readonly Func<double> _now;
    private readonly BackOff _backOff = new(FirstBackOffMs, MostBackOffMs);
    private readonly Random _jitter = new(Guid.NewGuid().GetHashCode());
    private readonly List<ClientMessage> _passing = [];
    private readonly ServerClock _clock = new();
    private Call? _call;
    private ulong _lastId;
    private double _lastTickMs;
    private double _nextAttemptMs;

    /// <param name="options">They are not copied.</param>
    /// <param name="events">Where what the game must hear is queued.</param>
    /// <param name="open">Opens a link, which generates or does not.</param>
    /// <param name="now">A clock in milliseconds that never goes back.</param>
    public Session(ClientOptions options, Events events, Func<bool, ILink> open, Func<double> now)
    {
        (_options, _events, _open, _now) = (options, events, open, now);
        Chunks = new(events);
        Entities = new(events);
        Presence = new(options.PublishesPerSecond);
        Requests = new(options.MaxPending, events);
        Tokens = new(options.Token, options.TokenSource, events);
    }

    public ChunkSet Chunks { get; }

    public Views Views { get; } = new();

    public EntitySet Entities { get; }

    public OutgoingPresence Presence { get; }

    public Requests Requests { get; }

    public Tokens Tokens { get; }

    public Welcome? Welcome { get; private set; }

    /// <summary>The last that the server described for a view.</summary>
    public Surface? Surface { get; private set; }

    public FarfieldException? ClosedBy { get; private set; }

    public long BytesReceived { get; private set; }

    /// <summary>The version of the generators' library, or 0 to have all streamed.</summary>
    public uint GeneratorLibrary { get; set; }

    public double ServerMs => _clock.At(_now());

    public ClientState State => ClosedBy is not null ? ClientState.Closed
        : _call is { Welcomed: true } ? ClientState.Connected
        : ClientState.Connecting;

    public void Request(ClientMessage message, IAnswer answer)
    {
        Cancel(follows: message.Follow is not null);
        if (answer.Unwanted)
        {
            answer.Cancel();
            return;
        }
        message.RequestId = ++_lastId;
        Requests.Add(message, answer);
        Flush();
    }

    /// <summary>Handles one arrival, and returns its size; or nothing if none waits.</summary>
    public int? Receive()
    {
        if (_call is not { } call || call.Link.Receive() is not { } arrival)
        {
            return null;
        }
        if (arrival.Message is null)
        {
            HandleEnd(call, arrival);
            return 0;
        }
        BytesReceived += arrival.WireBytes;
        call.BytesOwed += (ulong)arrival.WireBytes;
        try
        {
            Handle(call, arrival.Message, arrival.TimeMs);
        }
        catch (FarfieldException unsound)
        {
            Disconnect(new(ErrorCode.Malformed, unsound.Message, unsound));
        }
        return arrival.Bytes;
    }

    /// <summary>Does what time has made due.</summary>
    public void Tick()
    {
        double nowMs = _now();
        double passedMs = Math.Min(nowMs - _lastTickMs, MostTickMs);
        _lastTickMs = nowMs;
        if (ClosedBy is not null)
        {
            return;
        }
        if (_call is { Welcomed: true } || !Tokens.Usable)
        {
            Tokens.Refresh(nowMs);
        }
        Tokens.Collect(nowMs);
        if (_call is null)
        {
            if (Tokens.Usable && nowMs >= _nextAttemptMs)
            {
                Connect(nowMs);
            }
        }
        else if ((_call.UnansweredMs += passedMs) > _options.Timeout.TotalMilliseconds)
        {
            Disconnect(new(ErrorCode.Timeout, "the server does not answer"));
        }
        else if (_call.Welcomed)
        {
            Entities.Tick(nowMs);
            Flush();
        }
    }

    public void Cancel(bool follows = false)
    {
        if (Requests.Count > 0)
        {
            Requests.Cancel(follows).ForEach(cancel => _call?.Link.Send(cancel));
        }
    }

    public void Close(FarfieldException why)
    {
        if (ClosedBy is not null)
        {
            return;
        }
        Cancel(follows: true);
        Flush();
        HangUp(linger: State == ClientState.Connected);
        End(why);
    }

    private static bool SeesTheSame(Access? a, Access? b) =>
        a is null || b is null
            ? a == b
            : a.Player == b.Player
                && (a.Role == "admin") == (b.Role == "admin")
                && a.Groups.Equals(b.Groups)
                && Equals(a.RegionFrom, b.RegionFrom)
                && Equals(a.RegionTo, b.RegionTo);

    private void Connect(double nowMs)
    {
        _call = new(_open(GeneratorLibrary > 0), Tokens.Current, nowMs);
        var hello = new Hello
        {
            ProtocolVersion = ProtocolVersion,
            Player = _options.Player,
            Token = Tokens.Current,
            CreditBytes = (ulong)_options.CreditBytes,
            GeneratorLibrary = GeneratorLibrary,
            PackedStars = true,
        };
        _call.Link.Send(new() { Hello = hello });
        _call.Link.Flush();
    }

    private void HangUp(bool linger)
    {
        _call?.Link.Close(linger);
        _call = null;
        Views.Disconnected();
    }

    private void End(FarfieldException why)
    {
        ClosedBy = why;
        Entities.DropAll();
        Requests.FailAll(why);
    }

    private void Disconnect(FarfieldException why, bool retry = true, double retryAfterMs = 0)
    {
        double nowMs = _now();
        // A server that greets and then hangs up at once must not be called in a tight loop either.
        if (_call is { Welcomed: true } && nowMs - _call.StartedMs > MostBackOffMs)
        {
            _backOff.Reset();
        }
        // Jitter spreads out the clients of a server that has restarted.
        _nextAttemptMs = nowMs + retryAfterMs + _backOff.NextMs() * (1 + _jitter.NextDouble()) / 2;
        if (why.Code == ErrorCode.Unauthenticated)
        {
            retry = _call?.Token != Tokens.Current || Tokens.Refused();
        }
        HangUp(linger: false);
        if (retry)
        {
            Requests.Disconnected();
        }
        else
        {
            End(why);
        }
        _events.TellDisconnected(why);
    }

    private void HandleEnd(Call call, Arrival arrival)
    {
        FarfieldException why = arrival.End!;
        if (arrival.CannotGenerate)
        {
            GeneratorLibrary = 0;
            _events.TellError(why);
            why = new(why.Code, "the client hung up, to ask for the world to be streamed");
        }
        else if (why.Code == ErrorCode.Timeout)
        {
            string what =
                call.Welcomed ? "the connection was lost" : "the server cannot be reached";
            why = new(why.Code, $"{what}: {why.Message}", why.InnerException);
        }
        Disconnect(why);
    }

    private void Handle(Call call, ServerMessage message, double cameMs)
    {
        if (call.Welcomed && Welcome is not null)
        {
            call.UnansweredMs = null;
            Dispatch(call, Welcome, message, cameMs);
        }
        else if (message.Error is { } refusal)
        {
            var why = new FarfieldException(refusal.Code, refusal.Message);
            Disconnect(why, why.MayPass, refusal.RetryAfterMs);
        }
        else if (message.Welcome is { World: not null, Limits: not null } welcome)
        {
            HandleWelcome(call, welcome, cameMs);
        }
    }

    private void Dispatch(Call call, Welcome welcome, ServerMessage message, double cameMs)
    {
        switch (message.BodyCase)
        {
            case Reply.Error:
                HandleError(call, message);
                break;
            case Reply.Revised:
                welcome.World = message.Revised;
                Chunks.Revise(message.Revised);
                Views.Complete = false;
                _events.TellRevised(message.Revised);
                break;
            case Reply.Access:
                // If it sees otherwise, the server drops the chunks and sends them again.
                Views.Complete &= SeesTheSame(welcome.Access, message.Access);
                welcome.Access = message.Access;
                AcceptToken(message.Access);
                _events.TellRenewed(message.Access);
                break;
            case Reply.ChunkContent:
                Chunks.Receive(message.ChunkContent);
                break;
            case Reply.ChunkState:
                Chunks.Receive(message.ChunkState);
                break;
            case Reply.Changes:
                Chunks.Receive(message.Changes);
                break;
            case Reply.Drop:
                // Once a view is complete, the server drops only chunks that it has to send anew.
                Views.Complete = false;
                Chunks.Drop(message.Drop.Keys);
                break;
            case Reply.ViewComplete:
                HandleViewComplete(message);
                break;
            case Reply.Generate:
                // The link has already given what it stood for.
                call.BytesOwed += message.Generate.CreditBytes;
                break;
            case Reply.Surface when message.RequestId == 0:
                // If a revision has replaced it, the server completes the view again.
                Views.Complete &= Surface is null || Surface.Id == message.Surface.Id;
                Surface = message.Surface;
                _events.TellSurface(Surface);
                break;
            case Reply.Nearby:
                Entities.Receive(message.Nearby, welcome.World.Clock);
                ++call.NearbysOwed;
                break;
            case Reply.Pong when message.RequestId == 0:
                call.ReadClock(message.Pong, _clock, cameMs);
                break;
            case Reply.None or Reply.Stale:
                // A stale chunk is shown as it is until its ChunkState comes.
                break;
            default:
                Requests.Receive(message, _now());
                break;
        }
    }

    private void HandleViewComplete(ServerMessage message)
    {
        Chunks.Confirm();
        if (Views.Completed(message.RequestId))
        {
            Surface = Views.Standing?.Surface is null ? null : Surface;
            _events.TellViewComplete(message.ViewComplete);
        }
    }

    private void HandleWelcome(Call call, Welcome welcome, double cameMs)
    {
        bool seesTheSame = SeesTheSame(Welcome?.Access, welcome.Access);
        bool sameWorld = Welcome?.World.WorldId == welcome.World.WorldId;
        Welcome = welcome;
        call.Welcome(welcome.Limits, _now());
        _clock.Distrust();
        // Connecting and greeting are two round trips.
        _clock.Read(welcome.TimeMs, (cameMs - call.StartedMs) / 2, cameMs);
        AcceptToken(welcome.Access);
        Requests.Connected(welcome);
        Chunks.Start(welcome);
        // With no view the server would never say what became of them.
        if (Views.Standing is null || !seesTheSame)
        {
            Chunks.DropAll();
        }
        Entities.TellEvents();
        if (!sameWorld || !seesTheSame || !Presence.Watching)
        {
            Entities.DropAll();
        }
        Entities.Start(_now());
        Presence.Connected();
        foreach (Resume resume in Chunks.Resumes(welcome.Limits.FrameBytes))
        {
            call.Resumed[++_lastId] = [.. resume.Chunks.Select(held => held.Key)];
            call.Link.Send(new() { RequestId = _lastId, Resume = resume });
        }
        _events.TellConnected(welcome);
    }

    // By the server's clock, since a player's own may be wrong.
    private void AcceptToken(Access? access) => Tokens.Accepted(
        access is { ExpiresMs: not 0 } ? access.ExpiresMs - ServerMs : double.PositiveInfinity,
        _now());

    private void HandleError(Call call, ServerMessage message)
    {
        var (id, refusal, nowMs) = (message.RequestId, message.Error, _now());
        Passing? about = Presence.Refused(id, refusal, nowMs);
        var why = new FarfieldException(refusal.Code, refusal.Message) { About = about };
        // A request that was fatal is failed too, or it would end the next connection as well.
        bool answered = Requests.Receive(message, nowMs);
        Views.Refused(id, refusal, nowMs);
        call.Refused(id, refusal, nowMs);
        // The server does not know that they are held, so it would never update or drop them.
        Chunks.Drop(call.Resumed.GetValueOrDefault(id) ?? []);
        if (refusal.Fatal)
        {
            // After FORBIDDEN the player is banned, and every Hello would get the same answer.
            Disconnect(why, refusal.Code != ErrorCode.Forbidden, refusal.RetryAfterMs);
        }
        else if (!answered && (about == Passing.Signal || !FarfieldException.AsksToWait(why.Code)))
        {
            // A signal is never sent again, so the game hears of any refusal.
            _events.TellError(why);
        }
    }

    private void Flush()
    {
        if (_call is not { Welcomed: true } call || Welcome is not { Limits: var limits })
        {
            return;
        }
        double nowMs = _now();
        call.RenewIfDue(Tokens.Current, ref _lastId, nowMs);
        _passing.Clear();
        Presence.TakeDue(_passing, limits, ref _lastId, nowMs);
        call.PayIfDue(_options.CreditBytes, Presence.WatchHz, withOthers: _passing.Count > 0);
        call.PingIfDue(Presence.InUse, nowMs);
        foreach (ClientMessage message in _passing)
        {
            call.Link.Send(message);
        }
        if (Views.TakeDue(_lastId + 1, limits, nowMs) is { } view)
        {
            call.Link.Send(new() { RequestId = ++_lastId, View = view });
        }
        if (Requests.Count > 0)
        {
            // A reach is measured from the server's last view, or with a speed its last avatar.
            bool editsWait = Welcome.Access is { Reach: not null } access
                && (access.Speed is null ? Views.Unsent : Presence.Unsent);
            Requests.TakeDue(limits, editsWait, nowMs).ForEach(call.Link.Send);
        }
        call.Link.Flush();
    }
}
