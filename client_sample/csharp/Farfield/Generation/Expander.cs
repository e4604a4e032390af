namespace Farfield.Generation;

/// <summary>Makes the messages that one connection's Generates stand for.</summary>
internal sealed class Expander : IDisposable
{
    private readonly Native.Handle _stream;

    public Expander()
    {
        Native.Check(Native.ff_stream_open(out IntPtr stream));
        _stream = new(stream, Native.ff_stream_free);
    }

    /// <summary>What the game is told.</summary>
    public static FarfieldException CannotGenerate(FarfieldException cause) => new(
        ErrorCode.Unsupported,
        $"the world is streamed, since it cannot be generated here: {cause.Message}",
        cause);

    /// <summary>Each follows its length.</summary>
    public unsafe byte[] Expand(byte[] generate)
    {
        Native.Check(Native.ff_stream_expand(
            _stream, generate, (nuint)generate.Length, out byte* messages, out nuint size));
        return new ReadOnlySpan<byte>(messages, checked((int)size)).ToArray();
    }

    public void Dispose() => _stream.Dispose();
}
