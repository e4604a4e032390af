using System.Net.Security;

namespace Farfield;

/// <summary>What a game may say about its connection. A client keeps a copy.</summary>
public sealed class ClientOptions
{
    /// <summary>
    /// HOST:PORT for TCP, tls://HOST:PORT, or for a WebSocket the server's HTTP address, which
    /// starts with http, https, ws or wss.
    /// </summary>
    public string Server { get; set; } = "127.0.0.1:7400";

    /// <summary>The author of its edits, unless it has a token, which names its own.</summary>
    public string Player { get; set; } = "";

    /// <summary>A JWT. With no source of others, its refusal or expiry closes the client.</summary>
    public string Token { get; set; } = "";

    /// <summary>
    /// Called from Poll: at first if there is no <see cref="Token"/>, three quarters through each
    /// token's time, and when one is refused.
    /// </summary>
    public Func<Task<string>>? TokenSource { get; set; }

    /// <summary>
    /// Generate chunks here, where the server allows it, so that only edits travel. It needs the
    /// native library farfield-generate.
    /// </summary>
    public bool Generate { get; set; }

    /// <summary>How far the server may send ahead of what has been polled.</summary>
    public long CreditBytes { get; set; } = 4 << 20;

    /// <summary>Once a poll has handled this much, it leaves the rest for the next.</summary>
    public int PollBytes { get; set; } = 256 << 10;

    /// <summary>Requests and edits that await their answers. One more fails with Busy.</summary>
    public int MaxPending { get; set; } = 1024;

    /// <summary>How long the server may take to greet the client, or to answer a ping.</summary>
    public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(5);

    /// <summary>How often the latest of each published entity is sent.</summary>
    public double PublishesPerSecond { get; set; } = 10;

    /// <summary>Judges the server's certificate, in place of the system's own check.</summary>
    public RemoteCertificateValidationCallback? CertificateCheck { get; set; }

    /// <summary>
    /// Makes each connection, in place of <see cref="Server"/>. It is called on the thread pool.
    /// </summary>
    public Func<ITransport>? OpenTransport { get; set; }

    internal ClientOptions CheckedCopy()
    {
        static void Positive(double value, string name)
        {
            if (!(value > 0))
            {
                throw FarfieldException.Invalid($"{name} must be above 0, and is {value}");
            }
        }
        Positive(CreditBytes, nameof(CreditBytes));
        Positive(PollBytes, nameof(PollBytes));
        Positive(MaxPending, nameof(MaxPending));
        Positive(Timeout.TotalSeconds, nameof(Timeout));
        Positive(PublishesPerSecond, nameof(PublishesPerSecond));
        // An engine's settings give null for text that was left empty.
        var copy = (ClientOptions)MemberwiseClone();
        (copy.Server, copy.Player, copy.Token) = (Server ?? "", Player ?? "", Token ?? "");
        Transport.AddressOf(copy.Server);
        return copy;
    }
}
