"""The batches that were acknowledged, and checks that a world holds those and no others."""

import itertools
from collections import Counter
from dataclasses import replace

from farfield.v1 import edits_pb2
from market import CARTS, KINDS, ORE_EACH, SUN
from model import Model, Thing, tile_of

SURFACE_TIER, CONTENTS_TIER, CHUNK_TILES = 127, 126, 64
# A run goes on until it has had each of these acknowledged.
WANTED = {
    *(each.name for each in edits_pb2.Edit.DESCRIPTOR.oneofs_by_name["operation"].fields),
    *(f"{way}.{to}" for way in ("create", "move") for to in ("site", "inside", "orbit")),
    *("create.radius_ly", "create.guests", "destroy.with_contents", "add.tile", "add.visibility"),
    *("set_tiles.elevation", "set_tiles.raise", "expected_revision", "require", "as_player"),
}


def kinds_in(batch):
    kinds = {each.name for each, _ in batch.ListFields()}
    for edit in batch.edits:
        operation = edit.WhichOneof("operation")
        kinds.update(each.name for each, _ in edit.ListFields())
        kinds.update(f"{operation}.{f.name}" for f, _ in getattr(edit, operation).ListFields())
    return kinds


def assert_same(found, expected, what):
    wrong = [key for key in found.keys() | expected.keys() if found.get(key) != expected.get(key)]
    lines = (f"\n{key}: {found.get(key)}\n  and not {expected.get(key)}" for key in wrong[:5])
    assert not wrong, f"{len(wrong)} differ in {what}:{''.join(lines)}"


class Ledger:
    """Any thread may call `enter`. The checks need every batch to have had its answer."""

    def __init__(self, market, admin):
        self.market = market
        lookups = (admin.ask(lookup={"id": each}) for each in (market.star, market.district))
        self.model = Model(market, [reply.objects.objects[0] for reply in lookups])
        # By edit id: the sender, the batch and its answer.
        self.entries, self.unapplied = {}, []
        self.lacking, self.head = set(WANTED), 0
        opening = edits_pb2.EditBatch(edit_id="opening", edits=market.opening())
        self.enter(admin.welcome.access.player, opening, admin.ask(edit=opening).edit_ack)

    def enter(self, sender, batch, ack):
        entry = sender, batch, ack
        first = self.entries.setdefault(batch.edit_id, entry)
        assert first[2] == ack, f"a resend had another answer:\n{first[2]}\n{ack}"
        if first is entry:
            self.unapplied.append(entry)
            self.head = max(self.head, ack.first_sequence + len(batch.edits) - 1)
            self.market.revisions.update(zip(ack.targets, itertools.count(ack.first_sequence)))
            if self.lacking:
                self.lacking -= kinds_in(batch)

    def catch_up(self):
        """Brings the model up to date."""
        entries, self.unapplied = self.unapplied, []
        for sender, batch, ack in sorted(entries, key=lambda entry: entry[2].first_sequence):
            assert ack.first_sequence > self.model.sequence, f"a number was given twice:\n{ack}"
            try:
                self.model.apply(sender, batch, ack)
            except (AssertionError, KeyError) as fault:
                raise AssertionError(f"{fault!r} for {sender}:\n{batch}\n{ack}") from fault

    def check_log(self, admin):
        """Each batch is there once, whole, and where its answer said. Others may have edited."""
        expected = {
            ack.first_sequence + index: (edit_id, batch.player or sender, target)
            for edit_id, (sender, batch, ack) in self.entries.items()
            for index, target in enumerate(ack.targets)
        }
        senders = {edit_id.partition("-")[0] for edit_id in self.entries}
        found, sequence, request = {}, 0, admin.send(follow={})
        while sequence < admin.welcome.head_sequence:
            for record in admin.answer(request).log_page.records:
                sequence += 1
                assert record.sequence == sequence, f"the log lacks edit {sequence}"
                if record.edit_id.partition("-")[0] in senders:
                    found[sequence] = record.edit_id, record.author, record.edit.target
            admin.log.clear()
            # A long log outlasts the server's patience with a silent client.
            admin.send(ping={})
        assert_same(found, expected, "the log")

    def check_world(self, admin):
        """By lookups, a list and a view, on a new connection."""
        self.catch_up()
        model, world = self.model, admin.welcome.world
        revisions = world.galaxy_revision, world.surface_revision
        assert revisions == (model.galaxy_revision, model.surface_revision), revisions
        queries = [{"lookup": {"id": each}} for each in (*model.generated, SUN)]
        objects = []
        for query in (*queries, {"objects": {"kinds": KINDS}}):
            objects += admin.ask(**query).objects.objects
        assert_same({each.id: Thing.of(each) for each in objects}, model.things, "the answers")
        admin.ask(view=self.market.view())
        states = admin.received("chunk_state")
        self.check_view([(each.key, each.objects, each.tiles) for each in states], admin=True)
        self._check_rules()

    def check_view(self, chunks, admin=False):
        """Each chunk of the market's view is a key, and its edited objects and tiles."""
        things, tiles = {}, {}
        for key, objects, edited_tiles in chunks:
            for each in objects:
                if not each.gone and (each.kind in KINDS or each.id in (SUN, self.market.star)):
                    thing = Thing.of(each)
                    assert things.setdefault(each.id, thing) == thing, f"{each.id} is there twice"
                    tier = {"site": SURFACE_TIER, "inside": CONTENTS_TIER}.get(thing.place[0])
                    assert key.tier == tier or not tier and key.tier < CONTENTS_TIER, each
            for tile in edited_tiles:
                y, x = divmod(tile.index, CHUNK_TILES)
                tiles[key.x * CHUNK_TILES + x, key.y * CHUNK_TILES + y] = tile_of(tile)
        expected = {
            name: thing if admin else without_secrets(thing)
            for name, thing in self.model.things.items()
            if thing.revision and not thing.gone and name != self.market.district
        }
        assert_same(things, expected, "the view's objects")
        assert_same(tiles, {at: tile for at, tile in self.model.tiles.items() if tile}, "the tiles")

    def _check_rules(self):
        things = self.model.things
        holders = [thing.properties for thing in things.values()] + [*self.model.tiles.values()]
        assert sum(each.get("ore", 0) for each in holders) == len(CARTS) * ORE_EACH
        covered = Counter()
        for name, thing in things.items():
            if thing.place[0] == "site" and not thing.place[-1]:
                x, y, width, height = thing.place[1:5]
                area = itertools.product(range(x, x + width), range(y, y + height))
                covered.update((x % self.market.width, y) for x, y in area)
            for _ in range(9):
                thing = things.get(thing.inside, thing)
            assert not thing.inside, f"{name} is in a circle"
        assert set(covered.values()) <= {1}, "two footprints overlap"


def without_secrets(thing):
    return replace(thing, properties={k: v for k, v in thing.properties.items() if k != "vault"})
