using Starhopper;

if (args is not ([] or [_] or [_, _]) || args.Any(argument => argument.StartsWith('-')))
{
    Console.Error.WriteLine("usage: [FARFIELD_TOKEN=TOKEN] Starhopper [SERVER [PLAYER]]");
    return 2;
}
try
{
    using var client = new Client(new()
    {
        Server = args.ElementAtOrDefault(0) ?? "127.0.0.1:7400",
        Player = args.ElementAtOrDefault(1) ?? "pilot",
        Token = Environment.GetEnvironmentVariable("FARFIELD_TOKEN") ?? "",
    });
    SetTraceLogLevel(TraceLogLevel.Warning);
    InitWindow(1120, 630, "Starhopper");
    SetTargetFPS(60);
    var game = new Game(client);
    while (!WindowShouldClose())
    {
        game.Frame();
    }
    client.Withdraw();
    CloseWindow();
    return 0;
}
catch (FarfieldException refusal)
{
    Console.Error.WriteLine(refusal.Message);
    return 1;
}
