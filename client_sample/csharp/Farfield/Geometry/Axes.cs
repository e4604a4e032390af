using System.Numerics;

namespace Farfield;

/// <summary>
/// The way between Farfield's axes and an engine's. In space Farfield's are right-handed, with z
/// up. Its +x becomes the engine's forward, and nothing is seen mirrored.
/// </summary>
public sealed class Axes
{
    // Farfield's three axes, as the engine has them.
    private readonly Vector3 _x;
    private readonly Vector3 _y;
    private readonly Vector3 _z;
    private readonly Vector3 _forward;

    private Axes(Vector3 x, Vector3 y, Vector3 z, Vector3 forward) =>
        (_x, _y, _z, _forward) = (x, y, z, forward);

    /// <summary>Left-handed, with y up and +z forward.</summary>
    public static Axes Unity { get; } = Of(Vector3.UnitZ, -Vector3.UnitX, Vector3.UnitY);

    /// <summary>
    /// Right-handed, with y up and -z forward. So are MonoGame, Stride and raylib.
    /// </summary>
    public static Axes Godot { get; } = Of(-Vector3.UnitZ, -Vector3.UnitX, Vector3.UnitY);

    /// <summary>Left-handed, with z up and +x forward.</summary>
    public static Axes Unreal { get; } = Of(Vector3.UnitX, -Vector3.UnitY, Vector3.UnitZ);

    /// <summary>
    /// For a planet's tiles, which run east, south and up. North becomes forward, and east right.
    /// </summary>
    public Axes OnSurface() => _x == _forward ? new(-_y, -_forward, _z, _forward) : this;

    /// <summary>For any other engine, from three of its own unit vectors.</summary>
    public static Axes Of(Vector3 forward, Vector3 left, Vector3 up) =>
        new(forward, left, up, forward);

    public Vector3 ToEngine(Vec3 vector) =>
        ToEngine(new Vector3((float)vector.X, (float)vector.Y, (float)vector.Z));

    public Vector3 ToEngine(Vector3 vector) => _x * vector.X + _y * vector.Y + _z * vector.Z;

    /// <summary>The rotation of a model whose nose is forward, and whose top is up.</summary>
    public Quaternion ToEngine(Facing facing)
    {
        Matrix4x4 turned = Basis(ToEngine(facing.Nose), ToEngine(facing.Top));
        return Quaternion.CreateFromRotationMatrix(
            Matrix4x4.Transpose(Basis(_forward, _z)) * turned);
    }

    public Vec3 FromEngine(Vector3 vector) =>
        new(Vector3.Dot(vector, _x), Vector3.Dot(vector, _y), Vector3.Dot(vector, _z));

    public Facing FromEngine(Quaternion rotation) => Facing.Of(
        FromEngine(Vector3.Transform(_forward, rotation)),
        FromEngine(Vector3.Transform(_z, rotation)));

    private static Matrix4x4 Basis(Vector3 a, Vector3 b)
    {
        Vector3 c = Vector3.Cross(a, b);
        return new(a.X, a.Y, a.Z, 0, b.X, b.Y, b.Z, 0, c.X, c.Y, c.Z, 0, 0, 0, 0, 1);
    }
}
