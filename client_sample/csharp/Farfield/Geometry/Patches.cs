namespace Farfield;

/// <summary>A globe's six faces of patches. Directions are as in <see cref="LatLon"/>.</summary>
public static class Patches
{
    public const int Faces = 6;

    /// <summary>Samples along a patch's side. Neighbours share the outermost.</summary>
    public const int Side = 65;

    public const int MostLevel = 16;

    // For each face, the directions of its middle, along its rows and down them.
    private static readonly (Vec3 Middle, Vec3 Across, Vec3 Down)[] s_faces =
    [
        (new(1, 0, 0), new(0, 1, 0), new(0, 0, -1)),
        (new(0, 1, 0), new(-1, 0, 0), new(0, 0, -1)),
        (new(-1, 0, 0), new(0, -1, 0), new(0, 0, -1)),
        (new(0, -1, 0), new(1, 0, 0), new(0, 0, -1)),
        (new(0, 0, 1), new(0, 1, 0), new(1, 0, 0)),
        (new(0, 0, -1), new(0, 1, 0), new(-1, 0, 0)),
    ];

    /// <summary>
    /// A unit vector. The sample in a column is at column / 64.0, and so for rows.
    /// </summary>
    public static Vec3 Direction(this PatchKey patch, double across, double down)
    {
        var face = FaceOf(patch);
        Vec3 onCube = face.Middle
            + face.Across * AlongFace(patch.X + across, patch.Level)
            + face.Down * AlongFace(patch.Y + down, patch.Level);
        return onCube / onCube.Length;
    }

    /// <summary>
    /// The way back, within a quarter turn of the face's middle. It may be outside.
    /// </summary>
    public static (double Across, double Down) PlaceOf(this PatchKey patch, Vec3 direction)
    {
        var face = FaceOf(patch);
        double Along(Vec3 axis) =>
            (Math.Atan2(direction.Dot(axis), direction.Dot(face.Middle)) * (2 / Math.PI) + 0.5)
            * Math.Pow(2, patch.Level);
        return (Along(face.Across) - patch.X, Along(face.Down) - patch.Y);
    }

    /// <summary>The patch of a level that holds a direction.</summary>
    public static PatchKey At(Vec3 direction, uint level)
    {
        int face = Enumerable.Range(0, Faces)
            .OrderByDescending(each => direction.Dot(s_faces[each].Middle))
            .First();
        var patch = new PatchKey { Face = (uint)face, Level = level };
        var (across, down) = patch.PlaceOf(direction);
        uint Whole(double along) => (uint)Math.Clamp(along, 0, Math.Pow(2, level) - 1);
        (patch.X, patch.Y) = (Whole(across), Whole(down));
        return patch;
    }

    /// <summary>The four of the next level, row by row.</summary>
    public static IEnumerable<PatchKey> Below(this PatchKey patch)
    {
        for (uint quarter = 0; quarter < 4; ++quarter)
        {
            yield return new PatchKey
            {
                Face = patch.Face,
                Level = patch.Level + 1,
                X = 2 * patch.X + quarter % 2,
                Y = 2 * patch.Y + quarter / 2,
            };
        }
    }

    private static (Vec3 Middle, Vec3 Across, Vec3 Down) FaceOf(PatchKey patch) =>
        patch.Face < Faces
            ? s_faces[patch.Face]
            : throw FarfieldException.Invalid($"a globe has no face {patch.Face}");

    // From -1 to 1, in even steps of angle. It is exact at the ends, so that faces meet.
    private static double AlongFace(double patches, uint level)
    {
        double even = patches * Math.Pow(2, 1.0 - level) - 1;
        return Math.Abs(even) == 1 ? even : Math.Tan(even * Math.PI / 4);
    }
}
