namespace Farfield;

/// <summary>A rectangle of tiles. It may reach across the east-west wrap.</summary>
public readonly record struct Footprint(int X, int Y, uint Width, uint Height)
{
    /// <summary>
    /// A created object's site or a generated one's area, if it is on the ground.
    /// </summary>
    public static Footprint? Of(WorldObject thing) => thing switch
    {
        { Site: { } site } => new(site.X, site.Y, site.Width, site.Height),
        { Place.Area: { } area } => new(area.X, area.Y, area.Width, area.Height),
        _ => null,
    };

    public bool Covers(int x, int y, uint surfaceWidth) =>
        Wrapped((long)x - X, surfaceWidth) < Width && y >= Y && (long)y - Y < Height;

    public bool Overlaps(Footprint other, uint surfaceWidth)
    {
        int row = Math.Max(Y, other.Y);
        return (Covers(X, row, surfaceWidth) && other.Covers(X, row, surfaceWidth))
            || (Covers(other.X, row, surfaceWidth) && other.Covers(other.X, row, surfaceWidth));
    }

    internal static int Wrapped(long x, uint width) => (int)((x % width + width) % width);
}
