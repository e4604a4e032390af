using Google.Protobuf;

namespace Farfield.Tests;

/// <summary>A client that generates for itself, beside one that has all streamed.</summary>
public sealed class OnlyEditsTests
{
    private const string Allowed = "--client-generation";

    [Fact]
    public void BothHoldTheSameThroughMovesEditsAndARestart()
    {
        using var server = new Server([Allowed, .. Server.Opera]);
        Client streamed = server.Connect();
        Client local = server.Connect(
            options => (options.Generate, options.CreditBytes) = (true, 65536));
        local.Events.Error += why => Assert.Fail(why.Message);
        HashSet<ChunkKey> told = [];
        local.Events.Chunk += chunk => told.Add(chunk.Key);
        local.Events.Dropped += chunk => Assert.True(told.Remove(chunk.Key));
        Location ship = Location.Of(streamed.Spawn());
        var random = new Random(21);
        for (int step = 0; step < 16; ++step)
        {
            ship += new Vec3(random.Next(-90, 90), random.Next(-90, 90), random.Next(-20, 20));
            View view = Round(ship, 12);
            view.ScanLy = step % 3 == 0 ? 4 : 0;
            view.Surface = step % 4 < 2 ? Landed(random.Next(-99, 99), 40).Surface : null;
            SeeTogether(view, streamed, local);
            if (step == 9)
            {
                server.Restart();
            }
            streamed.Change(AnyEdit(streamed, ship, random));
            // Its own edit is answered after it has been told of the other's.
            local.Change(AnyEdit(local, ship + new Vec3(1, 0, 0), random, kinds: 1));
            streamed.Change(Rename(streamed.Welcome!.World.Spawn.Star, "Haven"));
            Until(() => Revisions(streamed).SetEquals(Revisions(local)), streamed, local);
            SeeTogether(view, streamed, local);
            AssertSame(streamed, local);
            Assert.True(told.SetEquals(local.Chunks.Select(chunk => chunk.Key)));
        }
        Assert.Equal((true, false), (local.Generates, streamed.Generates));
        Assert.InRange(local.BytesReceived, 1, streamed.BytesReceived / 20);
    }

    [Fact]
    public void AServerThatKeepsItsSeedStreams()
    {
        using var server = new Server();
        Client client = server.Connect(options => options.Generate = true);
        client.See(Round(Location.Of(client.Spawn())));
        Assert.False(client.Generates);
        Assert.NotEmpty(client.StarsInView());
    }

    [Fact]
    public void AWorldThatCannotBeGeneratedIsStreamedAndTheGameIsToldOnce()
    {
        using var server = new Server(Allowed);
        Client streamed = server.Connect();
        Client local = server.Connect(options =>
        {
            options.Generate = true;
            options.OpenTransport = () => new SpoiltRecipes(Transport.To(server.Tcp));
        });
        List<FarfieldException> errors = [];
        local.Events.Error += errors.Add;
        SeeTogether(Round(Location.Of(streamed.Spawn())), streamed, local);
        AssertSame(streamed, local);
        server.Restart();
        local.Change(Rename(local.Spawn().Star, "Haven"));
        Assert.False(local.Generates);
        Assert.Contains("cannot be generated here", Assert.Single(errors).Message);
    }

    private static void SeeTogether(View view, params Client[] clients)
    {
        Array.ForEach(clients, client => client.SetView(view));
        Until(() => clients.All(client => client.ViewComplete), clients);
    }

    private static Edit AnyEdit(Client client, Location ship, Random random, int kinds = 4)
    {
        string Star()
        {
            var query = new NearestQuery { Position = ship.ToPosition() };
            return client.Await(client.NearestAsync(query))[random.Next(10)].Id;
        }
        var road = new SetTiles { X = random.Next(-99, 99), Y = 40, Width = 70, Cover = "road" };
        return random.Next(kinds) switch
        {
            0 => new() { Create = new() { Kind = "buoy", Position = ship.ToPosition() } },
            1 => Rename(Star(), $"Star {random.Next()}"),
            2 => new() { Target = Star(), Destroy = new() },
            _ => new() { Target = client.Spawn().Planet, SetTiles = road },
        };
    }

    private static HashSet<(ChunkKey, ulong)> Revisions(Client client) =>
        [.. client.Chunks.Select(chunk => (chunk.Key, chunk.Revision))];

    private static void AssertSame(Client streamed, Client local)
    {
        var twins = local.Chunks.ToDictionary(chunk => chunk.Key);
        Assert.Equal(streamed.Chunks.Count, twins.Count);
        Assert.Contains(streamed.Chunks, chunk => chunk.Stars.Length > 0);
        foreach (Chunk chunk in streamed.Chunks)
        {
            Chunk twin = twins[chunk.Key];
            Assert.True(chunk.Parts.SequenceEqual(twin.Parts), $"{chunk.Key} has other content");
            Assert.Equal(chunk.Edited, twin.Edited);
            Assert.Equal(chunk.EditedTiles, twin.EditedTiles);
        }
    }

    /// <summary>As if a newer server had written them.</summary>
    private sealed class SpoiltRecipes(ITransport real) : ITransport
    {
        public Task ConnectAsync(CancellationToken cancellation) => real.ConnectAsync(cancellation);

        public Task SendAsync(IReadOnlyList<byte[]> messages, CancellationToken cancellation) =>
            real.SendAsync(messages, cancellation);

        public async ValueTask<ReadOnlyMemory<byte>> ReceiveAsync(CancellationToken cancellation)
        {
            ReadOnlyMemory<byte> bytes = await real.ReceiveAsync(cancellation);
            var message = ServerMessage.Parser.ParseFrom(bytes.Span);
            if (message.Generate is { World.IsEmpty: false })
            {
                message.Generate.World = ByteString.CopyFromUtf8("no recipe");
            }
            return message.ToByteArray();
        }

        public void Dispose() => real.Dispose();
    }
}
