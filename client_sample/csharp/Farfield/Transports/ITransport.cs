namespace Farfield;

/// <summary>
/// One connection that carries whole messages. It is used from the thread pool, by one sender and
/// one receiver at once. Any exception ends it, and disposing of it ends any call.
/// </summary>
public interface ITransport : IDisposable
{
    Task ConnectAsync(CancellationToken cancellation);

    Task SendAsync(IReadOnlyList<byte[]> messages, CancellationToken cancellation);

    /// <summary>
    /// The next message, which is good until the next call. It throws at the end.
    /// </summary>
    ValueTask<ReadOnlyMemory<byte>> ReceiveAsync(CancellationToken cancellation);
}
