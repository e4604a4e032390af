namespace Farfield;

/// <summary>Where an entity is at a moment, in one frame's unit and axes.</summary>
internal readonly record struct Pose(Location Position, Vec3 Velocity, Facing Facing, long TimeMs)
{
    private const double MostCoastSeconds = 1;

    public static Pose Of(Entity entity)
    {
        Position position = entity.Place?.Position
            ?? throw FarfieldException.Invalid("the entity has no position");
        var (yaw, pitch, roll) = VectorOf("facing", [.. entity.Facing.Select(it => (double)it)]);
        return new(
            Location.Of(position),
            VectorOf("velocity", entity.Velocity),
            new(yaw, pitch, roll),
            entity.TimeMs);
    }

    /// <summary>It carries on for a second, and then waits.</summary>
    public Pose Coasted(double timeMs)
    {
        double seconds = (timeMs - TimeMs) / 1000;
        return new(
            Position + Velocity * Math.Clamp(seconds, 0, MostCoastSeconds),
            seconds > MostCoastSeconds ? default : Velocity,
            Facing,
            (long)Math.Round(timeMs));
    }

    /// <summary>On the cubic that has both poses' positions and velocities.</summary>
    public Pose Towards(Pose next, Frame frame, double timeMs)
    {
        double span = (next.TimeMs - TimeMs) / 1000.0;
        double t = (timeMs - TimeMs) / 1000 / span;
        Vec3 chord = frame.Offset(Position, next.Position);
        Vec3 first = Velocity * span;
        Vec3 third = first + next.Velocity * span - chord * 2;
        Vec3 second = chord - first - third;
        double Turned(double from, double to) =>
            from + t * Math.IEEERemainder(to - from, 2 * Math.PI);
        return new(
            Position + (first + (second + third * t) * t) * t,
            (first + (second * 2 + third * (3 * t)) * t) / span,
            new(
                Turned(Facing.Yaw, next.Facing.Yaw),
                Turned(Facing.Pitch, next.Facing.Pitch),
                Turned(Facing.Roll, next.Facing.Roll)),
            (long)Math.Round(timeMs));
    }

    /// <summary>A copy of the entity, with this pose in that frame.</summary>
    public Entity Onto(Entity entity, Frame frame)
    {
        Entity copy = entity.Clone();
        frame.Put(copy, Position, Velocity, Facing);
        copy.TimeMs = TimeMs;
        return copy;
    }

    // Numbers that are left out are 0.
    private static Vec3 VectorOf(string what, RepeatedField<double> numbers) =>
        numbers.Count <= 3 && numbers.All(double.IsFinite)
            ? new(numbers.At(0), numbers.At(1), numbers.At(2))
            : throw FarfieldException.Invalid($"the {what} is not 3 finite numbers");
}
