using System.Numerics;

namespace Farfield;

/// <summary>
/// The place that an engine's (0, 0, 0) stands for. It keeps near the player, so that floats are as
/// good at 10^17 ly as at home.
/// </summary>
public sealed class FloatingOrigin
{
    /// <param name="axes">The engine's.</param>
    /// <param name="scale">The engine's units in a light year, or in another frame's unit.</param>
    /// <param name="leash">How far the player may stray, in the engine's units.</param>
    public FloatingOrigin(Axes axes, double scale = 1, double leash = 1024)
    {
        if (!(scale > 0 && double.IsFinite(scale) && leash >= 0))
        {
            throw FarfieldException.Invalid("a scale must be above 0, and a leash not below it");
        }
        (Axes, Scale, Leash) = (axes, scale, leash);
    }

    /// <summary>
    /// The origin has moved. Add this to what is in the scene or, after a long jump, place it anew.
    /// </summary>
    public event Action<Vector3>? Shifted;

    public Axes Axes { get; }

    public double Scale { get; }

    public double Leash { get; }

    public Location Origin { get; private set; }

    /// <summary>Call it each frame. Returns whether the origin has moved to the player.</summary>
    public bool Follow(Location player)
    {
        if ((player - Origin).Length * Scale <= Leash)
        {
            return false;
        }
        Location before = Origin;
        Origin = player;
        Shifted?.Invoke(ToEngine(before));
        return true;
    }

    public Vector3 ToEngine(Location place) => ToEngine(place - Origin);

    /// <summary>Of a velocity, or of an offset from the origin.</summary>
    public Vector3 ToEngine(Vec3 offset) => Axes.ToEngine(offset * Scale);

    /// <summary>Fills in where each of a chunk's stars is, and returns those entries.</summary>
    public Span<Vector3> ToEngine(Chunk chunk, Span<Vector3> positions)
    {
        ReadOnlySpan<Star> stars = chunk.Stars;
        if (positions.Length < stars.Length)
        {
            throw FarfieldException.Invalid(
                $"{stars.Length} stars do not fit in {positions.Length} positions");
        }
        Vec3 corner = chunk.Corner - Origin;
        for (int i = 0; i < stars.Length; ++i)
        {
            Vector3 offset = stars[i].OffsetLy;
            positions[i] = ToEngine(corner + new Vec3(offset.X, offset.Y, offset.Z));
        }
        return positions[..stars.Length];
    }

    public Location FromEngine(Vector3 position) => Origin + Axes.FromEngine(position) / Scale;
}
