namespace Farfield;

/// <summary>A place on a globe, or over it. The altitude is above Globe.RadiusM.</summary>
public readonly record struct GlobePlace(LatLon LatLon, double AltitudeM);

/// <summary>Where a place on a turning globe is in its system, and the way back.</summary>
public static class Globes
{
    /// <summary>Of the middle of a dry tile that has this height.</summary>
    public static double AltitudeOfTile(this Globe globe, int height) =>
        (height + 0.5) * globe.MetresPerHeight;

    /// <summary>How far it has turned, in radians from its equator's ascending node.</summary>
    public static double SpinAt(this Body body, double days)
    {
        double turns = body.SpinHours == 0 ? 0 : days * 24 / body.SpinHours;
        double atFirst = body.PeriapsisArgument + body.MeanAnomaly + Math.PI;
        return atFirst + 2 * Math.PI * (turns - Math.Floor(turns));
    }

    /// <summary>Turns a vector from a body's own axes to its system's.</summary>
    public static Vec3 ToSystemAxes(this Body body, Vec3 vector, double days) => vector
        .Tilted(0, body.SpinAt(days))
        .Tilted(body.Inclination + body.Tilt, body.AscendingNode);

    public static Vec3 ToBodyAxes(this Body body, Vec3 vector, double days) => vector
        .Untilted(body.Inclination + body.Tilt, body.AscendingNode)
        .Tilted(0, -body.SpinAt(days));

    /// <summary>In metres from the system's origin.</summary>
    public static Vec3 ToSystem(this Globe globe, StarSystem system, GlobePlace place, double days)
    {
        Vec3 own = place.LatLon.Direction * (globe.RadiusM + place.AltitudeM);
        Vec3 centre = system.OffsetOf(globe.Planet, days) * Orbits.MetresPerAu;
        return centre + system.Lineage(globe.Planet)[0].ToSystemAxes(own, days);
    }

    public static GlobePlace FromSystem(
        this Globe globe, StarSystem system, Vec3 positionM, double days)
    {
        Vec3 centre = system.OffsetOf(globe.Planet, days) * Orbits.MetresPerAu;
        Vec3 own = system.Lineage(globe.Planet)[0].ToBodyAxes(positionM - centre, days);
        return new(LatLon.Of(own), own.Length - globe.RadiusM);
    }
}
