"""Random batches, with every kind of edit among them. Many are refused, as is meant."""

import itertools

from farfield.v1.edits_pb2 import EditBatch
from farfield.v1.property_pb2 import VISIBILITY_BACKEND, Property
from market import CARTS, CLAIMS, CRATES, ORE_EACH, ORE_Y, SPAN_LY, SUN

PLAYERS = ("Ada", "Bob", "Cy")
GROUPS = {"Ada": ["guild"], "Bob": ["guild"], "Cy": []}
OWNERS = (*PLAYERS, "group:guild")


class Dealer:
    """Deals one sender's batches. One who is not among PLAYERS is a backend."""

    def __init__(self, name, market, dice):
        self.name, self.market, self.dice = name, market, dice
        self.numbers = itertools.count()
        odds = {
            self._trade: 8,
            self._move: 6,
            self._create: 4,
            self._remove: 2,
            self._claim: 3,
            self._own: 3,
            self._label: 2,
            self._paint: 3,
            self._star: 2,
            self._district: 0.5,
        }
        if name not in PLAYERS:
            odds |= {self._restore: 1, self._bank: 1}
        self.deals, self.odds = list(odds), list(odds.values())

    def batch(self):
        dice, number = self.dice, next(self.numbers)
        edit_id = f"{self.name}-{number}"
        # What stays for ever grows rarer, so that a long run keeps within the limits.
        if self.name not in PLAYERS and dice.random() < 4 / (number + 60):
            return EditBatch(edit_id=edit_id, edits=[self._lasting(edit_id)])
        deals = dice.choices(self.deals, self.odds, k=dice.choice((1, 1, 2, 3)))
        batch = EditBatch(
            edit_id=edit_id,
            edits=[edit for deal in deals for edit in deal()],
            require=[self._requirement() for _ in range(dice.choice((0, 0, 0, 1, 2)))],
        )
        first = batch.edits[0]
        if dice.random() < 0.1 and first.target != self.market.planet:
            first.expected_revision = self.market.revisions.get(first.target, 0)
        if self.name not in PLAYERS and dice.random() < 0.5:
            batch.player = dice.choice(PLAYERS)
            batch.as_player = dice.random() < 0.7
            batch.groups.extend(GROUPS[batch.player] * batch.as_player)
        return batch

    def _one(self, *choices):
        return self.dice.choice(choices)

    def _owner(self):
        return self._one(*OWNERS, *[""] * 6)

    def _guests(self):
        return self.dice.sample(OWNERS, self.dice.randrange(4))

    def _note(self):
        return {"note": Property(text=str(self.dice.randrange(10**6)))}

    def _noting(self):
        return self._one({"set": self._note()}, {"set": self._note()}, {"clear": ["note"]})

    def _requirement(self):
        target = self._one(*CARTS, *CRATES)
        return {"target": target} | self._one(
            {},
            {"absent": True},
            {"revision": self.market.revisions.get(target, 0)},
            {"owner": self._owner()},
            {"inside": self._one("", "", *CARTS[:2])},
        )

    def _position(self):
        return self.market.at(self.dice.randrange(SPAN_LY))

    def _site(self, **more):
        """Many lie across the wrap."""
        draw = self.dice.randrange
        size = {"width": draw(1, 4), "height": draw(1, 3), "facing": self._one("east", "south")}
        return {"planet": self.market.planet, "x": draw(-6, 4), "y": draw(8), **size, **more}

    def _place(self, containers):
        orbit = {"parent": self.market.planet, "semi_major_axis_au": self._one(0.001, 0.002)}
        return self._one(
            {"site": self._site(takes_no_room=False)},
            {"inside": self._one(*containers)},
            {"position": self._position()},
            {"orbit": orbit},
        )

    def _add(self, delta):
        add = {"key": "ore", "delta": delta, "min": 0, "max": 3 * ORE_EACH}
        if self.dice.random() < 0.2:
            tile = {"x": self.dice.randrange(-2, 2), "y": ORE_Y}
            return {"target": self.market.planet, "add": {**add, "tile": tile}}
        return {"target": self._one(*CARTS), "add": add}

    def _trade(self):
        amount = self.dice.randrange(1, 30)
        return [self._add(-amount), self._add(amount)]

    def _move(self):
        target = self._one(*CARTS, *CRATES)
        return [{"target": target, "move": self._place(CARTS if target in CARTS else CRATES)}]

    def _create(self):
        crate = {"kind": "crate", "owner": self._owner(), "properties": self._note()}
        place = self._place(CARTS[:2] + CRATES)
        return [{"target": self._one(*CRATES), "create": crate | place}]

    def _remove(self):
        how = self._one({"destroy": {}}, {"destroy": {"with_contents": True}}, {"reset": {}})
        return [{"target": self._one(*CRATES), **how}]

    def _claim(self):
        place = self._one(
            {"site": self._site(takes_no_room=True)},
            {"position": self._position(), "radius_ly": self.dice.randrange(1, 6)},
        )
        claim = {"kind": "claim", "owner": self._one(*OWNERS), "guests": self._guests()}
        how = self._one({"create": claim | place}, {"move": place}, {"destroy": {}})
        return [{"target": self._one(*CLAIMS), **how}]

    def _own(self):
        owner, guests = {"owner": self._owner()}, {"guests": self._guests()}
        how = self._one({"set_owner": owner}, {"set_owner": owner}, {"set_guests": guests})
        return [{"target": self._one(*CARTS, *CRATES), **how}]

    def _labelling(self):
        name = f"Name {self.dice.randrange(10**6)}"
        return self._one({"rename": {"name": name}}, {"set_properties": self._noting()})

    def _label(self):
        return [{"target": self._one(*CARTS, *CRATES), **self._labelling()}]

    def _paint(self):
        draw = self.dice.randrange
        area = {"x": draw(-3, 2), "y": ORE_Y + draw(1, 3), "width": draw(1, 3), "height": draw(3)}
        how = self._one(
            {"ground": self._one("sand", "rock"), "cover": self._one("road", "none")},
            {"elevation": draw(-50, 50)},
            {"raise": self._one(-3, -1, 2)},
            {"properties": {"set": self._note()}},
            {self._one("reset", "reset_ground", "reset_cover", "reset_elevation"): True},
        )
        return [{"target": self.market.planet, "set_tiles": area | how}]

    def _star(self):
        """A generated one, and one that is created."""
        shine = {"spectral_type": "G2V", "temperature_k": self.dice.randrange(5000, 6000)}
        if self.dice.random() < 0.3:
            sun = {"kind": "star", "name": "Sun", "star": shine, "position": self._position()}
            return [{"target": SUN, **self._one({"create": sun}, {"destroy": {}})}]
        how = self._one(
            self._labelling(),
            {"set_star": shine},
            {"move": {"position": self._position()}},
            {"set_owner": {"owner": self._owner()}},
            {"destroy": {}},
            {"reset": {}},
            {"reset": {}},
        )
        return [{"target": self.market.star, **how}]

    def _district(self):
        faction = {"faction": self._one("", *self.market.factions)}
        return [{"target": self.market.district, "set_faction": faction}]

    def _restore(self):
        crate = {"kind": "crate", "owner": self._owner(), "properties": self._note()}
        tile = {"revision": 1, "elevation": self.dice.randrange(50), "raised": 1}
        row = {"x": self.dice.randrange(-3, 2), "y": ORE_Y + 1, "tiles": [tile, {}]}
        target = self._one(*CRATES)
        return [
            self._one(
                {"target": target, "restore": {"object": crate | self._position()}},
                {"target": target, "restore": {}},
                {"target": self.market.planet, "restore": {"rows": [row]}},
            )
        ]

    def _bank(self):
        add = {"key": "vault", "delta": self._one(-2, 3), "visibility": VISIBILITY_BACKEND}
        if self.dice.random() < 0.3:
            add["undoes"] = {"player": self.name, "first_sequence": 1, "last_sequence": 1}
        return [{"target": self._one(*CARTS), "add": add}]

    def _lasting(self, name):
        trait = f'[[trait]]\nname = "{name}"\nwhere = "kind = moon"\nchance = 0.01'
        flow = f"surface.river_flow = {2 + self.dice.random():.6f}"
        return self._one(
            {"create": {"kind": "marker", "position": self._position()}},
            {"target": "galaxy", "revise_galaxy": {"toml": trait}},
            {"target": "surfaces", "revise_surfaces": {"toml": flow}},
        )
