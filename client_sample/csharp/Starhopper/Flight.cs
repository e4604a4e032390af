namespace Starhopper;

/// <summary>A ship among the stars.</summary>
internal sealed class Flight(Client client, Location spawn) : IScene
{
    private const double SpeedLy = 1.5;
    private const double ViewLy = 100;
    private const float NamedWithinLy = 14;

    // In suns at a light year.
    private const float FaintestFlux = 2e-5f;

    private readonly FloatingOrigin _origin = new(Axes.Godot, scale: 1, leash: 16);
    private readonly List<(Vector3 At, string Name)> _named = [];
    private Vector3[] _positions = [];
    private Facing _facing;

    // Ships start a little apart.
    public Location Ship { get; private set; } =
        spawn + new Vec3(-2, Random.Shared.NextDouble() * 2 - 1, 0.3);

    public string Status =>
        $"{Ship.ToString(1).Replace(",", ", ")} ly     "
        + $"{client.Chunks.Sum(chunk => chunk.Stars.Length):N0} stars in view";

    public string Keys => "W S fly     A D turn     R F pitch     L land";

    public void Move(Vec3 stick, double seconds)
    {
        double pitch = Math.Clamp(_facing.Pitch + stick.Z * seconds, -1.4, 1.4);
        _facing = new(_facing.Yaw + stick.Y * seconds, pitch, -0.5 * stick.Y);
        Vec3 velocity = _facing.Nose * (stick.X * SpeedLy);
        Ship += velocity * seconds;
        _origin.Follow(Ship);
        Position position = Ship.ToPosition();
        client.SetView(new() { Position = position, DistanceLy = ViewLy, WithNames = true });
        client.Publish(Frame.Space.Put(new() { Kind = "ship" }, Ship, velocity, _facing));
    }

    public void Draw()
    {
        Camera3D camera = Drawing.Looking(
            _origin.ToEngine(Ship + _facing.Nose * -1.4 + new Vec3(0, 0, 0.7)),
            _origin.ToEngine(Ship + _facing.Nose * 2));
        _named.Clear();
        BeginBlendMode(BlendMode.Additive);
        foreach (Chunk chunk in client.Chunks)
        {
            DrawStars(chunk, camera);
        }
        EndBlendMode();

        BeginMode3D(camera);
        DrawShip(_origin.ToEngine(Ship), _facing, Color.SkyBlue);
        List<(Vector3 At, string Name)> pilots = [];
        foreach (SeenEntity other in client.Entities)
        {
            if (other.From(Frame.Space, _origin.Origin, client.NowMs - Drawing.LagMs) is { } seen)
            {
                DrawShip(_origin.ToEngine(seen.Offset), seen.Facing, Color.Orange);
                pilots.Add((_origin.ToEngine(seen.Offset + new Vec3(0, 0, 0.1)), other.Player));
            }
        }
        EndMode3D();
        _named.ForEach(star => camera.Label(star.At, star.Name, 10, Color.LightGray));
        pilots.ForEach(pilot => camera.Label(pilot.At, pilot.Name, 20, Color.Orange));
    }

    private static Color ColourOf(float kelvin) => kelvin switch
    {
        < 3900 => new(255, 170, 120),
        < 5200 => new(255, 210, 160),
        < 6200 => new(255, 245, 225),
        < 9000 => new(225, 232, 255),
        _ => new(160, 185, 255),
    };

    private void DrawStars(Chunk chunk, Camera3D camera)
    {
        ReadOnlySpan<Star> stars = chunk.Stars;
        if (_positions.Length < stars.Length)
        {
            _positions = new Vector3[2 * stars.Length];
        }
        Span<Vector3> positions = _origin.ToEngine(chunk, _positions);
        for (int i = 0; i < stars.Length; ++i)
        {
            float squared = Vector3.DistanceSquared(positions[i], camera.Position);
            float flux = stars[i].LuminositySolar / squared;
            if (flux < FaintestFlux || !camera.IsAhead(positions[i]))
            {
                continue;
            }
            float decades = Math.Min(MathF.Log10(flux / FaintestFlux), 5);
            Vector2 at = GetWorldToScreen(positions[i], camera);
            Color colour = ColourOf(stars[i].TemperatureK);
            DrawPoly(at, 8, 0.8f + 0.1f * MathF.Pow(decades, 2.4f), 0, Fade(colour, decades / 3));
            if (decades > 2.8f)
            {
                var (inner, outer) = (Fade(colour, 0.35f), Fade(colour, 0));
                DrawCircleGradient((int)at.X, (int)at.Y, decades * decades, inner, outer);
            }
            if (squared < NamedWithinLy * NamedWithinLy)
            {
                _named.Add((positions[i], chunk.Describe(i).Name));
            }
        }
    }

    private void DrawShip(Vector3 at, Facing facing, Color colour)
    {
        Quaternion rotation = _origin.Axes.ToEngine(facing);
        Vector3 Corner(float right, float up, float back) =>
            at + Vector3.Transform(new(right, up, back), rotation);
        Vector3 nose = Corner(0, 0, -0.3f);
        Vector3[] stern = [Corner(0.16f, 0, 0.2f), Corner(0, 0.03f, 0.1f), Corner(-0.16f, 0, 0.2f)];
        for (int side = 0; side < 3; ++side)
        {
            Color shade = ColorBrightness(colour, -0.25f * side);
            DrawTriangle3D(nose, stern[(side + 1) % 3], stern[side], shade);
        }
        DrawTriangle3D(stern[0], stern[1], stern[2], ColorBrightness(colour, -0.5f));
    }
}
