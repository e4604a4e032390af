namespace Farfield;

/// <summary>
/// In radians: the yaw from +x towards +y, the pitch towards +z, and the roll about the nose.
/// </summary>
public readonly record struct Facing(double Yaw, double Pitch, double Roll)
{
    public Vec3 Nose => Pointing(new(1, 0, 0));

    public Vec3 Top => Pointing(new(0, 0, 1));

    /// <summary>The facing that has these two unit vectors, which are at right angles.</summary>
    public static Facing Of(Vec3 nose, Vec3 top)
    {
        double yaw = Math.Atan2(nose.Y, nose.X);
        double pitch = Math.Atan2(nose.Z, Math.Sqrt(nose.X * nose.X + nose.Y * nose.Y));
        var level = new Facing(yaw, pitch, 0);
        double roll = Math.Atan2(top.Dot(level.Pointing(new(0, -1, 0))), top.Dot(level.Top));
        return new(yaw, pitch, roll);
    }

    /// <summary>Where one of its own directions points: x is its nose, and z its top.</summary>
    public Vec3 Pointing(Vec3 own)
    {
        var (x, y, z) = own.Tilted(Roll, 0);
        var (cos, sin) = (Math.Cos(Pitch), Math.Sin(Pitch));
        return new Vec3(x * cos - z * sin, y, x * sin + z * cos).Tilted(0, Yaw);
    }
}
