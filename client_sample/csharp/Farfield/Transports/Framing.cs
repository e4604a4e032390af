namespace Farfield;

/// <summary>Messages that each follow their length, as a varint.</summary>
internal static class Framing
{
    private const int MostPrefixBytes = 4;

    /// <summary>
    /// Takes the first message off the bytes, unless they have only a part of it.
    /// </summary>
    public static bool TryTake(ref ReadOnlyMemory<byte> bytes, out ReadOnlyMemory<byte> message)
    {
        message = default;
        ReadOnlySpan<byte> span = bytes.Span;
        for (int read = 0, length = 0; read < span.Length;)
        {
            length |= (span[read] & 0x7f) << (7 * read);
            bool last = span[read++] < 0x80;
            if (length > Transport.MostMessageBytes || (!last && read == MostPrefixBytes))
            {
                throw Transport.TooLarge();
            }
            if (last)
            {
                if (span.Length - read < length)
                {
                    return false;
                }
                message = bytes.Slice(read, length);
                bytes = bytes[(read + length)..];
                return true;
            }
        }
        return false;
    }

    public static void Write(byte[] message, Stream to)
    {
        int length = message.Length;
        for (; length >= 0x80; length >>= 7)
        {
            to.WriteByte((byte)(length | 0x80));
        }
        to.WriteByte((byte)length);
        to.Write(message);
    }
}
