using Google.Protobuf;

namespace Farfield;

/// <summary>An entity as seen from somewhere, in that frame's unit and axes.</summary>
public readonly record struct Bearing(Vec3 Offset, Vec3 Velocity, Facing Facing);

/// <summary>
/// One that is in sight. It is the same object from when it enters until it leaves.
///
/// Times are on the clock of <see cref="Client.NowMs"/>. Draw it about two ticks in the past, and
/// it moves on a smooth curve through what its publisher sent, even as it changes frame. Past the
/// newest of that it carries on for a second, and then waits.
/// </summary>
public sealed class SeenEntity
{
    private const long HistoryMs = 1000;
    private const int MostSamples = 64;

    // After a long silence, the way to the next pose takes only this long.
    private const long CatchUpMs = 250;

    private readonly Clock? _clock;

    // Oldest first, and never empty.
    private readonly List<Sample> _samples = [];
    private Entity _whole;
    private Motion _motion;

    internal SeenEntity(Entity whole, Frame frame, Clock? clock)
    {
        Pose pose = Pose.Of(whole);
        (_whole, _motion, _clock, State) = (whole, new(pose, whole.Step), clock, whole.State);
        Keep(new(frame, pose));
    }

    public string Player => _whole.Player;

    public string Id => _whole.Id;

    public string Kind => _whole.Kind;

    public ByteString State { get; internal set; }

    /// <summary>The one that it was last known to be in.</summary>
    public Frame Frame => _samples[^1].Frame;

    /// <summary>The newest that is known of it, with its state and its anchor.</summary>
    public Entity Newest() => Described(_samples[^1]);

    /// <summary>The same, but with its place, velocity and facing at that time.</summary>
    public Entity At(double timeMs) => Described(SampleAt(timeMs));

    /// <summary>
    /// From a place in any frame. Nothing if only one of the two is on a surface, or they are on
    /// different ones.
    /// </summary>
    public Bearing? From(Frame frame, Location origin, double timeMs)
    {
        // A body flies metres in a millisecond, so frames are changed at a whole one.
        double wholeMs = Math.Round(timeMs);
        Sample sample = SampleAt(wholeMs);
        if (sample.Frame.Convert(sample.Pose, frame, _clock) is not { } pose)
        {
            return null;
        }
        Vec3 rest = pose.Velocity * ((timeMs - wholeMs) / 1000);
        return new(frame.Offset(origin, pose.Position) + rest, pose.Velocity, pose.Facing);
    }

    internal void Restate(Entity whole, Frame frame)
    {
        Pose pose = Pose.Of(whole);
        (_whole, _motion, State) = (whole, new(pose, whole.Step), whole.State);
        Keep(new(frame, pose));
    }

    internal void Move(IEnumerator<uint> numbers)
    {
        _motion.Move(numbers);
        Keep(new(Frame, _motion.Pose));
    }

    private void Keep(Sample sample)
    {
        long timeMs = sample.Pose.TimeMs;
        while (_samples.Count > 0 && _samples[^1].Pose.TimeMs >= timeMs)
        {
            _samples.RemoveAt(_samples.Count - 1);
        }
        _samples.Add(sample);
        while (_samples.Count > MostSamples
            || (_samples.Count > 1 && _samples[1].Pose.TimeMs < timeMs - HistoryMs))
        {
            _samples.RemoveAt(0);
        }
    }

    private Sample SampleAt(double timeMs)
    {
        int past = _samples.Count;
        while (past > 0 && _samples[past - 1].Pose.TimeMs > timeMs)
        {
            --past;
        }
        Sample last = _samples[Math.Max(past - 1, 0)];
        if (past > 0 && past < _samples.Count)
        {
            var (frame, next) = _samples[past];
            bool silent = next.TimeMs - last.Pose.TimeMs > HistoryMs;
            Pose start = silent ? last.Pose.Coasted(next.TimeMs - CatchUpMs) : last.Pose;
            if (timeMs >= start.TimeMs && last.Frame.Convert(start, frame, _clock) is { } pose)
            {
                return new(frame, pose.Towards(next, frame, timeMs));
            }
        }
        return new(last.Frame, last.Pose.Coasted(timeMs));
    }

    private Entity Described(Sample sample)
    {
        Entity entity = sample.Pose.Onto(_whole, sample.Frame);
        (entity.State, entity.Anchor) = (State, sample.Frame.Anchor);
        (entity.Slot, entity.Step) = (0, 0);
        return entity;
    }

    private readonly record struct Sample(Frame Frame, Pose Pose);
}
