using System.Diagnostics;
using System.Text.Json.Nodes;

namespace Farfield.Tests;

/// <summary>A real server, whose clients are admins unless they have tokens.</summary>
internal sealed class Server : IDisposable
{
    private readonly string[] _flags;
    private readonly List<Client> _clients = [];
    private Process _process;

    public Server(params string[] flags)
    {
        _flags = flags;
        _process = Start();
    }

    public static string[] Opera => ["--config", SourceFile("worlds/opera.toml")];

    public string Folder { get; } = Directory.CreateTempSubdirectory("farfield-").FullName;

    public string Tcp { get; private set; } = "127.0.0.1:0";

    public string Http { get; private set; } = "127.0.0.1:0";

    private string Data => Path.Join(Folder, "world");

    /// <summary>Runs `farfield` to its end, and gives what it printed.</summary>
    public static string Run(params string[] arguments)
    {
        using Process process = Launch(arguments);
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        Assert.Equal(0, process.ExitCode);
        return output.Trim();
    }

    /// <summary>It is disposed of with the server.</summary>
    public Client Connect(Action<ClientOptions>? change = null)
    {
        var options = new ClientOptions { Server = Tcp, Timeout = TimeSpan.FromSeconds(60) };
        change?.Invoke(options);
        _clients.Add(new(options));
        return _clients[^1];
    }

    public string Token(string player, params string[] flags) =>
        Run(["token", "--data", Data, "--player", player, .. flags]);

    /// <summary>It is killed, and comes back at the same address with the same world.</summary>
    public void Restart()
    {
        Kill();
        _process = Start();
    }

    public void Dispose()
    {
        _clients.ForEach(client => client.Dispose());
        Kill();
        Directory.Delete(Folder, recursive: true);
    }

    private static Process Launch(string[] arguments)
    {
        string build = Environment.GetEnvironmentVariable("FARFIELD_BUILD") ?? SourceFile("build");
        var start = new ProcessStartInfo(Path.Join(build, "bin/farfield"), arguments)
        {
            RedirectStandardOutput = true,
        };
        // These would aim it at the developer's own world.
        foreach (string name in new[] { "DATA", "DATABASE", "CONFIG", "BIND" })
        {
            start.Environment.Remove($"FARFIELD_{name}");
        }
        return Process.Start(start)!;
    }

    private Process Start()
    {
        Process process = Launch(
        [
            "serve", "--data", Data, "--anonymous", "admin", "--log-level", "error",
            "--port", Tcp.Split(':')[1], "--http-port", Http.Split(':')[1], .. _flags,
        ]);
        string? line = process.StandardOutput.ReadLine();
        Assert.True(line is not null, $"The server did not start with: {string.Join(' ', _flags)}");
        JsonNode addresses = JsonNode.Parse(line)!;
        (Tcp, Http) = ((string)addresses["stream"]!, (string)addresses["http"]!);
        return process;
    }

    private void Kill()
    {
        _process.Kill();
        _process.WaitForExit();
        _process.Dispose();
    }
}
