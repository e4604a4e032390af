namespace Starhopper;

/// <summary>A walker on a planet's tiles. The engine's origin is always at their feet.</summary>
internal sealed class Walk(Client client, Surface surface) : IScene
{
    private const double TilesPerSecond = 3;
    private const int Sight = 26;

    // What stands on a tile: its height, its width and its colour.
    private static readonly Dictionary<string, (float Height, float Width, Color Colour)> s_covers =
        new()
        {
            ["road"] = (0.02f, 1, new(120, 116, 112)),
            ["bridge"] = (0.1f, 1, new(140, 104, 70)),
            ["paving"] = (0.02f, 1, new(196, 188, 172)),
            ["yard"] = (0.02f, 1, new(170, 160, 130)),
            ["turf"] = (0.02f, 1, new(96, 170, 80)),
            ["field"] = (0.05f, 1, new(214, 190, 96)),
            ["flowers"] = (0.08f, 0.4f, new(236, 140, 180)),
            ["building"] = (0.8f, 1, new(188, 120, 96)),
            ["landmark"] = (1.4f, 1, new(226, 220, 204)),
            ["forest"] = (0.9f, 0.6f, new(48, 120, 62)),
            ["tree"] = (0.9f, 0.5f, new(58, 138, 65)),
        };

    private static readonly Axes s_axes = Axes.Godot.OnSurface();

    private readonly Frame _frame = Frame.Of(surface);
    private Vec3 _at = new(surface.Landing.X + 0.5, surface.Landing.Y + 0.5, 0);

    /// <summary>The tile that the walker is on.</summary>
    public Site Plot => new() { Planet = surface.Planet, X = Column, Y = Row };

    public string Status =>
        $"{surface.Name}     tile {Column}, {Row}     {client.TileAt(Column, Row)?.Biome}";

    public string Keys => "W A S D walk     B build a hut     L take off";

    private int Column => (int)Math.Floor(_at.X);

    private int Row => (int)Math.Floor(_at.Y);

    public void Move(Vec3 stick, double seconds)
    {
        Vec3 velocity = new Vec3(-stick.Y, -stick.X, 0) * TilesPerSecond;
        _at += velocity * seconds;
        _at = _at with { Y = Math.Clamp(_at.Y, 0, surface.Height - 1) };
        var view = new SurfaceView { Planet = surface.Planet, DistanceTiles = 2 * Sight };
        view.At = new() { X = Column, Y = Row };
        client.SetView(new() { Surface = view });
        client.Publish(_frame.Put(new() { Kind = "walker" }, Location.Of(_at), velocity));
    }

    public void Draw()
    {
        Camera3D camera = Drawing.Looking(new(0, 11, 9), new(0, 0, -0.5f));
        List<(Vector3 At, string Text, Color Colour)> labels = [];
        BeginMode3D(camera);
        for (int y = Row - Sight; y <= Row + Sight / 3; ++y)
        {
            for (int x = Column - Sight; x <= Column + Sight; ++x)
            {
                DrawTile(x, y);
            }
        }
        foreach (var built in client.OnGround())
        {
            var (x, y, width, height) = Footprint.Of(built)!.Value;
            Vector3 middle = ToEngine(x + width / 2.0, y + height / 2.0);
            DrawBlock(middle, new(width * 0.8f, 0.7f, height * 0.8f), Color.RayWhite);
            DrawCylinder(middle + new Vector3(0, 0.7f, 0), 0, 0.5f, 0.6f, 8, Color.Blue);
            DrawCylinderWires(middle + new Vector3(0, 0.7f, 0), 0, 0.5f, 0.6f, 8, Color.DarkBlue);
            string whose = built.Owner == "" ? "" : $"{built.Owner}'s ";
            labels.Add((middle + new Vector3(0, 1.3f, 0), whose + built.Kind, Color.RayWhite));
        }
        DrawWalker(Vector3.Zero, Color.SkyBlue);
        foreach (SeenEntity other in client.Entities)
        {
            if (other.From(_frame, Location.Of(_at), client.NowMs - Drawing.LagMs) is { } seen)
            {
                Vector3 feet = s_axes.ToEngine(seen.Offset);
                DrawWalker(feet, Color.Orange);
                labels.Add((feet + Vector3.UnitY, other.Player, Color.Orange));
            }
        }
        EndMode3D();
        labels.ForEach(label => camera.Label(label.At, label.Text, 20, label.Colour));
    }

    private static Color ColourOf(string? text) => text is ['#', .. var digits]
        ? GetColor(Convert.ToUInt32(digits, 16) << 8 | 0xff)
        : Color.Brown;

    private static void DrawBlock(Vector3 foot, Vector3 size, Color colour)
    {
        DrawCubeV(foot + new Vector3(0, size.Y / 2, 0), size, ColorBrightness(colour, -0.3f));
        DrawPlane(foot + new Vector3(0, size.Y + 0.01f, 0), new(size.X, size.Z), colour);
    }

    private static void DrawWalker(Vector3 feet, Color colour)
    {
        DrawCylinder(feet, 0.12f, 0.3f, 0.7f, 10, ColorBrightness(colour, -0.2f));
        DrawSphere(feet + new Vector3(0, 0.85f, 0), 0.2f, colour);
    }

    private Vector3 ToEngine(double x, double y) =>
        s_axes.ToEngine(_frame.Offset(Location.Of(_at), Location.Of(new Vec3(x, y, 0))));

    private void DrawTile(int x, int y)
    {
        if (client.TileAt(x, y) is not { } tile)
        {
            return;
        }
        Vector3 middle = ToEngine(x + 0.5, y + 0.5);
        Palettes palettes = surface.Palettes;
        int ground = palettes.Grounds.IndexOf(tile.Ground);
        DrawPlane(middle, Vector2.One, ColourOf(palettes.GroundColours.ElementAtOrDefault(ground)));
        if (tile.Cover != "none")
        {
            var (height, width, colour) =
                s_covers.GetValueOrDefault(tile.Cover, (0.3f, 0.5f, Color.Gray));
            DrawBlock(middle, new(width, height, width), colour);
        }
    }
}
