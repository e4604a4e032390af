using EntityName = (string Player, string Id);

namespace Farfield;

/// <summary>
/// The game's own entities, watch and signals, and when to send each, or resend it.
/// </summary>
internal sealed class OutgoingPresence(double publishesPerSecond)
{
    // The server takes 64 KiB, and parses up to 8 without a worker.
    private const int PublishBytes = 7000;
    private const int MostWaitingSignals = 256;
    private const int MostRemembered = 1024;
    private const double WatchIntervalMs = 100;
    private const uint UsualHz = 10;
    private const double AtOnce = double.NegativeInfinity;

    private readonly double _periodMs = 1000 / Math.Clamp(publishesPerSecond, 0.1, 1000);
    private readonly Dictionary<EntityName, Own> _standing = [];
    private readonly Dictionary<EntityName, Own> _withdrawn = [];
    private readonly List<Signal> _signals = [];

    // The latest that were sent, each with what it would take to send it again.
    private readonly Queue<(ulong Id, Passing What, IList<Entity> Withdrawn)> _sent = [];
    private Dictionary<EntityName, Own> _due = [];
    private long _serials;
    private double _nextPublishMs = AtOnce;
    private double _nextWithdrawalMs = AtOnce;
    private Watch? _watch;
    private bool _watchDue;
    private double _nextWatchMs = AtOnce;

    public bool InUse => _watch is not null || _standing.Count > 0;

    public bool Unsent => _due.Count + _withdrawn.Count > 0;

    public bool Watching => _watch is { Stop: false };

    public uint WatchHz => _watch is { Hz: > 0 } ? _watch.Hz : UsualHz;

    /// <summary>One with no time is taken to be so at <paramref name="timeMs"/>.</summary>
    public void Publish(Entity entity, double timeMs)
    {
        Entity copy = entity.Clone();
        if (copy.TimeMs == 0)
        {
            copy.TimeMs = (long)Math.Round(timeMs);
        }
        EntityName name = (copy.Player, copy.Id);
        long serial = _standing.TryGetValue(name, out Own known) ? known.Serial : ++_serials;
        _standing[name] = _due[name] = new(copy, serial);
        _withdrawn.Remove(name);
    }

    public void Withdraw(string player, string id)
    {
        _standing.Remove((player, id));
        _withdrawn[(player, id)] = new(new Entity { Player = player, Id = id }, ++_serials);
    }

    public void Watch(Watch watch) => (_watch, _watchDue) = (watch.Clone(), true);

    /// <summary>Returns false if too many wait.</summary>
    public bool Signal(Signal signal)
    {
        if (_signals.Count == MostWaitingSignals)
        {
            return false;
        }
        _signals.Add(signal.Clone());
        return true;
    }

    /// <summary>Signals that were waiting are of a moment that has passed.</summary>
    public void Connected()
    {
        _due = new(_standing);
        _watchDue = Watching;
        _nextPublishMs = _nextWithdrawalMs = _nextWatchMs = AtOnce;
        _signals.Clear();
        _sent.Clear();
    }

    /// <summary>Adds what should go now, each message under the next id.</summary>
    public void TakeDue(List<ClientMessage> due, Limits limits, ref ulong lastId, double nowMs)
    {
        // A signal goes after its entity's latest pose, and before its withdrawal. Otherwise
        // withdrawals go first, to make room.
        if (_signals.Count == 0)
        {
            TakeWithdrawals(due, nowMs);
        }
        TakePoses(due, nowMs);
        foreach (Signal signal in _signals)
        {
            due.Add(new() { Signal = signal });
        }
        _signals.Clear();
        TakeWithdrawals(due, nowMs);
        TakeWatch(due, limits, nowMs);
        foreach (ClientMessage message in due)
        {
            message.RequestId = ++lastId;
            Remember(message);
        }
    }

    /// <summary>Returns what it was, or nothing if it is none of these.</summary>
    public Passing? Refused(ulong id, Error refusal, double nowMs)
    {
        var (sentId, what, withdrawn) = _sent.FirstOrDefault(sent => sent.Id == id);
        if (sentId == 0)
        {
            return null;
        }
        if (!FarfieldException.AsksToWait(refusal.Code))
        {
            return what;
        }
        double againMs = nowMs + Math.Max(refusal.RetryAfterMs, WatchIntervalMs);
        if (what == Passing.Watch)
        {
            (_watchDue, _nextWatchMs) = (true, againMs);
        }
        else if (what == Passing.Publish)
        {
            foreach (var (player, own) in withdrawn.Select(it => (it.Player, it.Id))
                .Where(name => !_standing.ContainsKey(name)))
            {
                Withdraw(player, own);
            }
            _due = new(_standing);
            _nextPublishMs = _nextWithdrawalMs = againMs;
        }
        return what;
    }

    private static List<List<Entity>> InBatches(IEnumerable<Own> all)
    {
        List<List<Entity>> batches = [];
        int filled = PublishBytes;
        foreach (var (entity, _) in all.OrderBy(own => own.Serial))
        {
            int bytes = entity.CalculateSize() + 4;
            if ((filled += bytes) > PublishBytes)
            {
                batches.Add([]);
                filled = bytes;
            }
            batches[^1].Add(entity);
        }
        return batches;
    }

    private void Remember(ClientMessage message)
    {
        _sent.Enqueue(message switch
        {
            { Publish: { } publish } => (message.RequestId, Passing.Publish, publish.Withdrawn),
            { Watch: not null } => (message.RequestId, Passing.Watch, []),
            _ => (message.RequestId, Passing.Signal, []),
        });
        if (_sent.Count > MostRemembered)
        {
            _sent.Dequeue();
        }
    }

    private void TakePoses(List<ClientMessage> due, double nowMs)
    {
        bool onTime = nowMs >= _nextPublishMs;
        if (_due.Count == 0 || !(onTime || _signals.Count > 0))
        {
            return;
        }
        if (onTime)
        {
            // In step with the period, unless it has fallen behind.
            double nextMs = _nextPublishMs + _periodMs;
            _nextPublishMs = nowMs < nextMs ? nextMs : nowMs + _periodMs;
        }
        foreach (List<Entity> batch in InBatches(_due.Values))
        {
            due.Add(new() { Publish = new() { Entities = { batch } } });
        }
        _due.Clear();
    }

    // These do not wait for the period, since a game that is closing has no later moment.
    private void TakeWithdrawals(List<ClientMessage> due, double nowMs)
    {
        if (_withdrawn.Count == 0 || nowMs < _nextWithdrawalMs)
        {
            return;
        }
        foreach (List<Entity> batch in InBatches(_withdrawn.Values))
        {
            due.Add(new() { Publish = new() { Withdrawn = { batch } } });
        }
        foreach (EntityName name in _withdrawn.Keys)
        {
            _due.Remove(name);
        }
        _withdrawn.Clear();
    }

    private void TakeWatch(List<ClientMessage> due, Limits limits, double nowMs)
    {
        if (_watch is not null && _watchDue && nowMs >= _nextWatchMs)
        {
            (_watchDue, _nextWatchMs) = (false, nowMs + WatchIntervalMs);
            uint count = Math.Min(_watch.Count, limits.WatchedEntities);
            due.Add(new() { Watch = new(_watch) { Count = count } });
        }
    }

    // They are sent in the order in which they first came, since a Watch looks from the first.
    private readonly record struct Own(Entity Entity, long Serial);
}
