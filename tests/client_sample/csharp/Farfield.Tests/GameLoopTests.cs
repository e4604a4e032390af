using System.Numerics;

namespace Farfield.Tests;

public sealed class GameLoopTests : IDisposable
{
    private readonly Server _server = new();

    public void Dispose() => _server.Dispose();

    [Fact]
    public void HandlersAndAwaitsRunInsideAPollOnItsThread()
    {
        // As in a game with a loop of its own.
        SynchronizationContext.SetSynchronizationContext(null);
        Client client = _server.Connect();
        HashSet<int> threads = [];
        client.Events.Chunk += _ => threads.Add(Environment.CurrentManagedThreadId);
        async Task<Exception> Script()
        {
            Spawn spawn = (await client.ReadyAsync()).World.Spawn;
            client.SetView(Round(Location.Of(spawn)));
            await client.EditAsync(Rename(spawn.Star, "Haven"));
            threads.Add(Environment.CurrentManagedThreadId);
            return Record.Exception(client.Poll);
        }
        Assert.IsType<InvalidOperationException>(client.Await(Script()));
        Until(() => client.ViewComplete, client);
        Assert.Equal([Environment.CurrentManagedThreadId], threads);
    }

    [Fact]
    public void AHandlerThatThrowsLosesNoEvent()
    {
        Client client = _server.Connect(options => options.PollBytes = 1);
        var (told, thrown) = (0, 0);
        client.Events.Chunk += _ => throw new InvalidDataException($"{++told}");
        client.SetView(Round(Location.Of(client.Spawn())));
        Until(() =>
        {
            thrown += Record.Exception(client.Poll) is InvalidDataException ? 1 : 0;
            return client.ViewComplete;
        });
        Assert.True(told > 8);
        Assert.Equal((told, told), (client.Chunks.Count, thrown));
    }

    [Fact]
    public void ACancelledQueryEndsAndLeavesTheClientUsable()
    {
        Client client = _server.Connect(options => options.CreditBytes = 4096);
        Position home = Location.Of(client.Spawn()).ToPosition();
        using var stop = new CancellationTokenSource();
        int pages = 0;
        Task task = client.RequestPagesAsync(
            new() { Stars = new() { Centre = home, RadiusLy = 500 } },
            _ =>
            {
                ++pages;
                stop.Cancel();
            },
            stop.Token);
        Until(() => task.IsCompleted, client);
        Assert.True(task.IsCanceled);
        Assert.Equal(10, client.Await(client.NearestAsync(new() { Position = home })).Count);
        Assert.Equal(1, pages);
        Assert.Throws<TaskCanceledException>(() => client.Wait(client.ReadyAsync(stop.Token)));
    }

    [Fact]
    public void DisposingEndsEveryTaskWithNoMorePolls()
    {
        Client client = _server.Connect();
        Task[] tasks = [client.ReadyAsync(), client.FollowAsync(new(), _ => { })];
        client.Dispose();
        Assert.Equal(
            [TaskStatus.Faulted, TaskStatus.Canceled, TaskStatus.Faulted],
            tasks.Append(client.ReadyAsync()).Select(task => task.Status));
        Assert.Equal(ClientState.Closed, client.State);
    }

    [Fact]
    public void BadOptionsAndRequestsAreNamed()
    {
        FarfieldException refusal = Refused(
            ErrorCode.InvalidArgument, () => _server.Connect(options => options.PollBytes = 0));
        Assert.Contains("PollBytes", refusal.Message);
        Client client = _server.Connect();
        Refused(ErrorCode.InvalidArgument, () => client.RequestAsync(new() { View = new() }));
        Refused(ErrorCode.NotFound, () => client.Await(client.FindAsync(new() { Id = "o-none" })));
    }

    [Fact]
    public void PlacingEveryStarAllocatesNothing()
    {
        Client client = _server.Connect();
        Location home = Location.Of(client.Spawn());
        client.See(Round(home, 32));
        var origin = new FloatingOrigin(Axes.Godot);
        origin.Follow(home);
        Chunk[] chunks = [.. client.Chunks];
        var positions = new Vector3[chunks.Max(chunk => chunk.Stars.Length)];
        int PlaceAll()
        {
            int count = 0;
            foreach (Chunk chunk in chunks)
            {
                count += origin.ToEngine(chunk, positions).Length;
            }
            return count;
        }
        Assert.True(PlaceAll() > 1000);
        long before = GC.GetAllocatedBytesForCurrentThread();
        PlaceAll();
        Assert.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
    }

    [Fact]
    public void ATokenSourceIsAskedAgainAfterItFailsAndAfterARefusal()
    {
        Queue<string> tokens = new(["", "nonsense", _server.Token("Ada")]);
        Client client = _server.Connect(options => options.TokenSource = () =>
            tokens.Dequeue() is { Length: > 0 } token
                ? Task.FromResult(token)
                : throw new IOException("the backend is down"));
        List<string> errors = [];
        client.Events.Error += why => errors.Add(why.Message);
        Assert.Equal("Ada", client.Await(client.ReadyAsync()).Access.Player);
        Assert.Equal(["no token could be had: the backend is down"], errors);
    }

    [Fact]
    public void AFollowGivesEachEditOnceAcrossARestart()
    {
        Client client = _server.Connect();
        List<string> names = [];
        _ = client.FollowAsync(new(), all => names.AddRange(all.Select(it => it.Edit.Rename.Name)));
        client.Change(Rename(client.Spawn().Star, "One"));
        _server.Restart();
        client.Change(Rename(client.Spawn().Star, "Two"));
        Until(() => names.Contains("Two"), client);
        Assert.Equal(["One", "Two"], names);
    }
}
