namespace Farfield;

/// <summary>Those in sight. They outlast a connection, so one that resumes sees no blink.</summary>
internal sealed class EntitySet(Events events)
{
    // Time for another node to tell of those who stand still, or for all to return after a restart.
    private const double SettleMs = 2000;

    private readonly Dictionary<(string Player, string Id), SeenEntity> _seen = [];
    private readonly Dictionary<uint, SeenEntity> _slots = [];

    // From Receive until TellEvents.
    private readonly List<SeenEntity> _entered = [];
    private readonly List<SeenEntity> _restated = [];
    private readonly List<SeenEntity> _left = [];
    private Frame? _lastFrame;
    private double _settlesMs = double.PositiveInfinity;

    public IReadOnlyCollection<SeenEntity> All => _seen.Values;

    public SeenEntity? Find(string player, string id) => _seen.GetValueOrDefault((player, id));

    /// <summary>Throws for a message that is not sound, before any event.</summary>
    public void Receive(Nearby nearby, Clock? clock)
    {
        foreach (Entity whole in nearby.Entities)
        {
            _slots[whole.Slot] = Take(whole, clock);
        }
        using IEnumerator<uint> numbers = nearby.Steps.GetEnumerator();
        for (int slot = 0; slot < 8 * nearby.Moved.Length; ++slot)
        {
            if ((nearby.Moved[slot / 8] >> (slot % 8) & 1) != 0)
            {
                InSlot((uint)slot).Move(numbers);
            }
        }
        foreach (Nearby.Types.State state in nearby.States)
        {
            InSlot(state.Slot).State = state.State_;
            _restated.Add(InSlot(state.Slot));
        }
        foreach (uint slot in nearby.Left)
        {
            _left.Add(InSlot(slot));
            _slots.Remove(slot);
        }
        TellEvents(nearby);
    }

    /// <summary>With no message, it tells what one that was not sound had begun.</summary>
    public void TellEvents(Nearby? nearby = null)
    {
        _entered.ForEach(events.TellEntered);
        _restated.ForEach(events.TellStateChanged);
        foreach (Signal signal in nearby?.Signals ?? Enumerable.Empty<Signal>())
        {
            events.TellSignal(signal);
        }
        if (nearby is { MissedSignals: true })
        {
            events.TellMissedSignals();
        }
        // One that was withdrawn and published again may have a new slot already.
        if (_left.Count > 0)
        {
            DropUnseated(_left);
        }
        _entered.Clear();
        _restated.Clear();
        _left.Clear();
    }

    /// <summary>On a new connection. Those that it does not tell of soon have left.</summary>
    public void Start(double nowMs)
    {
        _slots.Clear();
        _lastFrame = null;
        _settlesMs = nowMs + SettleMs;
    }

    public void Tick(double nowMs)
    {
        if (nowMs >= _settlesMs)
        {
            _settlesMs = double.PositiveInfinity;
            DropUnseated([.. _seen.Values]);
        }
    }

    public void DropAll()
    {
        _slots.Clear();
        // The game has yet to hear of these.
        _entered.ForEach(entity => _seen.Remove((entity.Player, entity.Id)));
        _entered.Clear();
        _restated.Clear();
        DropUnseated([.. _seen.Values]);
    }

    private SeenEntity Take(Entity whole, Clock? clock)
    {
        _lastFrame = whole.Anchor is null ? _lastFrame : new Frame(whole.Anchor);
        Frame frame = _lastFrame ?? throw FarfieldException.Malformed("an entity has no anchor");
        if (Find(whole.Player, whole.Id) is { } known)
        {
            if (known.State != whole.State)
            {
                _restated.Add(known);
            }
            known.Restate(whole, frame);
            return known;
        }
        var entity = new SeenEntity(whole, frame, clock);
        _seen[(whole.Player, whole.Id)] = entity;
        _entered.Add(entity);
        return entity;
    }

    private SeenEntity InSlot(uint slot) => _slots.GetValueOrDefault(slot)
        ?? throw FarfieldException.Malformed($"no entity is in slot {slot}");

    private void DropUnseated(List<SeenEntity> entities)
    {
        foreach (SeenEntity entity in entities.Except(_slots.Values))
        {
            if (_seen.Remove((entity.Player, entity.Id)))
            {
                events.TellLeft(entity);
            }
        }
    }
}
