from typing import Callable, Iterable, Iterator

from farfield import events
from farfield.chunk import Chunk, Key
from farfield.stream.packed_stars import unpack_columns
from farfield.v1.stream_pb2 import Changes, ChunkChange, ChunkContent, ChunkState, Resume, Welcome
from farfield.v1.world_pb2 import WorldInfo

# An upper bound on the encoded size of a HeldChunk, and of a Resume's other fields.
_HELD_CHUNK_BYTES = 192


class ChunkSet:
    """Keeps the held chunks as the server's messages say."""

    def __init__(self, held: dict[Key, Chunk], tell: Callable[[events.Event], None]) -> None:
        self.world = WorldInfo()
        self._held, self._tell = held, tell
        self._arriving: dict[Key, list[ChunkContent]] = {}
        # The held chunks that have only the stars near the viewpoint.
        self._partial: set[Key] = set()
        # The newest edit's number and time at the latest Welcome, and at the last one whose history
        # every held chunk is known to be from. That tells it from one which was put back in time.
        self._head = self._known = 0, 0

    def start(self, welcome: Welcome) -> None:
        """At each handshake. Whole chunks stay, if the world and its history are the same."""
        old, new = self.world, welcome.world
        same = (old.world_id, old.history_epoch) == (new.world_id, new.history_epoch)
        self.world, self._head = new, (welcome.head_sequence, welcome.head_time_ms)
        self._arriving.clear()
        self.drop(sorted(self._partial) if same else self._held)

    def confirm(self) -> None:
        """At any ViewComplete: the server has by then put right or dropped every resumed chunk."""
        self._known = self._head

    def resumes(self, frame_bytes: int) -> Iterator[Resume]:
        held = [{"key": c.key._asdict(), "revision": c.revision} for c in self._held.values()]
        per_part = max(1, frame_bytes // _HELD_CHUNK_BYTES - 1)
        for first in range(0, len(held), per_part):
            yield Resume(
                world_id=self.world.world_id,
                history_epoch=self.world.history_epoch,
                known_sequence=self._known[0],
                known_time_ms=self._known[1],
                chunks=held[first : first + per_part],
            )

    def drop(self, keys: Iterable[Key]) -> None:
        for key in list(keys):
            self._arriving.pop(key, None)
            self._partial.discard(key)
            if chunk := self._held.pop(key, None):
                self._tell(events.ChunkDropped(chunk))
        if not self._held:
            self.confirm()

    def receive_content(self, content: ChunkContent) -> None:
        unpack_columns(content.stars)
        self._arriving.setdefault(Key.of(content.key), []).append(content)

    def receive_state(self, state: ChunkState) -> None:
        key = Key.of(state.key)
        parts = self._arriving.pop(key, [])
        if state.partial:
            self._partial.add(key)
        elif parts:
            self._partial.discard(key)
        if parts or key not in self._held:
            chunk = Chunk(self.world, key, parts)
            chunk.apply(_difference(chunk, state))
            self._held[key] = chunk
            self._tell(events.ChunkChanged(chunk))
            return
        missed = _difference(self._held[key], state)
        if missed.objects or missed.removed or missed.tiles:
            self.receive_changes(Changes(chunks=[missed]))
        else:
            self._held[key].apply(missed)

    def receive_changes(self, changes: Changes) -> None:
        for change in changes.chunks:
            if chunk := self._held.get(Key.of(change.key)):
                chunk.apply(change)
                self._tell(events.ChunkChanged(chunk))
        self._tell(events.Edited(changes))


def _difference(chunk: Chunk, state: ChunkState) -> ChunkChange:
    """Revisions cannot tell, since a world that was put back gives the same ones to other edits."""
    reset = chunk.edited_tiles.keys() - {tile.index for tile in state.tiles}
    return ChunkChange(
        key=state.key,
        revision=state.revision,
        objects=[each for each in state.objects if chunk.edited.get(each.id) != each],
        removed=sorted(chunk.edited.keys() - {each.id for each in state.objects}),
        tiles=[
            *(tile for tile in state.tiles if chunk.edited_tiles.get(tile.index) != tile),
            *({"index": index} for index in sorted(reset)),
        ],
    )
