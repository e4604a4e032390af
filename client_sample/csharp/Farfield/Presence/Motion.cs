namespace Farfield;

/// <summary>
/// An entity's pose in whole steps, and the moves that lead from one such pose to the next.
/// docs/presence.md gives the form. It throws for what is not sound.
/// </summary>
internal sealed class Motion
{
    private const long MostOffset = 1L << 52;
    private const long MostVelocity = 1L << 36;
    private const uint MostGapMs = 8191;
    private const int AnglesInTurn = 4096;
    private const double AngleStep = 2 * Math.PI / AnglesInTurn;

    // A move's first number is a correction, plus these.
    private const uint WideCorrection = 27;
    private const uint Accelerates = 28;
    private const uint Turns = 56;

    private readonly double _step;
    private readonly int _stepBits;
    private readonly Location _origin;
    private readonly long[] _offset = new long[3];
    private readonly long[] _velocity;
    private readonly long[] _facing;
    private long _timeMs;

    public Motion(Pose pose, double step)
    {
        (_step, _stepBits, _timeMs) = (step, Coordinate.BitsOf(step), pose.TimeMs);
        var (x, y, z) = pose.Position;
        _origin = new(x.Rounded(_stepBits), y.Rounded(_stepBits), z.Rounded(_stepBits));
        // Halves go to the even neighbour, as on the server.
        long Speed(double speed) => (long)InRange(Math.Round(speed / step), MostVelocity);
        long Angle(double angle) => Wrapped((long)Math.Round(angle % (2 * Math.PI) / AngleStep));
        _velocity = [Speed(pose.Velocity.X), Speed(pose.Velocity.Y), Speed(pose.Velocity.Z)];
        _facing = [Angle(pose.Facing.Yaw), Angle(pose.Facing.Pitch), Angle(pose.Facing.Roll)];
    }

    public Pose Pose => new(
        new(_origin.X + Along(0), _origin.Y + Along(1), _origin.Z + Along(2)),
        new Vec3(_velocity[0], _velocity[1], _velocity[2]) * _step,
        new(_facing[0] * AngleStep, _facing[1] * AngleStep, _facing[2] * AngleStep),
        _timeMs);

    /// <summary>Takes one move from the front of the numbers.</summary>
    public void Move(IEnumerator<uint> numbers)
    {
        var (head, gapMs) = (Take(numbers), Take(numbers));
        if (head >= 2 * Turns || gapMs > MostGapMs)
        {
            throw FarfieldException.Malformed("an entity's move is not sound");
        }
        _timeMs += gapMs;
        for (int axis = 0; axis < 3; ++axis)
        {
            long before = _velocity[axis];
            _velocity[axis] += head % Turns >= Accelerates ? TakeSigned(numbers) : 0;
            InRange(_velocity[axis], MostVelocity);
            long doubled = (before + _velocity[axis]) * gapMs + 1000;
            _offset[axis] += doubled / 2000 - (doubled % 2000 < 0 ? 1 : 0);
        }
        long digits = head % Accelerates;
        bool wide = digits == WideCorrection;
        for (int axis = 0; axis < 3; ++axis, digits /= 3)
        {
            _offset[axis] += wide ? TakeSigned(numbers) : digits % 3 - 1;
            InRange(_offset[axis], MostOffset);
        }
        for (int axis = 0; axis < 3 && head >= Turns; ++axis)
        {
            _facing[axis] = Wrapped(_facing[axis] + TakeSigned(numbers));
        }
    }

    private static uint Take(IEnumerator<uint> numbers) => numbers.MoveNext()
        ? numbers.Current
        : throw FarfieldException.Malformed("an entity's move is cut short");

    private static int TakeSigned(IEnumerator<uint> numbers)
    {
        uint zigzag = Take(numbers);
        return (int)(zigzag >> 1) ^ -(int)(zigzag & 1);
    }

    private static double InRange(double steps, long most) => Math.Abs(steps) <= most
        ? steps
        : throw FarfieldException.Malformed("an entity's move is out of range");

    // From half a turn back to just under half a turn on.
    private static long Wrapped(long angle) =>
        ((angle + AnglesInTurn / 2) & (AnglesInTurn - 1)) - AnglesInTurn / 2;

    private Coordinate Along(int axis) => Coordinate.Shifted(_offset[axis], _stepBits);
}
