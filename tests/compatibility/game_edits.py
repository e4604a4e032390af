"""A game's edits: to its own sites and traits, and its bases, claims, containers and counters."""

import json
from pathlib import Path

TABLES = Path(__file__).parent / "game"


def edit_sites(scene):
    """Revises the galaxy, and edits what that and the first tables have made."""
    scene.revise("galaxy", (TABLES / "expansion.toml").read_text())
    kinds = {site["kind"]: site["place"] for site in scene.listed("info")[0]["sites"]}
    questions = []
    for kind, place in kinds.items():
        search = [f"--kind={kind}", "--count=4", *(["--planet=spawn"] if place == "ground" else [])]
        mined, gone, *_ = scene.nearest(*search)
        key = min(key for key, value in mined["properties"].items() if "visibility" not in value)
        scene.edit(f"--id={mined['id']}", f"--name=Old {kind}", f"--add={key}=-1", "--min=0")
        scene.edit(f"--id={gone['id']}", "--destroy")
        questions += [["nearest", *search, "--format=json"], ["find", f"--id={gone['id']}"]]
    scene.edit(f"--id={scene.sun}", "--add=strain=100", "--max=200")
    around = "--around=spawn", "--span=128", "--width=16", "--format=json"
    return [
        *questions,
        ["nearest", "--trait=plague", "--count=3", "--format=json"],
        ["map", "--layer=realms", *around],
    ]


def build(scene):
    """Puts objects in each kind of place, and moves them from one to another."""
    edit, planet = scene.edit, scene.planet
    x, y = 2046, 200

    def batch(*edits, player="Ada", **fields):
        edit("--batch", json.dumps({"edits": edits, **fields}), player=player)

    def tiles(column, **fields):
        return {"target": planet, "set_tiles": {"x": x + column, "y": y + 6, **fields}}

    # This footprint crosses the wrap.
    site = f"--site={x},{y}", "--size=4,3", "--facing=east"
    edit("--id=o-base", "--create=base", "--owner=group:guild", "--guests=Bob", *site)
    edit("--id=o-base", "--guests=Bob,group:traders")
    claim = f"--site={x - 8},{y - 8}", "--size=24,24", "--takes-no-room"
    edit("--id=o-claim", "--create=claim", "--owner=Ada", *claim)
    edit("--id=o-beacon", "--create=beacon", "--owner=Bob", f"--position={scene.at}", "--radius=3")
    edit("--id=o-beacon", f"--position={scene.at}", "--radius=5")
    for name in ("chest", "crate", "sack"):
        edit(f"--id=o-{name}", "--create=cargo", "--inside=o-base", "--set-integer=ore=10")
        edit(f"--id=o-in-{name}", "--create=gem", f"--inside=o-{name}")
    edit("--id=o-crate", "--destroy")
    edit("--id=o-sack", "--destroy", "--with-contents")
    edit("--id=o-ship", "--create=ship", "--owner=Bob", f"--position={scene.at}")
    edit("--id=o-ship", f"--orbit={planet}", "--axis=0.0002")
    edit("--id=o-ship", f"--planet={planet}", f"--site={x + 5},{y}")
    edit("--id=o-chest", "--inside=o-ship")

    edit("--id=o-chest", "--add=ore=-3", "--min=0", "--max=99", "--edit-id=sum")
    edit("--id=o-chest", "--add=debt=5", "--visibility=backend")
    edit(f"--id={planet}", f"--tile={x},{y + 5}", "--add=dug=2")
    edit("--id=o-chest", "--add=ore=1000", "--add=loot=1", player="Eve")
    eve = scene.farfield("token", "--player=Eve").strip()
    edit("--id=o-dock", "--add=cache=1", "--visibility=owner", f"--token={eve}", player="Eve")
    edit("--id=o-dock", "--add=fees=1")
    edit("--id=o-chest", "--add=ore=1")
    scene.farfield("log", "rollback", "--player=Eve", "--since=1h")

    sign = {"set": {"sign": {"text": "Keep out"}, "old": {"flag": True}}}
    batch(
        tiles(0, width=6, height=2, ground="rock", cover="road", elevation=40, properties=sign),
        tiles(1, properties={"clear": ["old"]}, **{"raise": -3}),
        tiles(2, reset_ground=True),
        tiles(3, reset_cover=True),
        tiles(4, reset_elevation=True),
        {**tiles(5, reset=True), "surface_revision": 1},
        require=[{"target": "o-base", "owner": "group:guild"}],
    )

    # One key holds the backend's value, and under it a player's secret.
    edit("--id=o-note", "--create=note", "--position=7,7,7")
    edit("--id=o-note", "--set=code=ours", "--visibility=backend")
    token = scene.farfield("token", "--player=Bob").strip()
    edit("--id=o-note", "--set=code=his", "--visibility=owner", f"--token={token}", player="Bob")
    secret = {"set": {"pin": {"integer": 1234, "visibility": "VISIBILITY_OWNER"}}}
    for_ada = {"edits": [{"target": "o-note", "set_properties": secret}], "player": "Ada"}
    edit("--batch", json.dumps(for_ada), player="backend")

    layers = "--around=spawn", "--span=256", "--width=16", "--format=json"
    return [
        ["objects", "--format=json"],
        *(
            ["objects", condition, "--format=csv"]
            for condition in ("--owner=Bob", "--inside=o-base", "--planet=spawn", "--system=spawn")
        ),
        scene.tiles_round(planet, x, y),
        *(["map", f"--layer={layer}", *layers] for layer in ("owners", "activity")),
    ]


def revise_nature(scene):
    """Pins one moon before a revision of the kinds and biomes, and one after it."""
    moons = [moon["id"] for moon in scene.nearest("--where=kind = moon", "--count=3")]
    scene.edit(f"--id={moons[0]}", "--tile=5,100", "--ground=sand")
    scene.revise(
        "surfaces",
        'surface.version = 2\n[[planet_kind]]\nname = "later"\nlike = "rust"\n'
        '[[biome]]\nname = "flats"\nwhere = "patch > 0"\nground = "dust"\n',
    )
    scene.edit(f"--id={moons[1]}", "--tile=5,100", "--raise=2")
    return [
        question
        for moon in moons
        for question in (
            ["surface", f"--planet={moon}"],
            scene.tiles_round(moon, 5, 100, reach=8),
        )
    ]


def edit_game(scene):
    """Returns the questions that show the edits, and the generated world beneath them."""
    return [*edit_sites(scene), *build(scene), *revise_nature(scene)]
