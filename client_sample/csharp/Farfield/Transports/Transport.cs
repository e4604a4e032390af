using System.Net.Security;

namespace Farfield;

/// <summary>The transports that the library has.</summary>
public static class Transport
{
    /// <summary>The largest message that a server sends.</summary>
    internal const int MostMessageBytes = 16 << 20;

    /// <summary>
    /// One that has yet to connect. The arguments are as in <see cref="ClientOptions"/>.
    /// </summary>
    public static ITransport To(
        string server, RemoteCertificateValidationCallback? certificateCheck = null)
    {
        Uri address = AddressOf(server);
        return address.Scheme is "tcp" or "tls"
            ? new TcpTransport(address, certificateCheck)
            : new WebSocketTransport(address, certificateCheck);
    }

    internal static Uri AddressOf(string server)
    {
        string text = server.Contains("://", StringComparison.Ordinal) ? server : $"tcp://{server}";
        return (Uri.TryCreate(text, UriKind.Absolute, out Uri? uri) ? uri : null) switch
        {
            { Scheme: "tcp" or "tls", Port: > 0, PathAndQuery: "/" or "" } socket => socket,
            { Scheme: "http" or "ws" } plain => StreamAt(plain, "ws"),
            { Scheme: "https" or "wss" } secure => StreamAt(secure, "wss"),
            _ => throw FarfieldException.Invalid(
                $"\"{server}\" is not a server's address, such as localhost:7400, "
                + "tls://world.example:7443 or https://world.example"),
        };
    }

    internal static FarfieldException TooLarge() => FarfieldException.Malformed(
        $"the server sent a message of over {MostMessageBytes} bytes");

    private static Uri StreamAt(Uri server, string scheme)
    {
        const string Route = "/v1/stream";
        string path = server.AbsolutePath.TrimEnd('/');
        path += path.EndsWith(Route, StringComparison.Ordinal) ? "" : Route;
        return new UriBuilder(server) { Scheme = scheme, Path = path }.Uri;
    }
}
