namespace Farfield;

/// <summary>An offset, a velocity or a direction, along the world's axes or a frame's.</summary>
public readonly record struct Vec3(double X, double Y, double Z)
{
    public double Length => Math.Sqrt(Dot(this));

    public static Vec3 operator +(Vec3 a, Vec3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

    public static Vec3 operator -(Vec3 a, Vec3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

    public static Vec3 operator *(Vec3 a, double by) => new(a.X * by, a.Y * by, a.Z * by);

    public static Vec3 operator /(Vec3 a, double by) => new(a.X / by, a.Y / by, a.Z / by);

    public double Dot(Vec3 other) => X * other.X + Y * other.Y + Z * other.Z;

    /// <summary>Turned about x by the inclination, and then about z by the node.</summary>
    public Vec3 Tilted(double inclination, double node)
    {
        double across = Y * Math.Cos(inclination) - Z * Math.Sin(inclination);
        return new(
            X * Math.Cos(node) - across * Math.Sin(node),
            X * Math.Sin(node) + across * Math.Cos(node),
            Y * Math.Sin(inclination) + Z * Math.Cos(inclination));
    }

    internal Vec3 Untilted(double inclination, double node) =>
        Tilted(0, -node).Tilted(-inclination, 0);
}
