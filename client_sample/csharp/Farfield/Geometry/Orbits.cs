namespace Farfield;

/// <summary>The fields of a Body that make its orbit. Offsets are in AU, from its parent.</summary>
public readonly record struct Elements(
    double SemiMajorAxisAu,
    double Eccentricity,
    double Inclination,
    double AscendingNode,
    double PeriapsisArgument,
    double MeanAnomaly,
    double PeriodDays)
{
    public static Elements Of(Body body) => new(
        body.SemiMajorAxisAu,
        body.Eccentricity,
        body.Inclination,
        body.AscendingNode,
        body.PeriapsisArgument,
        body.MeanAnomaly,
        body.PeriodDays);

    public Vec3 OffsetAt(double days) => PeriodDays > 0 ? Point(EccentricAnomaly(days)) : default;

    /// <summary>At an eccentric anomaly. Step that through a turn to draw the path.</summary>
    public Vec3 Point(double anomaly)
    {
        var (a, e) = (SemiMajorAxisAu, Eccentricity);
        var flat = new Vec3(Math.Cos(anomaly) - e, Math.Sqrt(1 - e * e) * Math.Sin(anomaly), 0);
        return (flat * a).Tilted(0, PeriapsisArgument).Tilted(Inclination, AscendingNode);
    }

    /// <summary>Solves Kepler's equation. The answer is from 0 to 2 pi.</summary>
    public double EccentricAnomaly(double days)
    {
        if (PeriodDays <= 0)
        {
            return 0;
        }
        double turns = days % PeriodDays / PeriodDays + MeanAnomaly / (2 * Math.PI);
        double mean = 2 * Math.PI * (turns - Math.Floor(turns));
        // From pi, Newton's method closes in from one side at any eccentricity.
        var (anomaly, step, e) = (Math.PI, 1.0, Eccentricity);
        for (int i = 0; i < 64 && Math.Abs(step) >= 1e-12; ++i)
        {
            step = (anomaly - e * Math.Sin(anomaly) - mean) / (1 - e * Math.Cos(anomaly));
            anomaly -= step;
        }
        return anomaly;
    }
}

/// <summary>Where a system's bodies are at a time, along its own axes: see system.proto.</summary>
public static class Orbits
{
    public const double AuPerLy = 63241.07708426628;
    public const double MetresPerAu = 149_597_870_700;
    public const double MetresPerLy = MetresPerAu * AuPerLy;

    /// <summary>The world's time, at so many milliseconds since 1970.</summary>
    public static double DaysAt(this Clock? clock, double unixMs) =>
        clock is null ? 0 : (unixMs - clock.EpochMs) * clock.Rate / 86_400_000;

    /// <summary>Every body, with the barycentres and the empty places of destroyed ones.</summary>
    public static IEnumerable<Body> Bodies(this StarSystem system) =>
        system.Lists().SelectMany(list => list).Concat(system.Destroyed);

    /// <summary>In AU from the system's origin, which is its star's position.</summary>
    public static Vec3 OffsetOf(this StarSystem system, string body, double days) => system
        .Lineage(body)
        .Aggregate(default(Vec3), (sum, each) => sum + Elements.Of(each).OffsetAt(days));

    internal static RepeatedField<Body>[] Lists(this StarSystem system) =>
    [
        system.Stars,
        system.BrownDwarfs,
        system.Barycentres,
        system.Planets,
        system.Moons,
        system.Belts,
        system.Comets,
        system.Objects,
    ];

    /// <summary>The body, and then each of its ancestors.</summary>
    internal static List<Body> Lineage(this StarSystem system, string id)
    {
        Body? Find(string wanted) => system.Bodies().FirstOrDefault(body => body.Id == wanted);
        var line = new List<Body>();
        for (Body? body = Find(id); body is not null && !line.Contains(body);)
        {
            line.Add(body);
            body = Find(body.Parent);
        }
        return line.Count > 0 ? line : throw NoSuchBody(id);
    }

    internal static FarfieldException NoSuchBody(string id) =>
        new(ErrorCode.NotFound, $"the system has no body \"{id}\"");
}
