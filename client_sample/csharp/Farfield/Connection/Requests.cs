namespace Farfield;

/// <summary>Edits and queries that await answers: when each may be sent, and sent again.</summary>
internal sealed class Requests(int mostPending, Events events)
{
    // A longer wait is for a quota, which a smaller request may yet fit.
    private const double MostLaneWaitMs = 3000;

    // What Resent and Fence can add to a batch.
    private const int ResendBytes = 16;

    // In the order of their making.
    private readonly List<Pending> _pending = [];
    private readonly Lane _edits = new();
    private readonly Lane _follows = new();
    private readonly Lane _queries = new();
    private Welcome? _welcome;

    public int Count => _pending.Count;

    public int UnsavedEdits => _pending.Count(it => it.Lane == _edits && it.Answer is not null);

    public void Add(ClientMessage message, IAnswer answer)
    {
        if (_pending.Count >= mostPending)
        {
            answer.Fail(new(ErrorCode.Busy, $"{mostPending} requests already await answers"));
            return;
        }
        Lane lane = message switch
        {
            { Edit: not null } => _edits,
            { Follow: not null } => _follows,
            _ => _queries,
        };
        _pending.Add(new(message, lane) { Answer = answer });
    }

    /// <summary>
    /// Ends those that the game has cancelled, and any Follow if another replaces it.
    /// </summary>
    /// <returns>What the server must be told.</returns>
    public List<ClientMessage> Cancel(bool follows)
    {
        List<ClientMessage> cancels = [];
        bool Ends(Pending it) =>
            it.Answer is { Unwanted: true } || (follows && it.Lane == _follows);
        foreach (Pending request in _pending.FindAll(Ends))
        {
            request.Answer?.Cancel();
            request.Answer = null;
            if (request.Sent && request.Lane == _edits)
            {
                continue;
            }
            _pending.Remove(request);
            if (request.Sent)
            {
                cancels.Add(new() { Cancel = new() { RequestId = request.Message.RequestId } });
            }
        }
        return cancels;
    }

    public void Connected(Welcome welcome)
    {
        if (_welcome is not null && _welcome.World.WorldId != welcome.World.WorldId)
        {
            FailAll(new(ErrorCode.Conflict, "the server now has another world"));
        }
        _welcome = welcome;
    }

    public void Disconnected()
    {
        foreach (Pending request in _pending.ToArray())
        {
            request.Resent |= request.Sent;
            request.Sent = false;
            request.Answer?.Restart();
            if (request.PartlyAnswered || request.Answer is null)
            {
                const string Why = "the connection was lost before the answer's end";
                Fail(request, new(ErrorCode.Timeout, Why));
            }
        }
    }

    public void FailAll(FarfieldException why)
    {
        _pending.ForEach(request => request.Answer?.Fail(why));
        _pending.Clear();
    }

    /// <summary>Marks as sent what may go now, within the server's limits.</summary>
    public List<ClientMessage> TakeDue(Limits limits, bool editsWait, double nowMs)
    {
        foreach (Pending request in _pending.FindAll(it => it.Bytes > limits.FrameBytes))
        {
            string why = $"{request.Bytes} bytes is past the server's limit of {limits.FrameBytes}";
            Fail(request, new(ErrorCode.TooLarge, why));
        }
        _edits.Room = editsWait ? 0 : limits.OpenEdits;
        (_follows.Room, _queries.Room) = (long.MaxValue, limits.OpenQueries);
        _pending.ForEach(request => request.Lane.Room -= request.Sent ? 1 : 0);

        List<ClientMessage> due = [];
        // A batch waits for the answer to any earlier one that names the same object. Otherwise the
        // earlier one, refused with BUSY and sent again, would undo it.
        HashSet<string> namedEarlier = [];
        foreach (Pending request in _pending)
        {
            Lane lane = request.Lane;
            if (!request.Sent && lane.Room > 0
                && nowMs >= Math.Max(request.NotBeforeMs, lane.OpensMs)
                && !namedEarlier.Overlaps(request.Named))
            {
                PinHistory(request.Message.Follow);
                if (request.Message.Edit is { } batch)
                {
                    batch.Resent = request.Resent && limits.FenceMs > 0;
                }
                request.Sent = true;
                --lane.Room;
                due.Add(request.Message);
            }
            namedEarlier.UnionWith(request.Named);
        }
        return due;
    }

    /// <summary>Returns whether the message answered a request.</summary>
    public bool Receive(ServerMessage reply, double nowMs)
    {
        if (_pending.Find(it => it.Message.RequestId == reply.RequestId) is not { } request)
        {
            return false;
        }
        if (reply.Error is not { } refusal)
        {
            Deliver(request, reply);
        }
        else if (FarfieldException.AsksToWait(refusal.Code) && !request.PartlyAnswered)
        {
            PutOff(request, refusal, nowMs);
        }
        else
        {
            Fail(request, new(refusal.Code, refusal.Message));
        }
        return true;
    }

    private void Deliver(Pending request, ServerMessage reply)
    {
        if (request.Message.Follow is { } follow && reply.LogPage?.Records is [.., var last])
        {
            (follow.AfterSequence, follow.AfterTimeMs) = (last.Sequence, last.TimeMs);
        }
        // A Follow goes on from its last record.
        request.PartlyAnswered = request.Answer is { ByPage: true } && request.Lane != _follows;
        if (request.Answer?.Reply(reply) != true)
        {
            _pending.Remove(request);
        }
    }

    // So that a server which comes back with another history refuses it.
    private void PinHistory(Follow? follow)
    {
        if (follow is null || _welcome is null)
        {
            return;
        }
        if (follow.HistoryEpoch.Length == 0)
        {
            follow.HistoryEpoch = _welcome.World.HistoryEpoch;
        }
        if (follow.AfterSequence == _welcome.HeadSequence && follow.AfterTimeMs == 0)
        {
            follow.AfterTimeMs = _welcome.HeadTimeMs;
        }
    }

    private void PutOff(Pending request, Error refusal, double nowMs)
    {
        double waitMs = Math.Max(request.BackOff.NextMs(), refusal.RetryAfterMs);
        (request.Sent, request.NotBeforeMs) = (false, nowMs + waitMs);
        if (refusal.Fence != 0 && request.Message.Edit is { } batch)
        {
            batch.Fence = refusal.Fence;
        }
        if (refusal.RetryAfterMs > 0)
        {
            request.Lane.OpensMs = nowMs + Math.Min(refusal.RetryAfterMs, MostLaneWaitMs);
        }
        if (request.Answer is null)
        {
            _pending.Remove(request);
            return;
        }
        request.Answer.Restart();
        var why = new FarfieldException(refusal.Code, refusal.Message);
        events.TellWaiting(new(request.Message, why, TimeSpan.FromMilliseconds(waitMs)));
    }

    private void Fail(Pending request, FarfieldException why)
    {
        _pending.Remove(request);
        request.Answer?.Fail(why);
    }

    private sealed class Lane
    {
        /// <summary>As its last RATE_LIMITED has it.</summary>
        public double OpensMs { get; set; }

        /// <summary>How many more may be sent.</summary>
        public long Room { get; set; }
    }

    private sealed class Pending(ClientMessage message, Lane lane)
    {
        public ClientMessage Message => message;

        public Lane Lane => lane;

        public int Bytes { get; } = message.CalculateSize() + (message.Edit is null ? 0 : ResendBytes);

        /// <summary>
        /// A batch's targets, the containers that it fills, and what it requires.
        /// </summary>
        public string[] Named { get; } = message.Edit is not { } batch ? [] :
        [
            .. batch.Edits.Select(edit => edit.Target)
                .Concat(batch.Edits.Select(edit => edit.Create?.Inside ?? edit.Move?.Inside ?? ""))
                .Concat(batch.Require.Select(requirement => requirement.Target))
                .Where(id => id.Length > 0),
        ];

        /// <summary>
        /// None for a cancelled edit that was sent. Until that is answered, it keeps its place in
        /// the server's limit, and ahead of later edits that name the same objects.
        /// </summary>
        public IAnswer? Answer { get; set; }

        public bool Sent { get; set; }

        /// <summary>A copy of its batch may be on its way.</summary>
        public bool Resent { get; set; } = message.Edit is { Resent: true };

        public bool PartlyAnswered { get; set; }

        public BackOff BackOff { get; } = new();

        public double NotBeforeMs { get; set; }
    }
}
