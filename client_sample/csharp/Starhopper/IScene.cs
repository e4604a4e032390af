namespace Starhopper;

internal interface IScene
{
    string Status { get; }

    string Keys { get; }

    /// <summary>Moves the player, and tells the client of the view and the avatar.</summary>
    /// <param name="stick">From -1 to 1: ahead, to the left, and up.</param>
    /// <param name="seconds">Since the last frame.</param>
    void Move(Vec3 stick, double seconds);

    void Draw();
}
