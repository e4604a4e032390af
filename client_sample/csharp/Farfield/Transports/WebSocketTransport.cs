using System.Net.Security;
using System.Net.WebSockets;

namespace Farfield;

/// <summary>A WebSocket, with TLS or without.</summary>
internal sealed class WebSocketTransport(Uri address, RemoteCertificateValidationCallback? check)
    : ITransport
{
    private readonly ClientWebSocket _socket = new();
    private byte[] _buffer = new byte[64 << 10];

    public Task ConnectAsync(CancellationToken cancellation)
    {
        // The protocol has pings of its own.
        _socket.Options.KeepAliveInterval = TimeSpan.Zero;
        if (check is not null)
        {
            _socket.Options.RemoteCertificateValidationCallback = check;
        }
        return _socket.ConnectAsync(address, cancellation);
    }

    public async Task SendAsync(IReadOnlyList<byte[]> messages, CancellationToken cancellation)
    {
        foreach (ArraySegment<byte> message in messages)
        {
            await _socket
                .SendAsync(message, WebSocketMessageType.Binary, endOfMessage: true, cancellation)
                .ConfigureAwait(false);
        }
    }

    public async ValueTask<ReadOnlyMemory<byte>> ReceiveAsync(CancellationToken cancellation)
    {
        for (int length = 0; length <= Transport.MostMessageBytes;)
        {
            if (length == _buffer.Length)
            {
                Array.Resize(ref _buffer, 2 * length);
            }
            var room = new ArraySegment<byte>(_buffer, length, _buffer.Length - length);
            var part = await _socket.ReceiveAsync(room, cancellation).ConfigureAwait(false);
            if (part.MessageType == WebSocketMessageType.Close)
            {
                throw new EndOfStreamException("the server hung up");
            }
            length += part.Count;
            if (part.EndOfMessage)
            {
                return _buffer.AsMemory(0, length);
            }
        }
        throw Transport.TooLarge();
    }

    public void Dispose() => _socket.Dispose();
}
