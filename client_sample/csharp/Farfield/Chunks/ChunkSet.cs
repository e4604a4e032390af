using Name = (uint Tier, long X, long Y, long Z);

namespace Farfield;

/// <summary>The chunks that the client holds, kept as the server's messages say.</summary>
internal sealed class ChunkSet(Events events)
{
    // An upper bound on the encoded size of a HeldChunk, and of a Resume's other fields.
    private const int HeldChunkBytes = 192;

    private readonly Dictionary<Name, Chunk> _held = [];
    private readonly Dictionary<Name, List<ChunkContent>> _arriving = [];

    // The held chunks that have only the stars near the viewpoint.
    private readonly Dictionary<Name, ChunkKey> _partial = [];
    private WorldInfo _world = new();

    // The newest edit at the latest Welcome, and at the last one whose history every held chunk is
    // known to be from. It tells that history from one that was put back and went on.
    private (ulong Sequence, long TimeMs) _head;
    private (ulong Sequence, long TimeMs) _known;

    public IReadOnlyCollection<Chunk> Held => _held.Values;

    public Chunk? Find(Name name) => _held.GetValueOrDefault(name);

    /// <summary>For the chunks that are yet to come.</summary>
    public void Revise(WorldInfo world) => _world = world;

    /// <summary>Whole chunks stay, if the world and its history are the same.</summary>
    public void Start(Welcome welcome)
    {
        WorldInfo world = welcome.World;
        bool same = _world.WorldId == world.WorldId && _world.HistoryEpoch == world.HistoryEpoch;
        _world = world;
        _arriving.Clear();
        _head = (welcome.HeadSequence, welcome.HeadTimeMs);
        if (same)
        {
            Drop([.. _partial.Values]);
        }
        else
        {
            DropAll();
        }
    }

    /// <summary>At any ViewComplete, each resumed chunk has been put right or dropped.</summary>
    public void Confirm() => _known = _head;

    public IEnumerable<Resume> Resumes(uint frameBytes)
    {
        long perPart = Math.Max(1, (long)frameBytes / HeldChunkBytes - 1);
        return _held.Values
            .Select((chunk, i) => (chunk, part: i / perPart))
            .GroupBy(
                each => each.part,
                each => new HeldChunk { Key = each.chunk.Key, Revision = each.chunk.Revision })
            .Select(part => new Resume
            {
                WorldId = _world.WorldId,
                HistoryEpoch = _world.HistoryEpoch,
                KnownSequence = _known.Sequence,
                KnownTimeMs = _known.TimeMs,
                Chunks = { part },
            });
    }

    public void DropAll() => Drop([.. _held.Values.Select(chunk => chunk.Key)]);

    public void Drop(IList<ChunkKey> keys)
    {
        foreach (Name name in keys.Select(NameOf))
        {
            _arriving.Remove(name);
            _partial.Remove(name);
            if (_held.Remove(name, out Chunk? chunk))
            {
                events.TellDropped(chunk);
            }
        }
        if (_held.Count == 0)
        {
            Confirm();
        }
    }

    public void Receive(ChunkContent content)
    {
        StarUnpacker.Unpack(content.Stars);
        _arriving.TryAdd(NameOf(content.Key), []);
        _arriving[NameOf(content.Key)].Add(content);
    }

    public void Receive(ChunkState state)
    {
        Name name = NameOf(state.Key);
        // Only new content can make a chunk whole.
        if (_arriving.Remove(name, out List<ChunkContent>? parts))
        {
            _partial.Remove(name);
        }
        if (state.Partial)
        {
            _partial[name] = state.Key;
        }
        Chunk? known = Find(name);
        if (known is not null && parts is null)
        {
            CatchUp(known, state);
            return;
        }
        var chunk = new Chunk(_world, state.Key, parts ?? []);
        chunk.Apply(chunk.ChangeTo(state));
        _held[name] = chunk;
        events.TellChunk(chunk);
    }

    public void Receive(Changes changes)
    {
        foreach (ChunkChange change in changes.Chunks)
        {
            if (Find(NameOf(change.Key)) is { } chunk)
            {
                chunk.Apply(change);
                events.TellChunk(chunk);
            }
        }
        events.TellChanges(changes);
    }

    private static Name NameOf(ChunkKey? key) => key is null
        ? throw FarfieldException.Malformed("a chunk has no key")
        : (key.Tier, key.X, key.Y, key.Z);

    private void CatchUp(Chunk chunk, ChunkState state)
    {
        ChunkChange missed = chunk.ChangeTo(state);
        if (missed.Objects.Count + missed.Removed.Count + missed.Tiles.Count == 0)
        {
            chunk.Apply(missed);
        }
        else
        {
            Receive(new Changes { Chunks = { missed } });
        }
    }
}
