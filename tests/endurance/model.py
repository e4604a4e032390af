"""What the manual says that batches do, for those that a Dealer makes."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass

from dealer import GROUPS, PLAYERS


def values(properties):
    return {key: getattr(each, each.WhichOneof("value")) for key, each in properties.items()}


@dataclass
class Thing:
    kind: str
    name: str
    owner: str
    guests: list
    # Its first item is "inside", "site", "orbit" or "position".
    place: tuple
    properties: dict
    temperature_k: int = 0
    faction: str = ""
    gone: bool = False
    revision: int = 0

    @staticmethod
    def of(given):
        """From an Object."""
        if given.inside:
            place = "inside", given.inside
        elif given.HasField("site"):
            place = on_ground(given.site, given.site.x)
        elif given.body.parent:
            place = "orbit", given.body.parent, given.body.semi_major_axis_au
        else:
            place = "position", given.x, given.y, given.z, given.radius_ly
        first = given.kind, given.name, given.owner, list(given.guests), place
        rest = given.temperature_k, given.faction, given.gone, given.revision
        return Thing(*first, values(given.properties), *rest)

    @property
    def inside(self):
        return self.place[1] if self.place[0] == "inside" else ""


def on_ground(site, x):
    return "site", x, site.y, site.width, site.height, site.facing, site.takes_no_room


def tile_of(given):
    """An EditedTile's fields and properties, as one dict."""
    names = ("ground", "cover", "elevation", "raised")
    fields = {each.name: value for each, value in given.ListFields() if each.name in names}
    return fields | values(given.properties)


def set_properties(change, properties):
    properties |= values(change.set)
    for key in change.clear:
        properties.pop(key, None)


class Model:
    def __init__(self, market, generated):
        """`generated` has the Objects that will be edited without having been created."""
        self.market = market
        self.generated = {each.id: Thing.of(each) for each in generated}
        self.things = deepcopy(self.generated)
        # By x and y.
        self.tiles = defaultdict(dict)
        self.galaxy_revision = self.surface_revision = 1
        # Of the last edit.
        self.sequence = 0

    def apply(self, sender, batch, ack):
        """Asserts that the batch could be accepted here, and with this answer."""
        for requirement in batch.require:
            assert self._holds(requirement), "a requirement did not hold"
        bound = sender if sender in PLAYERS else batch.player if batch.as_player else None
        sums = []
        for index, (edit, target) in enumerate(zip(batch.edits, ack.targets, strict=True)):
            if edit.HasField("expected_revision"):
                revision = self.things[target].revision if target in self.things else 0
                assert revision == edit.expected_revision, "the revision was another"
            assert not bound or self._allows(bound, edit), "the target was another's"
            operation = edit.WhichOneof("operation")
            self.sequence = ack.first_sequence + index
            if target in self.things:
                self.things[target].revision = self.sequence
            total = getattr(self, f"_{operation}")(target, getattr(edit, operation))
            sums += [total] * (operation == "add")
        assert list(ack.values) == sums, f"the sums should be {sums}"

    def _holds(self, requirement):
        thing = self.things.get(requirement.target)
        if requirement.absent or not thing:
            return requirement.absent and not thing
        names = filter(requirement.HasField, ("revision", "owner", "inside"))
        return all(getattr(thing, name) == getattr(requirement, name) for name in names)

    def _owner_of(self, target):
        thing = self.things.get(target)
        return thing and (thing.owner or self._owner_of(thing.inside))

    def _allows(self, player, edit):
        """Only as far as the target's owner goes."""
        names = player, *(f"group:{group}" for group in GROUPS[player])
        owner = self._owner_of(edit.target)
        if not owner or owner in names:
            return True
        return edit.HasField("move") and self._owner_of(self.things[edit.target].inside) in names

    def _place(self, given):
        if given.inside:
            return "inside", given.inside
        if given.HasField("site"):
            return on_ground(given.site, given.site.x % self.market.width)
        if given.HasField("orbit"):
            return "orbit", given.orbit.parent, given.orbit.semi_major_axis_au
        return "position", given.position.x, given.position.y, given.position.z, given.radius_ly

    def _tile(self, x, y):
        return self.tiles[x % self.market.width, y]

    def _create(self, target, create):
        assert target not in self.things, "it existed already"
        first = create.kind, create.name, create.owner, list(create.guests), self._place(create)
        rest = values(create.properties), create.star.temperature_k
        self.things[target] = Thing(*first, *rest, revision=self.sequence)

    def _move(self, target, move):
        self.things[target].place = self._place(move)

    def _rename(self, target, rename):
        self.things[target].name = rename.name

    def _set_properties(self, target, change):
        set_properties(change, self.things[target].properties)

    def _set_owner(self, target, change):
        thing = self.things[target]
        if thing.owner != change.owner:
            thing.owner, thing.guests = change.owner, []

    def _set_guests(self, target, change):
        self.things[target].guests = list(change.guests)

    def _set_star(self, target, change):
        self.things[target].temperature_k = change.temperature_k

    def _set_faction(self, target, change):
        self.things[target].faction = change.faction

    def _add(self, target, add):
        if add.HasField("tile"):
            properties = self._tile(add.tile.x, add.tile.y)
        else:
            properties = self.things[target].properties
        total = properties[add.key] = properties.get(add.key, 0) + add.delta
        assert not add.HasField("min") or add.min <= total <= add.max, "a sum is out of bounds"
        return total

    def _destroy(self, target, destroy):
        if target in self.generated:
            self.things[target].gone, self.things[target].properties = True, {}
        else:
            self._remove(target, destroy.with_contents)

    def _reset(self, target, _):
        if target in self.generated:
            self.things[target] = deepcopy(self.generated[target])
        else:
            self._remove(target)

    def _remove(self, target, with_contents=False):
        container = self.things.pop(target)
        for name, thing in list(self.things.items()):
            if thing.inside == target and with_contents:
                self._remove(name, with_contents)
            elif thing.inside == target:
                self._spill(thing, container)

    def _spill(self, thing, container):
        thing.place, thing.revision = container.place, self.sequence
        if container.owner and not thing.owner:
            thing.owner, thing.guests = container.owner, []
        if container.place[0] == "site":
            _, x, y, width, height, facing, _ = container.place
            middle = (x + width // 2) % self.market.width, y + height // 2
            thing.place = "site", *middle, 1, 1, facing, True

    def _restore(self, target, restore):
        for row in restore.rows:
            for x, tile in enumerate(row.tiles, row.x):
                self.tiles[x % self.market.width, row.y] = tile_of(tile)
        if restore.HasField("object"):
            self.things[target] = Thing.of(restore.object)
            self.things[target].revision = self.sequence
        elif target in self.things:
            self._remove(target)

    def _set_tiles(self, _, change):
        for x in range(change.x, change.x + max(change.width, 1)):
            for y in range(change.y, change.y + max(change.height, 1)):
                self._paint(self._tile(x, y), change)

    def _paint(self, tile, change):
        palettes = self.market.palettes
        if change.reset:
            tile.clear()
        for name, names in (("ground", palettes.grounds), ("cover", palettes.covers)):
            if getattr(change, f"reset_{name}"):
                tile.pop(name, None)
            if getattr(change, name):
                tile[name] = list(names).index(getattr(change, name))
        raised = tile.pop("raised", 0) + getattr(change, "raise")
        if change.reset_elevation:
            tile.pop("elevation", None)
        elif change.HasField("elevation"):
            tile["elevation"] = change.elevation
        elif raised:
            tile["raised"] = raised
        set_properties(change.properties, tile)

    def _revise_galaxy(self, *_):
        self.galaxy_revision += 1

    def _revise_surfaces(self, *_):
        self.surface_revision += 1
