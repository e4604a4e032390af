namespace Starhopper;

internal static class Drawing
{
    /// <summary>Others are drawn two ticks in the past, where their path is known.</summary>
    public const double LagMs = 200;

    public static Camera3D Looking(Vector3 from, Vector3 at) =>
        new(from, at, Vector3.UnitY, 55, CameraProjection.Perspective);

    public static bool IsAhead(this Camera3D camera, Vector3 point) =>
        Vector3.Dot(point - camera.Position, camera.Target - camera.Position) > 0;

    /// <summary>Centred just over a point of the scene.</summary>
    public static void Label(
        this Camera3D camera, Vector3 point, string text, int size, Color colour)
    {
        if (camera.IsAhead(point))
        {
            Vector2 at = GetWorldToScreen(point, camera);
            var (x, y) = ((int)at.X - MeasureText(text, size) / 2, (int)at.Y - size - 8);
            DrawText(text, x + 1, y + 1, size, Color.Black);
            DrawText(text, x, y, size, colour);
        }
    }
}
