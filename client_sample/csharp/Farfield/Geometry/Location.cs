namespace Farfield;

/// <summary>
/// An exact place, in light years or in another frame's unit. A double cannot tell two stars apart
/// at 10^17 ly, so a game keeps these, and works in offsets from one that is near.
/// </summary>
public readonly record struct Location(Coordinate X, Coordinate Y, Coordinate Z)
{
    public static Location operator +(Location from, Vec3 offset) => new(
        from.X + Coordinate.Of(offset.X),
        from.Y + Coordinate.Of(offset.Y),
        from.Z + Coordinate.Of(offset.Z));

    /// <summary>As precise as a double of its own size, however far out the two are.</summary>
    public static Vec3 operator -(Location to, Location from) =>
        new((to.X - from.X).ToDouble(), (to.Y - from.Y).ToDouble(), (to.Z - from.Z).ToDouble());

    /// <summary>From "X,Y,Z", such as "1e17,-2.5,0".</summary>
    public static Location Parse(string text) => text.Split(',') is [var x, var y, var z]
        ? Of(x, y, z)
        : throw FarfieldException.Invalid(
            $"\"{text}\" is not a position: give X,Y,Z in light years, such as 10,-2.5,0");

    public static Location Of(Vec3 offset) => default(Location) + offset;

    public static Location Of(Position position) => Of(position.X, position.Y, position.Z);

    public static Location Of(Spawn spawn) => Of(spawn.X, spawn.Y, spawn.Z);

    public static Location Of(WorldObject thing) => Of(thing.X, thing.Y, thing.Z);

    public static Location Of(StarSystem system) => Of(system.X, system.Y, system.Z);

    /// <summary>The cube of a grid that holds it: a chunk's key, or a sector.</summary>
    public (long X, long Y, long Z) Cell(double width) =>
        (X.Cell(width), Y.Cell(width), Z.Cell(width));

    /// <summary>As the protocol writes it.</summary>
    public Position ToPosition() => new() { X = X.ToString(), Y = Y.ToString(), Z = Z.ToString() };

    /// <summary>"X,Y,Z", as <see cref="Parse"/> and the HTTP routes read it.</summary>
    public override string ToString() => $"{X},{Y},{Z}";

    public string ToString(int decimals) =>
        $"{X.ToString(decimals)},{Y.ToString(decimals)},{Z.ToString(decimals)}";

    private static Location Of(string x, string y, string z) =>
        new(Coordinate.Parse(x), Coordinate.Parse(y), Coordinate.Parse(z));
}
