using System.Net.Security;
using System.Net.Sockets;

namespace Farfield;

/// <summary>TCP, with TLS or without.</summary>
internal sealed class TcpTransport(Uri address, RemoteCertificateValidationCallback? check)
    : ITransport
{
    private readonly TcpClient _socket = new();
    private Stream _stream = Stream.Null;
    private byte[] _buffer = new byte[64 << 10];

    // A part of the buffer.
    private ReadOnlyMemory<byte> _unread;

    public async Task ConnectAsync(CancellationToken cancellation)
    {
        // .NET Standard cannot cancel this but by disposing.
#pragma warning disable CA2016
        await _socket.ConnectAsync(address.IdnHost, address.Port).ConfigureAwait(false);
#pragma warning restore CA2016
        _socket.NoDelay = true;
        _stream = _socket.GetStream();
        if (address.Scheme == "tls")
        {
            var secure = new SslStream(_stream, leaveInnerStreamOpen: false, check);
            _stream = secure;
            var options = new SslClientAuthenticationOptions { TargetHost = address.IdnHost };
            await secure.AuthenticateAsClientAsync(options, cancellation).ConfigureAwait(false);
        }
    }

    public async Task SendAsync(IReadOnlyList<byte[]> messages, CancellationToken cancellation)
    {
        using var joined = new MemoryStream();
        foreach (byte[] message in messages)
        {
            Framing.Write(message, joined);
        }
        Memory<byte> bytes = joined.GetBuffer().AsMemory(0, (int)joined.Length);
        await _stream.WriteAsync(bytes, cancellation).ConfigureAwait(false);
    }

    public async ValueTask<ReadOnlyMemory<byte>> ReceiveAsync(CancellationToken cancellation)
    {
        ReadOnlyMemory<byte> message;
        while (!Framing.TryTake(ref _unread, out message))
        {
            int kept = _unread.Length;
            _buffer = kept == _buffer.Length ? new byte[2 * kept] : _buffer;
            _unread.CopyTo(_buffer);
            Memory<byte> room = _buffer.AsMemory(kept);
            int read = await _stream.ReadAsync(room, cancellation).ConfigureAwait(false);
            _unread = read > 0
                ? _buffer.AsMemory(0, kept + read)
                : throw new EndOfStreamException("the server hung up");
        }
        return message;
    }

    public void Dispose()
    {
        _socket.Dispose();
        _stream.Dispose();
    }
}
