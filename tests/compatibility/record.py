"""Records what a release stores and offers, in new folders here: record.py version_3

It needs the end-to-end tests' environment, which docs/compatibility.md gives.

    NAME            A world with a game's own tables and every kind of edit, in each form that it
                    can be kept; the interface, the C library's answers, the protocol and the
                    golden hashes.
    NAME_aged       Such a world that is painted, has files of its own, and is compacted.
    NAME_upgraded   The world of version_1, with the game's tables and edits added.
"""

import gzip
import json
import re
import sys
from pathlib import Path

from ageing import age
from basic_edits import edit_basics
from game_edits import TABLES, edit_game
from gaps import empty_tables, unused_fields
from harness import FARFIELD, SOURCE, output
from interface import interface
from library_questions import ask_library
from PIL import Image
from recorded_world import RecordedWorldTest
from released import GOLDEN, RECORDS, answer, unpacked
from scene import Scene
from visitors import admit, replies

SURFACE = """[surface]
earth_width = 2048
max_width = 2048
extra_grounds = ["moss"]
extra_covers = ["fungus"]
"""
SETTINGS = f"""seed = "Version two"
secret_seed = "no player knows this"
[galaxy]
arms = 2
[stars]
brown_dwarfs = true
[names]
stars = ["{{word}}", "GX {{letter}}{{digit}}-{{number}}"]
regions = "{{word}}"
famous_stars = "Great {{word}}"
bright_stars = "{{adjective}} {{noun}}"
features = "{{word}}'s Veil"
provinces = "Q{{number}}"
sites = "{{word}}"
blocked = ["zulka"]
{SURFACE}"""
AGED_SETTINGS = f"""seed = "Aged"
secret_seed = "no player knows this"
[galaxy]
shape = "painted"
heatmap = "painting.png"
{SURFACE}tile_sheet = "sheet.png"
landmarks = "landmarks.toml"
"""


def paint(folder):
    """Writes the files that settings name. The pictures are plain, to keep the records small."""
    painting = Image.new("L", (8, 8))
    painting.putdata([128 + 37 * pixel % 128 for pixel in range(64)])
    painting.save(folder / "painting.png")
    output(FARFIELD, "surface", "--write-sheet", "--out", folder / "sheet.png")
    with Image.open(folder / "sheet.png") as sheet:
        Image.new("RGBA", sheet.size, "olive").save(folder / "sheet.png")
    (folder / "landmarks.toml").write_text(output(FARFIELD, "settlements", "--catalogue"))


def new_scene(world, settings):
    config = world.folder / "world.toml"
    config.write_text(settings + (TABLES / "tables.toml").read_text())
    return Scene(world, "--config", config)


def store(scene, questions, requests=()):
    """Stops the server. Returns the world's folder, with what it must answer, as files by name."""
    world = scene.world
    scene.server.stop()
    files = {"replies.json": replies(world, requests)} if requests else {}
    questions = ["info"], ["log"], *questions
    answers = [{"ask": ask, "answer": answer(ask, "--data", world.data)} for ask in questions]
    assert all(entry["answer"] for entry in answers), "a question has no answer"
    database = (world.data / "world.db").read_bytes()
    return {**files, "answers.json": json.dumps(answers), "world.db": database}


def dump(scene):
    """Moves the world to PostgreSQL."""
    postgres = scene.world.postgres()
    scene.farfield("migrate", "--database", postgres.url)
    sql = postgres.tool("pg_dump", "--no-owner", postgres.url)
    # An older psql does not know these lines.
    return re.sub(r"(?m)^\\(un)?restrict .*", "", sql)


def protocol(folder):
    buf = re.search(r"^buf=(.*)", (SOURCE / "scripts/lint").read_text(), re.MULTILINE)[1]
    image = folder / "protocol.binpb"
    output("npx", "--yes", buf, "build", "proto", "--exclude-source-info", "-o", image, cwd=SOURCE)
    return image.read_bytes()


def young(world):
    scene = new_scene(world, SETTINGS)
    questions = edit_basics(scene) + edit_game(scene)
    requests = admit(scene)
    library = ask_library(scene)
    scene.farfield("backup", "--out", world.folder / "backup")
    files = store(scene, questions, requests)
    unused = unused_fields([logged["edit"] for logged in scene.listed("log")])
    assert not unused, f"no edit has {unused}"
    files["backup.db"] = (world.folder / "backup" / "world.db").read_bytes()
    files["log.jsonl"] = scene.farfield("log", "export")
    files["postgres.sql"] = dump(scene)
    files["library.json"] = json.dumps(library)
    files["protocol.binpb"] = protocol(world.folder)
    files["hashes.txt"] = GOLDEN.read_text()
    world.data = world.folder / "plain"
    files["interface.json"] = json.dumps(sorted(interface(world)))
    return files


def aged(world):
    scene = new_scene(world, AGED_SETTINGS)
    # The young world asks about the edits before these.
    edit_basics(scene)
    questions = edit_game(scene) + age(scene)
    files = store(scene, questions, admit(scene))
    empty = empty_tables(world.data / "world.db")
    assert not empty, f"nothing is stored in {empty}"
    return {**files, "postgres.sql": dump(scene)}


def upgraded(world):
    first = RECORDS / "version_1"
    world.unpack_folder(first)
    earlier = [entry["ask"] for entry in json.loads(unpacked(first, "answers.json"))[2:]]
    scene = Scene(world)
    ground = [ask for ask in earlier if ask[0] == "surface"]
    return store(scene, ground + edit_game(scene))


def record(make):
    world = RecordedWorldTest()
    world.setUp()
    try:
        paint(world.folder)
        return make(world)
    finally:
        world.doCleanups()


def main(name):
    makers = {name: young, f"{name}_aged": aged, f"{name}_upgraded": upgraded}
    folders = {Path(RECORDS, folder): make for folder, make in makers.items()}
    if any(folder.exists() for folder in folders):
        sys.exit(f"{name} is recorded already, and a record is never rewritten")
    for folder, files in {folder: record(make) for folder, make in folders.items()}.items():
        folder.mkdir()
        for file, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            (folder / f"{file}.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    main(sys.argv[1])
