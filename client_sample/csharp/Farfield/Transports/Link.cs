using System.Collections.Concurrent;
using System.Diagnostics.CodeAnalysis;
using Farfield.Generation;
using Google.Protobuf;

namespace Farfield;

/// <summary>
/// Runs a transport on the thread pool. Messages are decoded there, and chunks generated, so that
/// the game's thread only files them.
/// </summary>
[SuppressMessage("Design", "CA1001", Justification = "Neither has a timer or a wait handle.")]
internal sealed class Link : ILink
{
    // Credit bounds most of what comes. This bounds the rest, for a game that has stopped polling.
    private const long MostQueuedBytes = 32 << 20;
    private const int FullWaitMs = 20;
    private const int LingerMs = 250;

    private readonly ConcurrentQueue<Arrival> _arrivals = new();
    private readonly ConcurrentQueue<List<byte[]>> _batches = new();

    // One for each batch, and one more for the end.
    private readonly SemaphoreSlim _flushes = new(0);
    private readonly CancellationTokenSource _stop = new();
    private readonly TaskCompletionSource<bool> _allSent = new();
    private readonly Func<double> _now;
    private List<byte[]> _unflushed = [];
    private long _queuedBytes;

    public Link(Func<ITransport> open, bool generates, Func<double> now)
    {
        _now = now;
        _ = Task.Run(() => RunAsync(open, generates));
    }

    public void Send(ClientMessage message) => _unflushed.Add(message.ToByteArray());

    public void Flush()
    {
        if (_unflushed.Count > 0)
        {
            _batches.Enqueue(_unflushed);
            _unflushed = [];
            _flushes.Release();
        }
    }

    public Arrival? Receive()
    {
        if (_arrivals.TryDequeue(out Arrival? arrival))
        {
            Interlocked.Add(ref _queuedBytes, -arrival.Bytes);
        }
        return arrival;
    }

    public void Close(bool linger)
    {
        if (linger)
        {
            _flushes.Release();
            _allSent.Task.Wait(LingerMs);
        }
        _stop.Cancel();
    }

    private static ServerMessage Decode(ReadOnlyMemory<byte> bytes)
    {
        try
        {
            return ServerMessage.Parser.ParseFrom(bytes.Span);
        }
        catch (InvalidProtocolBufferException cause)
        {
            const string Why = "the server does not speak the Farfield protocol";
            throw new FarfieldException(ErrorCode.Malformed, Why, cause);
        }
    }

    private async Task RunAsync(Func<ITransport> open, bool generates)
    {
        try
        {
            ITransport transport = open();
            // The session closes every link, also one that has ended by itself.
            _stop.Token.Register(transport.Dispose);
            await transport.ConnectAsync(_stop.Token).ConfigureAwait(false);
            _ = WriteAsync(transport);
            using Expander? expander = generates ? new() : null;
            await ReadAsync(transport, expander).ConfigureAwait(false);
        }
        catch (Exception cause)
        {
            var why = cause as FarfieldException
                ?? new(ErrorCode.Timeout, cause.GetBaseException().Message, cause);
            Add(new(null, 0, _now()) { End = why });
        }
    }

    private async Task WriteAsync(ITransport transport)
    {
        try
        {
            await _flushes.WaitAsync(_stop.Token).ConfigureAwait(false);
            while (_batches.TryDequeue(out List<byte[]>? batch))
            {
                await transport.SendAsync(batch, _stop.Token).ConfigureAwait(false);
                await _flushes.WaitAsync(_stop.Token).ConfigureAwait(false);
            }
        }
        catch (Exception)
        {
            // The reader tells of the end, after any refusal that the server sent before it.
        }
        _allSent.SetResult(true);
    }

    private async Task ReadAsync(ITransport transport, Expander? expander)
    {
        while (!_stop.IsCancellationRequested)
        {
            while (Interlocked.Read(ref _queuedBytes) > MostQueuedBytes)
            {
                await Task.Delay(FullWaitMs, _stop.Token).ConfigureAwait(false);
            }
            var bytes = await transport.ReceiveAsync(_stop.Token).ConfigureAwait(false);
            var arrival = new Arrival(Decode(bytes), bytes.Length, _now());
            if (arrival.Message?.Generate is { } generate && !TryExpand(generate, expander))
            {
                return;
            }
            Add(arrival);
        }
    }

    private bool TryExpand(Generate generate, Expander? expander)
    {
        if (expander is null)
        {
            throw new FarfieldException(ErrorCode.Protocol, "the server sent a Generate unasked");
        }
        try
        {
            ReadOnlyMemory<byte> rest = expander.Expand(generate.ToByteArray());
            while (Framing.TryTake(ref rest, out ReadOnlyMemory<byte> bytes))
            {
                Add(new(Decode(bytes), 0, _now()) { Bytes = bytes.Length });
            }
            return true;
        }
        catch (FarfieldException cause)
        {
            FarfieldException why = Expander.CannotGenerate(cause);
            Add(new(null, 0, _now()) { End = why, CannotGenerate = true });
            return false;
        }
    }

    private void Add(Arrival arrival)
    {
        Interlocked.Add(ref _queuedBytes, arrival.Bytes);
        _arrivals.Enqueue(arrival);
    }
}
