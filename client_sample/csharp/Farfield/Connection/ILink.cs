namespace Farfield;

/// <summary>A message, or else the end of the link.</summary>
/// <param name="Message">The server's, or one that a Generate stood for.</param>
/// <param name="WireBytes">Its length, or 0 if it was made here.</param>
/// <param name="TimeMs">When it came, which may be a frame before the game polls.</param>
internal sealed record Arrival(ServerMessage? Message, int WireBytes, double TimeMs)
{
    public FarfieldException? End { get; init; }

    /// <summary>It ended since the generators would make another world.</summary>
    public bool CannotGenerate { get; init; }

    /// <summary>Its length, wherever it was made.</summary>
    public int Bytes { get; init; } = WireBytes;
}

/// <summary>One connection, as messages. No call waits for the network.</summary>
internal interface ILink
{
    /// <summary>It may be called before the connection has opened.</summary>
    void Send(ClientMessage message);

    /// <summary>Lets go together all that was given to <see cref="Send"/>.</summary>
    void Flush();

    Arrival? Receive();

    /// <summary>To linger is to wait a moment, for the last messages to leave.</summary>
    void Close(bool linger);
}
