using Google.Protobuf;

namespace Farfield;

/// <summary>Turns <c>StarColumns.Packed</c> into the columns that it stands for.</summary>
internal ref struct StarUnpacker
{
    private const int MostCodeBits = 31;

    private readonly ReadOnlySpan<byte> _bytes;
    private readonly int _rows;
    private int _next;
    private ulong _waiting;
    private int _waitingBits;

    private StarUnpacker(StarColumns stars)
    {
        _bytes = stars.Packed.Span;
        _rows = (int)stars.PackedRows;
    }

    private enum Coding { Plain, Coded, Rises, Changes }

    /// <summary>Does nothing to columns that are plain already.</summary>
    public static void Unpack(StarColumns? stars)
    {
        if (stars is null || stars.PackedRows == 0)
        {
            return;
        }
        if (stars.PackedRows > 2L * stars.Packed.Length)
        {
            throw Unsound();
        }
        var bits = new StarUnpacker(stars);
        bits.Fill(stars.X, Coding.Plain);
        bits.Fill(stars.Y, Coding.Plain);
        bits.Fill(stars.Z, Coding.Plain);
        bits.Fill(stars.SpectralType, Coding.Changes);
        bits.Fill(stars.TemperatureK, Coding.Rises);
        bits.Fill(stars.LuminosityStep, Coding.Changes);
        bits.Fill(stars.Traits, Coding.Coded);
        stars.PackedRows = 0;
        stars.Packed = ByteString.Empty;
    }

    private static FarfieldException Unsound() =>
        FarfieldException.Malformed("a chunk's packed stars are not sound");

    private void Fill(RepeatedField<uint> column, Coding coding)
    {
        int order = (int)Take(5);
        column.Clear();
        column.Capacity = _rows;
        for (int row = 0; row < _rows; row++)
        {
            uint zeros = 0;
            while (coding != Coding.Plain && Take(1) == 0)
            {
                zeros++;
            }
            column.Add(zeros);
        }
        uint last = 0;
        for (int row = 0; row < _rows; row++)
        {
            int extra = (int)column[row];
            uint value = Take(extra + order) + (((1u << extra) - 1) << order);
            if (coding == Coding.Changes)
            {
                value = (value >> 1) ^ unchecked(0u - (value & 1));
            }
            column[row] = coding >= Coding.Rises ? last = unchecked(last + value) : value;
        }
    }

    private uint Take(int count)
    {
        for (; _waitingBits < count; _waitingBits += 8)
        {
            if (count > MostCodeBits || _next == _bytes.Length)
            {
                throw Unsound();
            }
            _waiting |= (ulong)_bytes[_next++] << _waitingBits;
        }
        uint bits = (uint)(_waiting & ((1ul << count) - 1));
        _waiting >>= count;
        _waitingBits -= count;
        return bits;
    }
}
