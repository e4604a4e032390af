namespace Farfield;

/// <summary>What lasts for one connection: its credit, its pings and its token.</summary>
internal sealed class Call(ILink link, string token, double startedMs)
{
    private const double MostPingIntervalMs = 5000;
    private const long MostOwedBytes = 1 << 20;

    // When each Ping that has no Pong yet was sent.
    private readonly Queue<double> _pingsMs = [];
    private readonly BackOff _renewalBackOff = new();
    private ulong? _renewalId;
    private double _nextRenewalMs;
    private double _pingIntervalMs;
    private double _nextPingMs;
    private bool _timed;

    public ILink Link => link;

    public double StartedMs => startedMs;

    public bool Welcomed { get; private set; }

    /// <summary>The last that was sent, unless the server put it off without a look.</summary>
    public string? Token { get; private set; } = token;

    /// <summary>The chunks that each Resume named.</summary>
    public Dictionary<ulong, ChunkKey[]> Resumed { get; } = [];

    public ulong BytesOwed { get; set; }

    public uint NearbysOwed { get; set; }

    /// <summary>How long the Hello or a Ping has waited, if one does.</summary>
    public double? UnansweredMs { get; set; } = 0;

    public void Welcome(Limits limits, double nowMs)
    {
        _pingIntervalMs = limits.IdleTimeoutMs == 0
            ? MostPingIntervalMs
            : Math.Min(limits.IdleTimeoutMs / 4.0, MostPingIntervalMs);
        (Welcomed, UnansweredMs, _nextPingMs) = (true, null, nowMs + _pingIntervalMs);
    }

    public void RenewIfDue(string current, ref ulong lastId, double nowMs)
    {
        if (Token != current && nowMs >= _nextRenewalMs)
        {
            (Token, _renewalId) = (current, ++lastId);
            link.Send(new() { RequestId = lastId, Renew = new() { Token = current } });
        }
    }

    /// <summary>Ignores an id that is not a renewal's.</summary>
    public void Refused(ulong id, Error refusal, double nowMs)
    {
        if (id == _renewalId && FarfieldException.AsksToWait(refusal.Code))
        {
            Token = null;
            _nextRenewalMs = nowMs + Math.Max(_renewalBackOff.NextMs(), refusal.RetryAfterMs);
        }
    }

    public void PayIfDue(long creditBytes, uint watchHz, bool withOthers)
    {
        // Bytes go in quarters, so that the server neither runs dry nor hears of every chunk.
        // Nearbys go with a move if there is one, since a packet costs as much as many updates.
        if (BytesOwed > (ulong)Math.Min(creditBytes / 4, MostOwedBytes)
            || NearbysOwed * (withOthers ? 4 : 2) >= watchHz)
        {
            link.Send(new() { Credit = new() { Bytes = BytesOwed, Nearbys = NearbysOwed } });
            (BytesOwed, NearbysOwed) = (0, 0);
        }
    }

    /// <summary>The clock is set by a ping as soon as presence needs it.</summary>
    public void PingIfDue(bool needsClock, double nowMs)
    {
        if (nowMs >= _nextPingMs || (needsClock && !_timed))
        {
            link.Send(new() { Ping = new() });
            _pingsMs.Enqueue(nowMs);
            (_timed, _nextPingMs) = (true, nowMs + _pingIntervalMs);
            UnansweredMs ??= 0;
        }
    }

    public void ReadClock(Pong pong, ServerClock clock, double cameMs)
    {
        if (_pingsMs.TryDequeue(out double sentMs) && pong.TimeMs != 0)
        {
            clock.Read(pong.TimeMs, cameMs - sentMs, cameMs);
        }
    }
}
