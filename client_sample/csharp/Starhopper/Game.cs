namespace Starhopper;

/// <summary>Takes the keys, and goes between space and the ground.</summary>
internal sealed class Game
{
    private const int NewsLines = 4;

    private readonly Client _client;
    private readonly List<string> _news = [];
    private Flight? _flight;
    private Walk? _walk;

    public Game(Client client)
    {
        _client = client;
        client.Events.Disconnected += why => Say(why.Message);
        client.Events.Error += why => Say(why.Message);
        client.Events.Entered += other => Say($"{other.Player} is in sight");
        client.Events.Left += other => Say($"{other.Player} is out of sight");
        client.Watch();
        Start(LaunchAsync());
    }

    private IScene? Scene => (IScene?)_walk ?? _flight;

    public void Frame()
    {
        for (int key = GetKeyPressed(); key != 0; key = GetKeyPressed())
        {
            Start(((KeyboardKey)key, Scene) switch
            {
                (KeyboardKey.L, Flight flight) => LandAsync(flight.Ship),
                (KeyboardKey.L, Walk) => LaunchAsync(),
                (KeyboardKey.B, Walk walk) => BuildAsync(walk.Plot),
                _ => Task.CompletedTask,
            });
        }
        var stick = new Vec3(
            Axis(KeyboardKey.W, KeyboardKey.S),
            Axis(KeyboardKey.A, KeyboardKey.D),
            Axis(KeyboardKey.R, KeyboardKey.F));
        Scene?.Move(stick, Math.Min(GetFrameTime(), 0.25));
        // Every handler, and all that follows an await, runs in here.
        _client.Poll();

        BeginDrawing();
        ClearBackground(new Color(4, 6, 16));
        Scene?.Draw();
        DrawPanels();
        EndDrawing();
    }

    private static double Axis(KeyboardKey more, KeyboardKey less) =>
        (IsKeyDown(more) ? 1 : 0) - (IsKeyDown(less) ? 1 : 0);

    private async void Start(Task errand)
    {
        try
        {
            await errand;
        }
        catch (FarfieldException refusal)
        {
            Say(refusal.Message);
        }
    }

    private async Task LaunchAsync()
    {
        Welcome welcome = await _client.ReadyAsync();
        _walk = null;
        _flight ??= new(_client, Location.Of(welcome.World.Spawn));
        Say($"{welcome.Access.Player} is in flight");
    }

    private async Task LandAsync(Location ship)
    {
        var filter = new Filter { Has = { "habitable_planet" } };
        var query = new NearestQuery { Position = ship.ToPosition(), Count = 1, Filter = filter };
        if (await _client.NearestAsync(query) is not [var star])
        {
            Say("There is nowhere to land");
            return;
        }
        Surface surface = await _client.SurfaceAsync(new() { Planet = star.Matches[0] });
        _walk = new(_client, surface);
        Say($"Landed on {surface.Name}");
    }

    private async Task BuildAsync(Site plot)
    {
        var hut = new Create { Kind = "hut", Site = plot, Owner = _client.Welcome!.Access.Player };
        await _client.EditAsync(new Edit { Create = hut });
        Say($"Built a hut at {plot.X}, {plot.Y}");
    }

    private void Say(string news)
    {
        Console.WriteLine(news);
        _news.Add(news);
        _news.RemoveRange(0, Math.Max(_news.Count - NewsLines, 0));
    }

    private void DrawPanels()
    {
        var (width, height, shade) = (GetScreenWidth(), GetScreenHeight(), new Color(0, 0, 0, 150));
        DrawRectangle(0, 0, width, 40, shade);
        DrawText(Scene?.Status ?? "Connecting", 12, 10, 20, Color.RayWhite);
        DrawRectangle(0, height - 40, width, 40, shade);
        DrawText(Scene?.Keys ?? "", 12, height - 30, 20, Color.LightGray);
        for (int line = 0; line < _news.Count; ++line)
        {
            int y = 48 + 24 * line;
            DrawRectangle(6, y, MeasureText(_news[line], 20) + 12, 24, shade);
            DrawText(_news[line], 12, y + 2, 20, Color.Gold);
        }
    }
}
