"""Surfaces, through the commands, the stream and HTTP."""

import json
import random
import sqlite3
import struct
from contextlib import closing
from itertools import chain, repeat

from harness import FARFIELD, UNIFORM, Peer, Process, Server, json_lines, output, rows
from web import Web, WebTest


def area(x, y, width, height):
    return f"--from={x},{y}", f"--to={x + width},{y + height}"


def png_size(data):
    assert data.startswith(b"\x89PNG")
    return struct.unpack(">II", data[16:24])


def streamed_tiles(peer):
    """By x and y: height, ground and cover, decoded as the .proto files say."""
    palettes, tiles = peer.received("surface")[-1].palettes, {}
    for content, state in zip(peer.received("chunk_content"), peer.received("chunk_state")):
        columns, heights = content.tiles, []
        for i, step in enumerate(columns.height_steps):
            heights.append(step + (heights[i - (1 if i % 64 else 64)] if i else 0))
        grounds, covers = (
            list(chain.from_iterable(map(repeat, runs[::2], runs[1::2])))
            for runs in (columns.ground_runs, columns.cover_runs)
        )
        for tile in state.tiles:
            if tile.HasField("ground"):
                grounds[tile.index] = tile.ground
            if tile.HasField("cover") or tile.razed:
                covers[tile.index] = tile.cover
        for i, (height, ground, cover) in enumerate(zip(heights, grounds, covers, strict=True)):
            at = content.key.x * 64 + i % 64, content.key.y * 64 + i // 64
            tiles[at] = height, palettes.grounds[ground], palettes.covers[cover]
    return tiles


class Surfaces(WebTest):
    def surface(self, *flags):
        return output(FARFIELD, "surface", "--data", self.data, *flags)

    def settlements(self, *flags):
        return json_lines(output(FARFIELD, "settlements", "--data", self.data, *flags))

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def test_the_command_the_stream_and_http_agree_across_the_wrap_with_edits(self):
        server = self.serve()
        home = json.loads(self.surface())
        self.assertGreaterEqual(home["width"], 8192)
        y = home["height"] // 2
        server.ask("edit", f"--tile=-2,{y}", "--size=4,2", "--ground=lava", "--set=sign==1+1")
        server.ask("edit", f"--tile=1,{y}", "--cover=well")

        listed = rows(self.surface(*area(-20, y - 10, 40, 20), "--format", "csv"))
        self.assertEqual(list(listed[0]), ["x", "y", "height", "ground", "cover"])
        tiles = [(int(row["height"]), row["ground"], row["cover"]) for row in listed]
        self.assertEqual(sum(tile[1] == "lava" for tile in tiles), 8)
        (row,) = rows(self.surface(*area(1, y, 1, 1), "--properties"))
        self.assertEqual(row["cover"], "well")
        self.assertEqual(json.loads(row["properties"]), {"sign": {"text": "=1+1"}})

        peer = Peer(self, server)
        self.assertIn("bridge", peer.welcome.world.palettes.covers)
        peer.ask(view={"surface": {"at": {"x": 0, "y": y}, "distance_tiles": 30}})
        streamed = streamed_tiles(peer)
        self.assertEqual(
            [streamed[int(r["x"]) % home["width"], int(r["y"])] for r in listed], tiles
        )

        got = Web(self, server).json(
            "/v1/surfaces/spawn/tiles", x=-20, y=y - 10, width=40, height=20
        )
        names = got["palettes"]
        columns = zip(got["heights"], got["grounds"], got["covers"])
        self.assertEqual(
            [(h, names["grounds"][g], names["covers"][c]) for h, g, c in columns], tiles
        )

    def test_a_walker_hears_of_edits_survives_a_restart_and_takes_off(self):
        server = self.serve()
        (town,) = self.settlements("--limit", "1")
        at = f"{town['x']},{town['y']}"
        walk = server.command("walk", f"--from={at}", "--speed=0", "--seconds=0")
        walker = Process(self, *walk)

        def await_line(text):
            while text not in (line := walker.line()):
                continue
            return line

        await_line(f"with {len(town['buildings'])} buildings standing")
        server.ask("edit", "--player=red", f"--id={town['buildings'][0]['id']}", "--destroy")
        await_line(f'"red" changed {len(town["buildings"][0]["tiles"])} of the tiles')
        server.kill()
        elsewhere = self.serve()
        elsewhere.ask("edit", f"--tile={at}", "--ground=lava", "--cover=none")
        elsewhere.stop()
        self.serve(port=server.port)
        await_line("someone changed 1 of the tiles")
        await_line("  lava, at height")
        walker.popen.send_signal(2)
        self.assertRegex(await_line("Took off"), r"with [1-9]\d* stars")
        self.assertEqual(walker.wait(), 0)

    def test_a_tile_takes_at_most_two_bytes_on_the_wire(self):
        peer = Peer(self, self.serve())
        peer.ask(view={"surface": {"distance_tiles": 300}})
        tiles = 4096 * len(peer.received("chunk_content"))
        self.assertLess(sum(message.ByteSize() for message in peer.log[1:]) / tiles, 2)

    def test_a_single_tile_edit_takes_at_most_120_bytes_on_disk(self):
        def stored_bytes():
            with closing(sqlite3.connect(self.data / "world.db")) as db:
                return db.execute("SELECT sum(pgsize) FROM dbstat").fetchone()[0]

        server = self.serve()
        peer, before, draw = Peer(self, server, player="red"), stored_bytes(), random.Random(1)
        planet = peer.welcome.world.spawn.planet
        for first in range(0, 10_000, 500):
            for count in range(first, first + 500):
                tile = {"x": 4000 + draw.randrange(512), "y": 2000 + draw.randrange(512)}
                # As long an id as the client library makes.
                last = peer.send_edit(
                    planet, f"{'f' * 16}{count:06x}", set_tiles={**tile, "cover": "road"}
                )
            self.assertEqual(peer.answer(last).edit_ack.first_sequence, first + 500)
        server.stop()
        self.assertLess((stored_bytes() - before) / 10_000, 120)

    def test_settlements_are_the_same_everywhere_and_take_edits(self):
        server = self.serve()
        web = Web(self, server)
        (town,) = self.settlements("--kind", "town", "--limit", "1")
        self.assertEqual((town["landmarks"], town["districts"]), ([], []))
        server.ask("edit", f"--id={town['id']}", "--name=Port Ember", "--owner=red")
        server.ask("edit", f"--id={town['buildings'][3]['id']}", "--set-integer", "beds=4")
        (town,) = self.settlements("--id", "port ember")
        self.assertEqual(town["buildings"][3]["properties"], {"beds": {"integer": "4"}})
        self.assertEqual(server.find(town["id"])["owner"], "red")

        (served,) = web.json("/v1/surfaces/spawn/settlements", id=town["id"])["settlements"]
        self.assertEqual(served, {key: value for key, value in town.items() if value != []})
        (sent,) = Peer(self, server).ask(settlements={"id": town["id"]}).settlements.settlements
        self.assertEqual((sent.name, len(sent.buildings)), ("Port Ember", len(town["buildings"])))
        pages = web.pages("/v1/surfaces/spawn/settlements", brief="true", limit=100)
        self.assertEqual([s for p in pages for s in p["settlements"]], self.settlements("--brief"))

    def test_a_running_game_adopts_a_revision_with_its_own_sheet(self):
        server = self.serve()
        web = Web(self, server)
        before = web.get("/v1/surfaces/spawn/10/3/3.png").body
        self.surface("--write-sheet", "--out", self.folder / "sheet.png")
        # Any picture of the right size is a sheet.
        self.surface(*area(0, 1000, 16, 37), "--tile-pixels=8", "--out", self.folder / "mine.png")
        patch = self.write("patch.toml", '[surface]\ntile_sheet = "mine.png"\nmeander = 2\n')
        self.assert_fails(
            (FARFIELD, "info", "--data", self.data, "--config", patch), "meander", "revise-surfaces"
        )
        revise = FARFIELD, "revise-surfaces", "--data", self.data, "--config", patch
        self.assertEqual(json.loads(output(*revise)), {"surface_revision": 2, "changes": 2})
        self.assertEqual(json.loads(output(*revise)), {"surface_revision": 2, "changes": 0})
        self.assertEqual(web.json("/v1/surfaces/spawn")["revision"], 2)
        self.assertNotEqual(web.get("/v1/surfaces/spawn/10/3/3.png").body, before)
        server.stop()

        Server(self, "--config", patch).stop()
        (self.folder / "mine.png").unlink()
        sheet = Web(self, self.serve()).get("/v1/surfaces/spawn/sheet.png").body
        self.assertEqual(png_size(sheet), (128, 296))
        self.write("patch.toml", '[surface]\ntile_sheet = ""\n')
        self.assertEqual(json.loads(output(*revise)), {"surface_revision": 3, "changes": 1})

    def test_a_border_is_closed_and_pictures_have_the_size_that_was_asked(self):
        flags = FARFIELD, "surface", *UNIFORM, *area(100, 1000, 40, 30)
        for row in rows(output(*flags, "--border")):
            inset = min(int(row["x"]) - 100, 139 - int(row["x"]))
            inset = min(inset, int(row["y"]) - 1000, 1029 - int(row["y"]))
            if inset == 0 or inset >= 5:
                self.assertEqual(row["cover"] == "barrier", inset == 0, row)
        out = self.folder / "a.png"
        for more, size in (
            ((), (640, 480)),
            (("--tile-pixels=5",), (200, 150)),
            (("--step=4",), (10, 8)),
        ):
            output(*flags, *more, "--border", "--out", out)
            self.assertEqual(png_size(out.read_bytes()), size)

    def test_mistakes_are_named(self):
        web = Web(self, self.serve())
        off = self.write("off.toml", "[surface]\nenabled = false\n")
        for flags, reason in (
            (area(0, -1, 4, 4), "pole"),
            (area(9, 9, -4, 4), "east and south"),
            (("--from=1.5,2", "--to=4,4"), "--from.*whole tiles"),
            (("--from=1,2",), "both"),
            (("--format=csv",), "--from"),
            (("--planet=Nowhere",), "Nowhere"),
            (("--around=Nowhere",), "no settlement"),
            (("--sheet", off, "--around=landing", "--out", self.folder / "a.png"), "not a PNG"),
            (("--config", off), "surface.enabled = false"),
            (("--config", self.write("a.toml", "[surface]\n\nmeandr = 1")), "3.*surface.meander"),
        ):
            with self.subTest(flags):
                self.assert_fails((FARFIELD, "surface", *flags), reason)
        self.assert_fails((FARFIELD, "settlements", "--kind=cty"), "hamlet, village")
        for path, status, code in (
            ("Nowhere", 404, "NOT_FOUND"),
            ("spawn/13/0/0.png", 404, "NOT_FOUND"),
            ("spawn/0/0/1.png", 404, "NOT_FOUND"),
            ("spawn/tiles?x=0&y=0&width=0&height=1", 400, "INVALID_ARGUMENT"),
            ("spawn/tiles?x=2147483647&y=0&width=9&height=1", 400, "OUT_OF_RANGE"),
            ("spawn/tiles?x=0&y=0&width=600&height=600", 422, "TOO_LARGE"),
        ):
            with self.subTest(path):
                self.assert_refused(web.get(f"/v1/surfaces/{path}"), status, code)
