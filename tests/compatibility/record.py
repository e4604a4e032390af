"""Stores a small world with every kind of edit, and what it answers, in a new folder here.

A second folder holds an aged world: painted, with files of its own, revised and compacted.
Run it once for each new format, with the end-to-end tests' environment: record.py version_2
"""

import gzip
import json
import shutil
import sys
from pathlib import Path

from farfield.v1 import edits_pb2
from harness import FARFIELD, SOURCE, Server, WorldTest, json_lines, output
from postgres import Postgres
from released import answer, interface

SETTINGS = """seed = "Version one"
[galaxy]
arms = 2
[surface]
earth_width = 2048
max_width = 2048
"""
AGED_SETTINGS = """seed = "Aged"
[galaxy]
shape = "painted"
heatmap = "ring.png"
[surface]
earth_width = 2048
max_width = 2048
tile_sheet = "sheet.png"
landmarks = "landmarks.toml"
"""
SOLID_KINDS = {"rocky", "terran", "desert", "ocean", "ice", "lava"}


def make_edits(world, server):
    """Returns the questions that show them, and the generated world beneath them."""

    def edit(*flags, player="Ada"):
        return json.loads(server.ask("edit", f"--player={player}", *flags))

    def farfield(*words):
        return output(FARFIELD, *words, "--data", world.data)

    spawn = json.loads(farfield("info"))["spawn"]
    sun, planet = spawn["star"], spawn["planet"]
    at = f"{spawn['x']},{spawn['y']},{spawn['z']}"
    near = [star["id"] for star in json_lines(farfield("nearest", "--count=7", "--format=json"))][
        1:
    ]
    (city,) = json_lines(farfield("settlements", "--kind=city", "--limit=1"))
    tile = f"--tile={city['x']},{city['y']}"
    far = json_lines(farfield("galaxies", "--centre=1e17,0,0", "--radius=2e7", "--format=json"))[0]

    edit(f"--id={sun}", "--name=Haven “é”", "--owner=Ada", "--edit-id=first")
    edit(
        *f"--id={near[0]} --set motto=a=b --set-integer ore=-9007199254740993".split(),
        *"--set-number tax=0.25 --set-flag open=true --set-data seal=AP8=".split(),
    )
    hidden = {who: {"text": who, "visibility": f"VISIBILITY_{who}"} for who in ("OWNER", "BACKEND")}
    batch = {"player": "Ada", "edits": [{"target": sun, "set_properties": {"set": hidden}}]}
    edit("--batch", json.dumps(batch), player="backend")
    edit(f"--id={near[1]}", "--spectral-type=K0III", "--luminosity=60")
    edit(f"--id={near[2]}", "--position=-0.5,1e17,3")
    edit(f"--id={near[3]}", "--destroy")
    edit(f"--id={near[4]}", "--name=Passing")
    edit(f"--id={near[4]}", "--reset")
    edit(f"--id={far['id']}", "--name=Yonder")
    edit("--id=o-star", "--create=star", "--name=Nova", "--spectral-type=F5V", "--position=9,9,9")
    edit("--id=o-dock", "--create=station", "--name=Dock", f"--orbit={planet}", "--axis=0.0003")
    edit(f"--id={planet}", "--name=Home")
    edit(f"--id={planet}", tile, "--size=3,2", "--ground=sand", "--cover=none", "--set=sign=Hello")
    edit(f"--id={city['buildings'][0]['id']}", "--name=Town hall")
    edit(f"--id={city['districts'][0]['id']}", f"--faction={city['factions'][-1]['id']}")
    farfield("import", "--systems", SOURCE / "examples" / "solar_system.toml", "--origin=100,0,0")
    edit(f"--id={near[5]}", "--name=Defaced", player="Mallory")
    edit(f"--id={planet}", tile, "--ground=lava", player="Mallory")
    farfield("log", "rollback", "--player=Mallory", "--since=1h")
    revised = world.folder / "revised.toml"
    revised.write_text("[surface]\nmountain_height = 200\n")
    farfield("revise-surfaces", "--config", revised)

    corners = [f"{city['x'] + reach},{city['y'] + reach}" for reach in (-12, 12)]
    ids = [sun, planet, *near, far["id"], "o-star", "o-dock", city["buildings"][0]["id"]]
    return [
        ["info"],
        ["log"],
        *(["find", f"--id={one}"] for one in [*ids, city["districts"][0]["id"]]),
        ["find", "--name=yonder"],
        ["stars", f"--centre={at}", "--radius=25", "--format=csv"],
        ["features", f"--centre={at}", "--radius=1200", "--format=json"],
        *(["system", f"--id={star}"] for star in (sun, near[0], near[1], "o-star", "Sol")),
        ["settlements", f"--planet={planet}", "--kind=town", "--limit=2"],
        *(
            ["surface", f"--planet={body}", f"--from={corners[0]}", f"--to={corners[1]}"]
            + ["--format=csv", "--properties"]
            for body in (planet, "Earth")
        ),
    ]


def age(world, server):
    """Drops the history, and edits a body of each kind. Returns the questions that show those."""

    def farfield(*words):
        return output(FARFIELD, *words, "--data", world.data)

    farfield("log", "compact", "--keep=0s")
    bodies = {}
    for star in json_lines(farfield("nearest", "--count=300", "--format=json")):
        system = json.loads(farfield("system", f"--id={star['id']}"))
        for body in system["planets"] + system["moons"]:
            if body["kind"] in SOLID_KINDS:
                bodies[body["role"], body["kind"]] = body["id"]
    assert {kind for _, kind in bodies} == SOLID_KINDS and ("moon", "ice") in bodies, bodies
    questions = []
    for body in bodies.values():
        server.ask("edit", f"--id={body}", "--tile=5,250", "--ground=sand")
        ask = ["surface", f"--planet={body}"]
        questions += [ask, [*ask, "--from=0,250", "--to=600,251", "--format=csv"]]
    return questions


def record(world, folder, aged):
    settings = world.folder / "world.toml"
    settings.write_text(AGED_SETTINGS if aged else SETTINGS)
    shutil.copy(SOURCE / "worlds" / "ring.png", world.folder)
    output(FARFIELD, "surface", "--write-sheet", "--out", world.folder / "sheet.png")
    (world.folder / "landmarks.toml").write_text(output(FARFIELD, "settlements", "--catalogue"))
    server = Server(world, "--config", settings)
    questions = make_edits(world, server)
    kinds = {field.name for field in edits_pb2.Edit.DESCRIPTOR.oneofs_by_name["operation"].fields}
    missing = kinds - {key for one in answer(["log"], "--data", world.data) for key in one["edit"]}
    assert not missing, f"no edit is of these kinds: {missing}"
    if aged:
        questions += age(world, server)
    server.stop()
    answers = [{"ask": ask, "answer": answer(ask, "--data", world.data)} for ask in questions]

    database = (world.data / "world.db").read_bytes()
    postgres = Postgres()
    world.addCleanup(postgres.close)
    output(FARFIELD, "migrate", "--data", world.data, "--database", postgres.url)
    folder.mkdir()
    files = {
        "world.db": database,
        "postgres.sql": postgres.tool("pg_dump", "--no-owner", postgres.url).encode(),
        "answers.json": json.dumps(answers).encode(),
    }
    if not aged:
        files["log.jsonl"] = output(FARFIELD, "log", "export", "--data", world.data).encode()
        files["interface.json"] = json.dumps(sorted(interface())).encode()
    for name, content in files.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    for suffix in ("", "_aged"):
        scratch = WorldTest()
        scratch.setUp()
        try:
            record(scratch, Path(__file__).parent / (sys.argv[1] + suffix), aged=bool(suffix))
        finally:
            scratch.doCleanups()
