using Godot;
using Numerics = System.Numerics;

namespace Farfield.ForGodot;

/// <summary>Between two kinds of struct. <see cref="Axes.Godot"/> changes the axes.</summary>
public static class Conversions
{
    public static Vector3 ToGodot(this Numerics.Vector3 v) => new(v.X, v.Y, v.Z);

    public static Quaternion ToGodot(this Numerics.Quaternion q) => new(q.X, q.Y, q.Z, q.W);

    // Godot may be built with doubles.
    public static Numerics.Vector3 ToNumerics(this Vector3 v) =>
        new((float)v.X, (float)v.Y, (float)v.Z);

    public static Numerics.Quaternion ToNumerics(this Quaternion q) =>
        new((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);
}
