#nullable enable
using System;
using Farfield.V1;
using Godot;

namespace Farfield.ForGodot;

/// <summary>Polls a client each frame, and keeps the view and the origin round a node.</summary>
[GlobalClass]
public partial class FarfieldConnection : Node
{
    private Client? _client;
    private FloatingOrigin? _origin;
    private bool _spawned;

    /// <summary>
    /// Add this to each node that holds a place in the world, but for the viewer.
    /// </summary>
    [Signal]
    public delegate void OriginShiftedEventHandler(Vector3 by);

    [Export]
    public string Server { get; set; } = "127.0.0.1:7400";

    [Export]
    public string Player { get; set; } = "";

    /// <summary>
    /// The ship or the camera. It starts at the spawn. With none, set views yourself.
    /// </summary>
    [Export]
    public Node3D? Viewer { get; set; }

    [Export]
    public double ViewLy { get; set; } = 32;

    [Export]
    public double UnitsPerLy { get; set; } = 1;

    [Export]
    public bool Generate { get; set; }

    /// <summary>
    /// It is made when first used, as by a StarField that enters the tree, so set
    /// <see cref="TokenSource"/> before that.
    /// </summary>
    public Client Client => _client ??= Open();

    public FloatingOrigin Origin => _origin ??= new(Axes.Godot, UnitsPerLy);

    public Func<System.Threading.Tasks.Task<string>>? TokenSource { get; set; }

    public override void _Process(double delta)
    {
        if (Viewer is not null && Client.Welcome is { } welcome)
        {
            Follow(Viewer, welcome.World.Spawn);
        }
        Client.Poll();
    }

    // Not on leaving the tree, which a node also does when it is given another parent.
    public override void _Notification(int what)
    {
        if (what == NotificationPredelete)
        {
            _client?.Dispose();
        }
    }

    private Client Open()
    {
        var client = new Client(new()
        {
            Server = Server,
            Player = Player,
            TokenSource = TokenSource,
            Generate = Generate,
        });
        client.Events.Disconnected += why => GD.PushWarning($"Farfield: {why.Message}");
        client.Events.Error += why => GD.PushWarning($"Farfield: {why.Message}");
        return client;
    }

    private void Follow(Node3D viewer, Spawn spawn)
    {
        Location before = Origin.Origin;
        Location place = _spawned
            ? Origin.FromEngine(viewer.GlobalPosition.ToNumerics())
            : Location.Of(spawn);
        bool shifted = Origin.Follow(place);
        if (shifted || !_spawned)
        {
            viewer.GlobalPosition = Origin.ToEngine(place).ToGodot();
        }
        if (shifted && _spawned)
        {
            EmitSignal(SignalName.OriginShifted, Origin.ToEngine(before).ToGodot());
        }
        _spawned = true;
        Client.SetView(new View { Position = place.ToPosition(), DistanceLy = ViewLy });
    }
}
