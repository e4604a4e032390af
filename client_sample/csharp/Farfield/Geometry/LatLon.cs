namespace Farfield;

/// <summary>
/// In degrees, north and east. Directions are in the body's own frame, which turns with it: +z is
/// the north pole, and +x is longitude 0, in the middle of the tile map.
/// </summary>
public readonly record struct LatLon(double Latitude, double Longitude)
{
    private const double Degree = Math.PI / 180;

    public Vec3 Direction => new Facing(Longitude * Degree, Latitude * Degree, 0).Nose;

    /// <summary>Of any vector but zero.</summary>
    public static LatLon Of(Vec3 direction)
    {
        var (x, y, z) = direction;
        return new(Math.Atan2(z, Math.Sqrt(x * x + y * y)) / Degree, Math.Atan2(y, x) / Degree);
    }

    /// <summary>
    /// The width is the surface's. Add a half to a tile's x and y for its middle.
    /// </summary>
    public static LatLon OfTile(double x, double y, uint width)
    {
        double turns = x / width;
        return new(
            Math.Atan(Math.Sinh((0.25 - y / width) * 2 * Math.PI)) / Degree,
            360 * (turns - Math.Floor(turns)) - 180);
    }

    /// <summary>Round both down for the tile. In a polar cap, y is outside the map.</summary>
    public (double X, double Y) ToTile(uint width)
    {
        double turns = Longitude / 360 + 0.5;
        return (
            width * (turns - Math.Floor(turns)) % width,
            width * (0.25 - Math.Asinh(Math.Tan(Latitude * Degree)) / (2 * Math.PI)));
    }
}
