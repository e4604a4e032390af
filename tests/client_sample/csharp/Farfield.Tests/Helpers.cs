using System.Diagnostics;
using System.Reflection;

namespace Farfield.Tests;

internal static class Helpers
{
    // Only a failing test ever waits this long.
    private static readonly TimeSpan s_patience = TimeSpan.FromSeconds(90);

    public static string SourceFile(string path) => Path.Join(
        typeof(Helpers).Assembly.GetCustomAttributes<AssemblyMetadataAttribute>()
            .Single(it => it.Key == "Source").Value,
        path);

    /// <summary>Polls them all until the condition is true.</summary>
    public static void Until(Func<bool> condition, params Client[] clients)
    {
        for (var watch = Stopwatch.StartNew(); !condition(); Thread.Sleep(2))
        {
            Assert.True(watch.Elapsed < s_patience, "The condition never came true.");
            Array.ForEach(clients, client => client.Poll());
        }
    }

    public static T Await<T>(this Client client, Task<T> task)
    {
        Until(() => task.IsCompleted, client);
        return client.Wait(task);
    }

    public static void See(this Client client, View view)
    {
        client.SetView(view);
        Until(() => client.ViewComplete, client);
    }

    public static EditAck Change(this Client client, params Edit[] edits) =>
        client.Await(client.EditAsync(new EditBatch { Edits = { edits } }));

    public static Spawn Spawn(this Client client) => client.Await(client.ReadyAsync()).World.Spawn;

    /// <summary>All that the spans of stars hold, described, by id.</summary>
    public static Dictionary<string, WorldObject> StarsInView(this Client client) => client.Chunks
        .SelectMany(chunk => Enumerable.Range(0, chunk.Stars.Length).Select(chunk.Describe))
        .ToDictionary(star => star.Id);

    public static View Round(Location place, double distanceLy = 4) =>
        new() { Position = place.ToPosition(), DistanceLy = distanceLy };

    public static View Landed(int x, int y, uint tiles = 40) => new()
    {
        Surface = new() { Planet = "spawn", At = new() { X = x, Y = y }, DistanceTiles = tiles },
    };

    public static Edit Rename(string id, string name) =>
        new() { Target = id, Rename = new() { Name = name } };

    public static string[] Ids(IEnumerable<WorldObject> things) => [.. things.Select(it => it.Id)];

    public static FarfieldException Refused(ErrorCode code, Action action)
    {
        FarfieldException refusal = Assert.Throws<FarfieldException>(action);
        Assert.Equal(code, refusal.Code);
        return refusal;
    }

    public static void Near(Vec3 expected, Vec3 actual, double within) =>
        Assert.True((expected - actual).Length <= within, $"{actual} is not {expected}");
}
