using System.Net;
using System.Net.Sockets;
using Google.Protobuf;

namespace Farfield.Tests;

public sealed class TransportTests
{
    [Theory]
    [InlineData("tcp")]
    [InlineData("tls")]
    [InlineData("http")]
    [InlineData("wss")]
    public void LargeMessagesGoBothWaysAndAViewIsResumed(string scheme)
    {
        using var server = new Server();
        string plain = scheme is "tcp" or "tls" ? server.Tcp : server.Http;
        using var proxy = new TlsProxy(plain);
        Client client = server.Connect(options =>
        {
            options.Server = $"{scheme}://{(scheme is "tls" or "wss" ? proxy.Address : plain)}";
            options.CertificateCheck = proxy.Check;
            options.Token = server.Token("Ada", "--role=admin");
            options.CreditBytes = 32 << 10;
        });
        Location home = Location.Of(client.Spawn());
        client.See(Round(home, 16));
        var note = new Property { Data = ByteString.CopyFrom(new byte[1000]) };
        var crate = new Create { Kind = "crate", Position = home.ToPosition() };
        crate.Properties.Add("note", note);
        client.Change([.. Enumerable.Repeat(new Edit { Create = crate }, 300)]);
        Assert.Equal(300, client.StarsInView().Values.Count(thing => thing.Kind == "crate"));

        Chunk[] held = [.. client.Chunks];
        server.Restart();
        client.Change(Rename(client.Welcome!.World.Spawn.Star, "Haven"));
        Until(() => client.ViewComplete, client);
        Assert.Contains(client.StarsInView().Values, star => star.Name == "Haven");
        Assert.Empty(held.Except(client.Chunks));
    }

    [Theory]
    [InlineData("tls")]
    [InlineData("https")]
    public void ACertificateThatNobodyVouchesForIsRefused(string scheme)
    {
        using var server = new Server();
        using var proxy = new TlsProxy(scheme == "tls" ? server.Tcp : server.Http);
        Client client = server.Connect(options => options.Server = $"{scheme}://{proxy.Address}");
        Assert.Contains("certificate", FirstEnd(client).Message);
        Assert.Null(client.Welcome);
    }

    [Theory]
    [InlineData(new byte[] { 3, 0xff, 0xff, 0xff }, "does not speak")]
    [InlineData(new byte[] { 0xff, 0xff, 0xff, 0x7f }, "a message of over")]
    [InlineData(new byte[] { 0x80, 0x80, 0x80, 0x80, 0x80 }, "a message of over")]
    public void WhatIsNotTheProtocolIsNamed(byte[] sent, string named)
    {
        using var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        using var client = new Client(
            new() { Server = $"{listener.LocalEndpoint}", Timeout = TimeSpan.FromMinutes(1) });
        client.Poll();
        using Socket socket = listener.AcceptSocket();
        socket.Send(sent);
        FarfieldException why = FirstEnd(client);
        Assert.Equal(ErrorCode.Malformed, why.Code);
        Assert.Contains(named, why.Message);
    }

    [Theory]
    [InlineData("localhost:7400", "tcp://localhost:7400/")]
    [InlineData("[::1]:7400", "tcp://[::1]:7400/")]
    [InlineData("http://localhost:7480", "ws://localhost:7480/v1/stream")]
    [InlineData("https://world.example/game/", "wss://world.example/game/v1/stream")]
    [InlineData("wss://world.example/v1/stream", "wss://world.example/v1/stream")]
    public void AnAddressSaysHowToConnect(string server, string expected) =>
        Assert.Equal(expected, Transport.AddressOf(server).AbsoluteUri);

    [Theory]
    [InlineData("")]
    [InlineData("localhost")]
    [InlineData("localhost:99999")]
    [InlineData("localhost:7480/v1/stream")]
    [InlineData("ftp://localhost:7400")]
    public void WhatIsNoAddressIsRefusedAtOnce(string server)
    {
        FarfieldException refusal = Refused(
            ErrorCode.InvalidArgument, () => _ = new Client(new() { Server = server }));
        Assert.Contains($"\"{server}\" is not a server's address", refusal.Message);
    }

    private static FarfieldException FirstEnd(Client client)
    {
        List<FarfieldException> ends = [];
        client.Events.Disconnected += ends.Add;
        Until(() => ends.Count > 0, client);
        return ends[0];
    }
}
