namespace Farfield;

/// <summary>
/// What entities move in: open space, a system, a body or a surface. A <see cref="Location"/>
/// serves in any, in that frame's unit.
/// </summary>
public sealed class Frame
{
    private const int OrbitNumbers = 7;
    private const double EarthRadiusM = 6_371_000;

    // A body's velocity is measured over twice this.
    private const double HalfSpanMs = 20;

    // As far as the server's numbers of metres go.
    private const double FarthestLy = 10_000;

    private readonly List<Elements> _orbits = [];
    private readonly Location _star;

    /// <summary>Throws for an anchor that is not safe to use.</summary>
    public Frame(Anchor anchor)
    {
        Anchor = anchor;
        Kind = anchor.Frame.Length == 0 ? "space" : anchor.Frame;
        _star = InSystem && anchor.Position is not null ? Location.Of(anchor.Position) : default;
        RepeatedField<double> n = anchor.Orbits;
        for (int i = 0; i + OrbitNumbers <= n.Count; i += OrbitNumbers)
        {
            _orbits.Add(new(n[i], n[i + 1], n[i + 2], n[i + 3], n[i + 4], n[i + 5], n[i + 6]));
        }
        bool sound = (InSystem || Kind is "space" or "surface")
            && n.Count % OrbitNumbers == 0
            && n.Append(anchor.PlaneInclination).Append(anchor.PlaneNode)
                .All(number => Math.Abs(number) < 1e15)
            && _orbits.All(orbit => orbit.Eccentricity is >= 0 and < 1)
            && (Kind == "surface") == (anchor.Width > 0);
        if (!sound)
        {
            throw FarfieldException.Malformed($"the anchor of \"{anchor.Id}\" is not sound");
        }
    }

    /// <summary>Light years, along the world's axes.</summary>
    public static Frame Space { get; } = new(new Anchor());

    public Anchor Anchor { get; }

    /// <summary>"space", "system", "body" or "surface".</summary>
    public string Kind { get; }

    private bool InSystem => Kind is "system" or "body";

    /// <summary>Metres from the system's origin, along its axes.</summary>
    public static Frame Of(StarSystem system) => new(AnchorIn(system, "system", system.Id));

    /// <summary>Metres from the centre of one of its bodies, along the same axes.</summary>
    public static Frame Of(StarSystem system, string body)
    {
        List<Body> lineage = system.Lineage(body);
        if (system.Destroyed.Contains(lineage[0]))
        {
            throw Orbits.NoSuchBody(body);
        }
        Anchor anchor = AnchorIn(system, "body", body);
        anchor.RadiusM = lineage[0].RadiusEarth * EarthRadiusM;
        foreach (Body each in lineage.Where(each => each.PeriodDays != 0))
        {
            var (axis, eccentricity, tilt, node, periapsis, anomaly, period) = Elements.Of(each);
            anchor.Orbits.Add([axis, eccentricity, tilt, node, periapsis, anomaly, period]);
        }
        return new(anchor);
    }

    /// <summary>Tiles east, south and up.</summary>
    public static Frame Of(Surface surface) =>
        new(new Anchor { Frame = "surface", Id = surface.Planet, Width = surface.Width });

    /// <summary>
    /// Sets an entity's place, velocity and facing, and returns it for publishing.
    /// </summary>
    public Entity Put(
        Entity entity, Location position, Vec3 velocity = default, Facing facing = default)
    {
        if (Anchor.Width > 0)
        {
            position = position with { X = position.X.Wrapped(Anchor.Width) };
        }
        entity.Place = new() { Frame = Anchor.Frame, Id = Anchor.Id };
        entity.Place.Position = position.ToPosition();
        entity.Velocity.Clear();
        entity.Facing.Clear();
        if (velocity != default)
        {
            entity.Velocity.Add([velocity.X, velocity.Y, velocity.Z]);
        }
        if (facing != default)
        {
            entity.Facing.Add([(float)facing.Yaw, (float)facing.Pitch, (float)facing.Roll]);
        }
        return entity;
    }

    /// <summary>
    /// An entity of this frame as it is in another, at its own TimeMs. Publish that to change frame
    /// without a jump. Nothing leads onto or off a surface.
    /// </summary>
    public Entity Convert(Entity entity, Frame to, Clock? clock)
    {
        Entity converted = Convert(Pose.Of(entity), to, clock)?.Onto(entity, to)
            ?? throw FarfieldException.Invalid("there is no way between those two frames");
        converted.Anchor = null;
        return converted;
    }

    /// <summary>The short way round, if the frame wraps.</summary>
    public Vec3 Offset(Location from, Location to)
    {
        Vec3 offset = to - from;
        return Anchor.Width == 0
            ? offset
            : offset with { X = Math.IEEERemainder(offset.X, Anchor.Width) };
    }

    internal Pose? Convert(Pose pose, Frame to, Clock? clock)
    {
        if (Kind == to.Kind && Anchor.Id == to.Anchor.Id)
        {
            return pose;
        }
        if (Kind == "surface" || to.Kind == "surface")
        {
            return null;
        }
        bool otherStar = Anchor.Star != to.Anchor.Star;
        pose = Shifted(pose, clock, 1);
        if (InSystem && otherStar)
        {
            pose = Carried(pose, default, _star, ToWorldAxes, 1 / Orbits.MetresPerLy);
        }
        if (to.InSystem && otherStar)
        {
            if ((pose.Position - to._star).Length > FarthestLy)
            {
                return null;
            }
            pose = Carried(pose, to._star, default, to.FromWorldAxes, Orbits.MetresPerLy);
        }
        return to.Shifted(pose, clock, -1);
    }

    private static Anchor AnchorIn(StarSystem system, string frame, string id) => new()
    {
        Frame = frame,
        Id = id,
        Star = system.Id,
        Position = new() { X = system.X, Y = system.Y, Z = system.Z },
        PlaneInclination = system.PlaneInclination,
        PlaneNode = system.PlaneNode,
    };

    private static Pose Carried(
        Pose pose, Location from, Location to, Func<Vec3, Vec3> turn, double scale) => new(
            to + turn(pose.Position - from) * scale,
            turn(pose.Velocity) * scale,
            Facing.Of(turn(pose.Facing.Nose), turn(pose.Facing.Top)),
            pose.TimeMs);

    private Vec3 ToWorldAxes(Vec3 v) => v.Tilted(Anchor.PlaneInclination, Anchor.PlaneNode);

    private Vec3 FromWorldAxes(Vec3 v) => v.Untilted(Anchor.PlaneInclination, Anchor.PlaneNode);

    // From a body's frame to its system's, or with a sign of -1 back.
    private Pose Shifted(Pose pose, Clock? clock, int sign)
    {
        if (Kind != "body")
        {
            return pose;
        }
        Vec3 Centre(double laterMs) => CentreAt(clock.DaysAt(pose.TimeMs + laterMs)) * sign;
        Vec3 flown = Centre(HalfSpanMs) - Centre(-HalfSpanMs);
        return pose with
        {
            Position = pose.Position + Centre(0),
            Velocity = pose.Velocity + flown * (500 / HalfSpanMs),
        };
    }

    private Vec3 CentreAt(double days)
    {
        Vec3 au = default;
        foreach (Elements orbit in _orbits)
        {
            au += orbit.OffsetAt(days);
        }
        return au * Orbits.MetresPerAu;
    }
}
