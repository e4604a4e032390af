"""The few things that all traders edit, so that their batches keep meeting."""

import math

from farfield.v1.property_pb2 import Property
from harness import position

# These last for ever, and only they and the tiles of ORE_Y hold ore, so its total never changes.
CARTS = [f"o-cart{n}" for n in range(12)]
ORE_EACH = 40
ORE_Y = 0
# These come and go.
CRATES = [f"o-crate{n}" for n in range(6)]
CLAIMS = [f"o-claim{n}" for n in range(3)]
SUN = "o-sun"
KINDS = ("cart", "crate", "claim", "marker")
SPAN_LY = 40


class Market:
    """A planet's pole, where no building stands, and the space beside its star."""

    def __init__(self, admin, planets):
        """It is on the first of the planets that has a city."""
        for planet in planets:
            query = {"planet": planet, "kind": "city", "count": 1}
            if cities := admin.ask(settlements=query).settlements.settlements:
                break
        self.planet, self.district = planet, cities[0].districts[0].id
        self.factions = [faction.id for faction in cities[0].factions]
        surface = admin.ask(surface={"planet": planet}).surface
        self.width, self.palettes = surface.width, surface.palettes
        (body,) = admin.ask(lookup={"id": planet}).objects.objects
        self.corner = [math.floor(float(axis)) for axis in (body.x, body.y, body.z)]
        near = admin.ask(nearest={"position": self.at(SPAN_LY // 2), "count": 2}).objects.objects
        self.star = next(star.id for star in near if star.id != body.star)
        # Each target's revision, as far as the traders have heard.
        self.revisions = {}

    def at(self, x):
        return position(self.corner[0] + x, *self.corner[1:])

    def opening(self):
        ore = {"ore": Property(integer=ORE_EACH)}
        cart = {"kind": "cart", "position": self.at(0), "properties": ore}
        return [{"target": each, "create": cart} for each in CARTS]

    def view(self):
        """It holds all but the district."""
        return {
            "position": self.at(SPAN_LY // 2),
            "distance_ly": SPAN_LY,
            "scan_ly": SPAN_LY // 2 + 2,
            "surface": {"planet": self.planet, "at": {"x": 0, "y": 0}, "distance_tiles": 20},
            "containers": CARTS + CRATES,
        }
