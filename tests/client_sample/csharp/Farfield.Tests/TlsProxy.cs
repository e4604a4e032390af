using System.Net;
using System.Net.Security;
using System.Net.Sockets;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;

namespace Farfield.Tests;

/// <summary>Ends TLS in front of one of a server's ports, with a certificate of its own.</summary>
internal sealed class TlsProxy : IDisposable
{
    private readonly TcpListener _listener = new(IPAddress.Loopback, 0);
    private readonly X509Certificate2 _certificate;

    public TlsProxy(string behind)
    {
        using var key = ECDsa.Create(ECCurve.NamedCurves.nistP256);
        _certificate = new CertificateRequest("CN=127.0.0.1", key, HashAlgorithmName.SHA256)
            .CreateSelfSigned(DateTimeOffset.Now.AddDays(-1), DateTimeOffset.Now.AddDays(1));
        _listener.Start();
        _ = Task.Run(async () =>
        {
            while (true)
            {
                _ = RelayAsync(await _listener.AcceptTcpClientAsync(), IPEndPoint.Parse(behind));
            }
        });
    }

    public string Address => $"{_listener.LocalEndpoint}";

    /// <summary>Trusts this proxy alone.</summary>
    public RemoteCertificateValidationCallback Check =>
        (_, shown, _, _) => shown?.GetCertHashString() == _certificate.GetCertHashString();

    public void Dispose()
    {
        _listener.Dispose();
        _certificate.Dispose();
    }

    private async Task RelayAsync(TcpClient client, IPEndPoint behind)
    {
        using var outer = new SslStream(client.GetStream());
        using var server = new TcpClient();
        await outer.AuthenticateAsServerAsync(_certificate);
        await server.ConnectAsync(behind);
        NetworkStream inner = server.GetStream();
        await Task.WhenAny(outer.CopyToAsync(inner), inner.CopyToAsync(outer));
    }
}
