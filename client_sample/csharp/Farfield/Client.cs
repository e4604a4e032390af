using System.Diagnostics;
using Farfield.Generation;

namespace Farfield;

public enum ClientState
{
    /// <summary>Chunks stay, and requests wait.</summary>
    Connecting,
    Connected,

    /// <summary>For good.</summary>
    Closed,
}

/// <summary>
/// A game's connection to a Farfield server. It connects at the first <see cref="Poll"/>, and again
/// whenever it must. Use it from one thread at a time. It copies each message that it is given, and
/// every refusal, its own included, is a <see cref="FarfieldException"/>.
/// </summary>
public sealed partial class Client : IDisposable
{
    private readonly ClientOptions _options;
    private readonly Session _session;
    private bool _polling;

    public Client(ClientOptions options)
        : this(options, null, () => Stopwatch.GetTimestamp() * (1000.0 / Stopwatch.Frequency))
    {
    }

    internal Client(ClientOptions options, Func<bool, ILink>? openLink, Func<double> now)
    {
        _options = options.CheckedCopy();
        openLink ??= generates => new Link(OpenTransport, generates, now);
        _session = new(_options, Events, openLink, now);
        try
        {
            _session.GeneratorLibrary = _options.Generate ? Native.Load() : 0;
        }
        catch (FarfieldException cause)
        {
            Events.TellError(Expander.CannotGenerate(cause));
        }
    }

    public Events Events { get; } = new();

    public ClientState State => _session.State;

    /// <summary>The world and its limits, from the latest handshake.</summary>
    public Welcome? Welcome => _session.Welcome;

    /// <summary>Whether it makes its own chunks, so that only edits travel.</summary>
    public bool Generates => _session.GeneratorLibrary > 0 && Welcome is { Generates: true };

    public long BytesReceived => _session.BytesReceived;

    /// <summary>The server's time in milliseconds since 1970; 0 before a handshake.</summary>
    public double NowMs => _session.ServerMs;

    /// <summary>The world's time, by that clock.</summary>
    public double Days => (Welcome?.World.Clock).DaysAt(NowMs);

    /// <summary>Set it to renew the connection. Welcome.Access follows it.</summary>
    public string Token
    {
        get => _session.Tokens.Current;
        set => _session.Tokens.Set(value);
    }

    /// <summary>
    /// Call it every frame. It takes in what has arrived, runs the handlers, completes tasks and
    /// sends what is due, and never waits. An exception from a handler comes out of it, and the
    /// next poll goes on from there.
    /// </summary>
    public void Poll()
    {
        if (_polling)
        {
            throw new InvalidOperationException(
                "Poll or Wait was called from a handler, after an await, or from a second thread");
        }
        _polling = true;
        try
        {
            _session.Cancel();
            Events.Run();
            for (long taken = 0; taken < _options.PollBytes && _session.Receive() is { } bytes;)
            {
                taken += bytes;
                Events.Run();
            }
            _session.Tick();
            Events.Run();
        }
        finally
        {
            _polling = false;
        }
    }

    /// <summary>For a tool with no game loop: polls until a task is done.</summary>
    public void Wait(Task task)
    {
        for (Poll(); !task.IsCompleted; Poll())
        {
            Thread.Sleep(1);
        }
        task.GetAwaiter().GetResult();
    }

    public T Wait<T>(Task<T> task)
    {
        Wait((Task)task);
        return task.Result;
    }

    /// <summary>
    /// Gives a last withdrawal up to a quarter of a second to leave, cancels a Follow, and fails
    /// what else is pending. An edit that was sent may still be applied.
    /// </summary>
    public void Dispose()
    {
        _session.Close(new(ErrorCode.Protocol, "the client is closed"));
        if (!_polling)
        {
            Poll();
        }
    }

    private ITransport OpenTransport() => _options.OpenTransport?.Invoke()
        ?? Transport.To(_options.Server, _options.CertificateCheck);
}
