using System.Globalization;
using System.Numerics;
using System.Text.RegularExpressions;

namespace Farfield;

/// <summary>
/// An exact length: 128 bits of the server's own steps, which are 2^-32 of a light year, or of
/// another frame's unit. Its arithmetic allocates nothing.
/// </summary>
public readonly record struct Coordinate
{
    internal const int StepBits = 32;
    private const double StepsInOne = 1L << StepBits;
    private const double LowSpan = StepsInOne * StepsInOne;

    // It leaves room to add and subtract.
    private const double MostSteps = LowSpan * (1L << 60);

    private static readonly BigInteger s_one = BigInteger.One << StepBits;
    private static readonly Regex s_decimal = new(
        @"^([+-]?)(?=\.?[0-9])([0-9]{0,100})(?:\.([0-9]{0,100}))?(?:[eE]([+-]?[0-9]{1,3}))?\z");

    private readonly long _high;
    private readonly ulong _low;

    private Coordinate(long high, ulong low) => (_high, _low) = (high, low);

    public BigInteger Steps => ((BigInteger)_high << 64) + _low;

    public static Coordinate operator +(Coordinate a, Coordinate b)
    {
        ulong low = a._low + b._low;
        return new(a._high + b._high + (low < a._low ? 1 : 0), low);
    }

    public static Coordinate operator -(Coordinate a, Coordinate b) =>
        new(a._high - b._high - (a._low < b._low ? 1 : 0), a._low - b._low);

    /// <summary>To the nearest step.</summary>
    public static Coordinate Of(double length)
    {
        double steps = Math.Round(length * StepsInOne);
        if (Math.Abs(steps) < LowSpan / 2)
        {
            return Shifted((long)steps, 0);
        }
        if (!(Math.Abs(steps) < MostSteps))
        {
            throw FarfieldException.Invalid($"{length} is not a length that a world can have");
        }
        double high = Math.Floor(steps / LowSpan);
        return new((long)high, (ulong)(steps - high * LowSpan));
    }

    /// <summary>
    /// From a decimal such as "-12.5" or "1e17". It rounds up, as the server does.
    /// </summary>
    public static Coordinate Parse(string text)
    {
        Match match = s_decimal.Match(text.Trim());
        if (!match.Success)
        {
            throw FarfieldException.Invalid($"\"{text}\" is not a coordinate, such as -12.5");
        }
        string Part(int number) => match.Groups[number].Value;
        var culture = CultureInfo.InvariantCulture;
        BigInteger scaled = BigInteger.Parse(Part(1) + Part(2) + Part(3), culture) * s_one;
        int power = (Part(4).Length == 0 ? 0 : int.Parse(Part(4), culture)) - Part(3).Length;
        BigInteger tens = BigInteger.Pow(10, Math.Abs(power));
        BigInteger steps = power >= 0 ? scaled * tens : -FloorDivide(-scaled, tens);
        return (double)BigInteger.Abs(steps) < MostSteps
            ? FromSteps(steps)
            : throw new FarfieldException(ErrorCode.OutOfRange, $"{text} is past any world's edge");
    }

    public double ToDouble() =>
        (_high == (long)_low >> 63 ? (long)_low : _high * LowSpan + _low) / StepsInOne;

    /// <summary>Which cell of a grid holds it. The width is a power of two.</summary>
    public long Cell(double width) => (long)ShiftedDown(BitsOf(width))._low;

    /// <summary>Text that parses back to the same step.</summary>
    public override string ToString()
    {
        BigInteger steps = Steps;
        // Generated places are multiples of 2^-16, and are written in full.
        for (int digits = _low % 65536 == 0 ? 16 : 1; ; ++digits)
        {
            BigInteger tens = BigInteger.Pow(10, digits);
            BigInteger units = FloorDivide(steps * tens, s_one);
            if (units * s_one > (steps - 1) * tens)
            {
                return Written(units, digits);
            }
        }
    }

    /// <summary>The nearest with so many decimals.</summary>
    public string ToString(int decimals) =>
        Written(FloorDivide(Steps * BigInteger.Pow(10, decimals) + s_one / 2, s_one), decimals);

    /// <summary>The number of steps in a width, as a power of two.</summary>
    internal static int BitsOf(double width)
    {
        long bits = BitConverter.DoubleToInt64Bits(width);
        int power = (int)(bits >> 52) - 1023;
        return bits << 12 == 0 && power is >= -StepBits and <= 60
            ? power + StepBits
            : throw FarfieldException.Invalid($"{width} is not a power of two from 2^-32 to 2^60");
    }

    /// <summary><paramref name="count"/> times 2^<paramref name="bits"/> steps.</summary>
    internal static Coordinate Shifted(long count, int bits) => bits switch
    {
        0 => new(count >> 63, (ulong)count),
        < 64 => new(count >> (64 - bits), (ulong)count << bits),
        _ => new(count << (bits - 64), 0),
    };

    /// <summary>The nearest multiple of 2^<paramref name="bits"/> steps.</summary>
    internal Coordinate Rounded(int bits)
    {
        Coordinate raised = bits == 0 ? this : this + Shifted(1, bits - 1);
        Coordinate mask = Shifted(-1, bits);
        return new(raised._high & mask._high, raised._low & mask._low);
    }

    /// <summary>From 0 to just under the width.</summary>
    internal Coordinate Wrapped(uint width)
    {
        BigInteger round = width * s_one;
        return FromSteps((Steps % round + round) % round);
    }

    private static Coordinate FromSteps(BigInteger steps) =>
        new((long)(steps >> 64), (ulong)(steps & ulong.MaxValue));

    private static BigInteger FloorDivide(BigInteger a, BigInteger b) =>
        BigInteger.DivRem(a, b, out BigInteger rest) - (rest.Sign < 0 ? 1 : 0);

    private static string Written(BigInteger units, int decimals)
    {
        string digits = BigInteger.Abs(units).ToString(CultureInfo.InvariantCulture);
        digits = digits.PadLeft(decimals + 1, '0');
        string text = digits.Insert(digits.Length - decimals, ".").TrimEnd('0').TrimEnd('.');
        return units.Sign < 0 ? "-" + text : text;
    }

    private Coordinate ShiftedDown(int bits) => bits switch
    {
        0 => this,
        < 64 => new(_high >> bits, (_low >> bits) | ((ulong)_high << (64 - bits))),
        _ => new(_high >> 63, (ulong)(_high >> (bits - 64))),
    };
}
