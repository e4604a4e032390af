namespace Farfield;

// Seeing others, and being seen. All that a frame gives goes out together, in the next Poll.
public sealed partial class Client
{
    /// <summary>Those in sight. They stay while the connection is being won back.</summary>
    public IReadOnlyCollection<SeenEntity> Entities => _session.Entities.All;

    public SeenEntity? FindEntity(string player, string id = "") =>
        _session.Entities.Find(player, id);

    /// <summary>
    /// May be called every frame: the latest of each entity is sent, and again after a
    /// reconnection. One with no TimeMs is taken to be so now.
    /// </summary>
    public void Publish(Entity entity) => _session.Presence.Publish(entity, NowMs);

    /// <summary>
    /// Otherwise it leaves a few seconds after the connection ends. Only an admin names a player.
    /// </summary>
    public void Withdraw(string id = "", string player = "") =>
        _session.Presence.Withdraw(player, id);

    /// <summary>It stands until the next. One with a place may be given every frame.</summary>
    public void Watch(Watch? watch = null) => _session.Presence.Watch(watch ?? new());

    /// <summary>
    /// It is sent once. Returns false, and drops it, if there is no connection or too many wait.
    /// </summary>
    public bool Signal(Signal signal) =>
        State == ClientState.Connected && _session.Presence.Signal(signal);
}
