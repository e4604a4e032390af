using System.Globalization;

namespace Farfield;

/// <summary>Reads the columns in which generated stars travel.</summary>
public static class PackedStars
{
    internal const int StepsPerSector = 4096;

    // By step, and filled in as they are met.
    private static readonly float[] s_luminosities = new float[1 << 14];

    /// <summary>The id of the star that was generated at a place.</summary>
    public static string IdAt(WorldInfo world, Location place)
    {
        var (x, y, z) = place.Cell(world.SectorLy);
        return FormattableString.Invariant($"s{x}_{y}_{z}");
    }

    /// <summary>One row, whose steps count from the corner.</summary>
    public static WorldObject Describe(
        this StarColumns stars, WorldInfo world, Location corner, int row)
    {
        Location place = corner + stars.Offset(world, row);
        Position position = place.ToPosition();
        uint traits = stars.Traits.At(row);
        return new WorldObject
        {
            Id = IdAt(world, place),
            Kind = "star",
            Name = stars.Name.At(row) ?? "",
            X = position.X,
            Y = position.Y,
            Z = position.Z,
            SpectralType = world.SpectralTypes.At(stars.SpectralType.At(row)) ?? "",
            TemperatureK = stars.TemperatureK.At(row),
            LuminositySolar = LuminosityOfStep(stars.LuminosityStep.At(row)),
            Population = (traits & 4) == 0 ? "I" : "II",
            StarCount = (traits & 3) + 1,
            Realm = stars.RealmNames.At(stars.Realm.At(row)) ?? "",
            Traits = { stars.WithTrait.Where(it => Has(it.Rows, row)).Select(it => it.Name) },
        };
    }

    internal static Vec3 Offset(this StarColumns stars, WorldInfo world, int row) =>
        new Vec3(stars.X.At(row), stars.Y.At(row), stars.Z.At(row))
        * (world.SectorLy / StepsPerSector);

    internal static float Luminosity(this StarColumns stars, int row)
    {
        uint step = stars.LuminosityStep.At(row);
        if (step >= s_luminosities.Length)
        {
            return (float)LuminosityOfStep(step);
        }
        ref float known = ref s_luminosities[step];
        return known > 0 ? known : known = (float)LuminosityOfStep(step);
    }

    /// <summary>Nothing, if it is not a generated star's id.</summary>
    internal static (long X, long Y, long Z)? SectorOf(string id)
    {
        static bool Read(string text, out long number) =>
            long.TryParse(text, NumberStyles.Integer, CultureInfo.InvariantCulture, out number);
        return id.StartsWith('s') && id[1..].Split('_') is [var first, var second, var third]
            && Read(first, out long x) && Read(second, out long y) && Read(third, out long z)
            ? (x, y, z)
            : null;
    }

    /// <summary>A column may be left out, or be short.</summary>
    internal static T? At<T>(this RepeatedField<T> column, long row) =>
        row < column.Count ? column[(int)row] : default;

    private static double LuminosityOfStep(uint step)
    {
        var culture = CultureInfo.InvariantCulture;
        return double.Parse(Math.Pow(10, step / 1000.0 - 6).ToString("E3", culture), culture);
    }

    private static bool Has(RepeatedField<uint> rising, int row)
    {
        var (low, high) = (0, rising.Count);
        while (low < high)
        {
            int middle = (low + high) / 2;
            (low, high) = rising[middle] < row ? (middle + 1, high) : (low, middle);
        }
        return low < rising.Count && rising[low] == row;
    }
}
