"""The round trip through Tiled, judged by the real `tiled` and `tmxrasterizer`."""

import base64
import copy
import json
import os
import re
import zlib

import numpy
from PIL import Image

from harness import FARFIELD, Peer, Server, WorldTest, json_lines, output, rows

SEED = ("--seed", "tiled")
GROUNDS = "water sand grass dirt rock snow ice dust basalt lava".split()
HORIZONTAL, VERTICAL, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
WIDTH, HEIGHT = 40, 30
# Tiles of the cover set.
FOREST, CRAG, CRYSTAL = 15, 3 * 16, 12 * 16 + 8


class Map:
    """An export, to be changed as a designer would."""

    def __init__(self, path):
        self.path, self.json = path, json.loads(path.read_text())
        self.ground, self.cover = self.json["layers"][:2]
        self.ground_set, self.cover_set = self.json["tilesets"]
        self.wang = self.ground_set["wangsets"][0]

    def put(self, layer, x, y, cell):
        layer["data"][y * layer["width"] + x] = cell

    def put_cover(self, x, y, tile):
        self.put(self.cover, x, y, self.cover_set["firstgid"] + tile)

    def tile_with(self, north_west, north_east, south_west, south_east):
        """Found through the Wang set, as the terrain brush finds it."""
        colours = [None] + [colour["name"] for colour in self.wang["colors"]]
        corners = [colours.index(name) for name in (north_east, south_east, south_west, north_west)]
        tile = next(t for t in self.wang["wangtiles"] if t["wangid"][1::2] == corners)
        return self.ground_set["firstgid"] + tile["tileid"]

    def brush(self, x, y, ground):
        """Gives one tile a ground, which changes the four pictures round it."""
        ids = {tile["tileid"] + 1: tile["wangid"] for tile in self.wang["wangtiles"]}
        for corner, (at_x, at_y) in enumerate(((x + 1, y + 1), (x, y + 1), (x + 1, y), (x, y))):
            wang = ids[self.ground["data"][at_y * self.ground["width"] + at_x]]
            corners = [GROUNDS[wang[place] - 1] for place in (7, 1, 5, 3)]
            corners[corner] = ground
            self.put(self.ground, at_x, at_y, self.tile_with(*corners))

    def add_layer(self, name, **fields):
        layer = {**self.cover, "id": 90 + len(self.json["layers"]), "name": name, **fields}
        layer["data"] = [0] * len(layer["data"])
        self.json["layers"].append(layer)
        return layer

    def save(self, name="painted.tmj"):
        path = self.path.with_name(name)
        path.write_text(json.dumps(self.json))
        return path


class TiledTest(WorldTest):
    def setUp(self):
        super().setUp()
        self.planet = json.loads(output(FARFIELD, "info", *SEED))["spawn"]["planet"]
        self.town = json_lines(output(FARFIELD, "settlements", *SEED, "--kind=town", "--limit=1"))[
            0
        ]
        self.x, self.y = self.town["x"] - WIDTH // 2, self.town["y"] - HEIGHT // 2

    def tool(self, *command):
        places = {f"XDG_{kind}_HOME": str(self.folder) for kind in ("CONFIG", "DATA", "CACHE")}
        output(*command, env={**os.environ, **places, "QT_QPA_PLATFORM": "offscreen"})

    def resave(self, path, name):
        target = path.with_name(name)
        self.tool("tiled", "--export-map", "tmx" if name.endswith("x") else "json", path, target)
        return target

    def surface(self, *flags, stored=False):
        area = f"--from={self.x},{self.y}", f"--to={self.x + WIDTH},{self.y + HEIGHT}"
        world = ("--data", self.data) if stored else SEED
        return output(FARFIELD, "surface", *world, *area, *flags)

    def export(self, *flags, **options):
        path = self.folder / "my town.tmj"
        self.surface("--format", "tmj", "--out", path, *flags, **options)
        return Map(path)

    def command(self, path):
        return FARFIELD, "import-map", "--data", self.data, *SEED, "--map", path

    def bring_back(self, path):
        return json.loads(output(*self.command(path)))

    def edited(self):
        """What the stored world has in place of the generated one, by place in the area."""
        before, after = (rows(self.surface("--format", "csv", stored=s)) for s in (False, True))
        return {
            (i % WIDTH, i // WIDTH, column): new[column]
            for i, (old, new) in enumerate(zip(before, after))
            for column in ("ground", "cover")
            if old[column] != new[column]
        }

    def one_sheet(self):
        """Flags for the planet's sheet as a file, which is not shaded for each biome."""
        sheet = self.folder / "sheet.png"
        output(FARFIELD, "surface", *SEED, "--write-sheet", "--out", sheet)
        return "--sheet", sheet

    def assert_tiled_draws_as_we_do(self, path, *flags, **options):
        ours, theirs = self.folder / "ours.png", self.folder / "theirs.png"
        self.surface("--format", "png", "--style=tiles", "--out", ours, *flags, **options)
        self.tool("tmxrasterizer", "--no-smoothing", "--hide-layer", "settlements", path, theirs)
        expected = numpy.array(Image.open(ours).convert("RGBA"))
        self.assertEqual(expected.shape, (HEIGHT * 16, WIDTH * 16, 4))
        # The ground layer starts half a tile outside the area.
        drawn = Image.open(theirs).convert("RGBA").crop((8, 8, 8 + WIDTH * 16, 8 + HEIGHT * 16))
        self.assertEqual(numpy.count_nonzero(numpy.array(drawn) != expected), 0)

    def assert_refused(self, path, *reasons):
        self.assert_fails(self.command(path), *reasons)
        self.assertFalse(self.data.exists())

    def test_tiled_draws_an_export_as_we_do(self):
        sheet = self.one_sheet()
        for flags in (sheet, (*sheet, "--border")):
            path = self.export(*flags).path
            self.assert_tiled_draws_as_we_do(path, *flags)
            self.assert_tiled_draws_as_we_do(self.resave(path, "saved.tmx"), *flags)

    def test_tiled_keeps_the_complete_wang_set_and_the_settlements(self):
        saved = json.loads(self.resave(self.export().path, "saved.tmj").read_text())
        (wang,) = saved["tilesets"][0]["wangsets"]
        self.assertEqual([colour["name"] for colour in wang["colors"]], GROUNDS)
        self.assertEqual(len({tuple(tile["wangid"]) for tile in wang["wangtiles"]}), 10**4)
        (town,) = saved["layers"][2]["objects"]
        self.assertEqual(town["name"], self.town["name"])
        self.assertEqual((town["x"] // 16, town["y"] // 16), (WIDTH // 2, HEIGHT // 2))

    def test_an_untouched_map_makes_no_edits(self):
        for flags in ((), ("--border",)):
            path = self.export(*flags).path
            for saved in (path, self.resave(path, "saved.tmx")):
                self.assertEqual(self.bring_back(saved), {"planet": self.planet, "tiles": 0})

    def test_only_changed_tiles_become_edits_and_only_once(self):
        painted = self.export("--border")
        for x in (10, 11, 12):
            painted.brush(x, 8, "lava")
        painted.put_cover(20, 9, CRYSTAL)
        painted.put(painted.cover, WIDTH // 2, HEIGHT // 2, 0)
        # The border is there, and looks like a crag already.
        painted.put_cover(0, 0, CRAG + 1)
        path = self.resave(painted.save(), "saved.tmj")
        self.assertEqual(self.bring_back(path)["tiles"], 5)
        expected = {(x, 8, "ground"): "lava" for x in (10, 11, 12)}
        expected |= {(20, 9, "cover"): "crystal", (WIDTH // 2, HEIGHT // 2, "cover"): "none"}
        self.assertEqual(self.edited(), expected)
        self.assertEqual(self.bring_back(path), {"planet": self.planet, "tiles": 0})
        sheet = self.one_sheet()
        self.assert_tiled_draws_as_we_do(self.export(*sheet, stored=True).path, *sheet, stored=True)

    def test_edits_made_since_the_export_stay_while_a_server_runs(self):
        player = Peer(self, Server(self, *SEED))

        def dig(x, y, **what):
            player.edit(self.planet, set_tiles={"x": self.x + x, "y": self.y + y, **what})

        dig(2, 2, ground="ice")
        painted = self.export(stored=True)
        dig(2, 2, ground="dust")
        dig(11, 8, ground="basalt")
        dig(10, 8, cover="cactus")
        painted.brush(10, 8, "lava")
        self.assertEqual(self.bring_back(painted.save())["tiles"], 1)
        expected = {(2, 2, "ground"): "dust", (11, 8, "ground"): "basalt"}
        expected |= {(10, 8, "ground"): "lava", (10, 8, "cover"): "cactus"}
        self.assertEqual(self.edited(), expected)

    def test_a_stamped_tile_wins_over_its_neighbours_however_it_is_flipped(self):
        painted = self.export()
        tile = painted.tile_with("lava", "ice", "dust", "basalt")
        for n in range(8):
            painted.put(painted.ground, 3 + 3 * n, 5, tile | n * DIAGONAL)
        painted.cover["visible"] = False
        self.assertEqual(self.bring_back(self.resave(painted.save(), "saved.tmx"))["tiles"], 32)
        edited = self.edited()
        # Tiled's own picture says which way each flip turns the corners.
        picture = self.folder / "flips.png"
        self.tool("tmxrasterizer", "--no-smoothing", painted.save(), picture)
        pixels = Image.open(picture)
        seen = {}
        for n in range(8):
            for east, south in ((0, 0), (1, 0), (0, 1), (1, 1)):
                colour = pixels.getpixel(((3 + 3 * n) * 16 + 15 * east, 5 * 16 + 15 * south))
                seen.setdefault(edited[2 + 3 * n + east, 4 + south, "ground"], set()).add(colour)
        self.assertEqual([len(colours) for colours in seen.values()], [1] * 4)
        self.assertEqual(len(set.union(*seen.values())), 4)
        self.assertEqual((edited[2, 4, "ground"], edited[3, 4, "ground"]), ("lava", "ice"))

    def test_every_form_that_tiled_saves_gives_the_same_edits(self):
        painted = self.export()
        painted.brush(10, 8, "lava")
        painted.put(painted.cover, 3, 4, painted.cover_set["firstgid"] + CRYSTAL | HORIZONTAL)
        plain = self.resave(painted.save(), "plain.tmx").read_text()
        paths = []
        for infinite in "01":
            for compression in (None, "", "zlib", "gzip", "zstd"):
                name = f"{infinite}-{compression}"
                text = plain.replace('infinite="0"', f'infinite="{infinite}"')
                if compression is not None:
                    # Tiled saves all the layers in the form of the last that it read.
                    text = text.replace("</map>", empty_layer(compression) + "</map>")
                source = self.folder / f"{name}-source.tmx"
                source.write_text(text)
                paths += [self.resave(source, f"{name}.{kind}") for kind in ("tmx", "tmj")]
                for path in paths[-2:]:
                    self.assertEqual("chunk" in path.read_text(), infinite == "1")
                    self.assertEqual("base64" in path.read_text(), compression is not None)
                    self.assertIn(compression or "", path.read_text())
        # The XML form, which Tiled no longer offers but keeps.
        source.write_text(re.sub('<data encoding="csv">([^<]*)', as_elements, plain))
        paths.append(self.resave(source, "elements.tmx"))
        self.assertIn("<tile gid=", paths[-1].read_text())
        expected = {(10, 8, "ground"): "lava", (3, 4, "cover"): "crystal"}
        self.assertEqual(self.bring_back(paths[0])["tiles"], 2)
        self.assertEqual(self.edited(), expected)
        for path in paths[1:]:
            with self.subTest(path.name):
                self.data = self.folder / f"world-{path.name}"
                self.assertEqual(self.bring_back(path)["tiles"], 2)
                self.assertEqual(self.edited(), expected)

    def test_groups_added_layers_and_outside_tile_sets_are_read(self):
        painted = self.export()
        painted.brush(10, 8, "lava")
        crystal = painted.cover_set["firstgid"] + CRYSTAL
        painted.put(painted.add_layer("gems"), 3, 4, crystal)
        painted.put(painted.add_layer("draft", visible=False), 5, 6, crystal)
        painted.ground["name"], painted.cover["visible"] = "Terrain", False
        # Another set goes first, so ours are renumbered.
        other = {**painted.cover_set, "name": "mine", "properties": [], "firstgid": 1}
        sets = [other]
        for tile_set, kind in ((painted.ground_set, "tsx"), (painted.cover_set, "json")):
            source, name = self.folder / "set.tsj", f"{tile_set['name']}.{kind}"
            source.write_text(json.dumps({**tile_set, "type": "tileset"}))
            self.tool("tiled", "--export-tileset", kind, source, self.folder / name)
            sets.append({"firstgid": tile_set["firstgid"] + 5000, "source": name})
        for layer in painted.json["layers"]:
            if "data" in layer:
                layer["data"] = [cell and cell + 5000 for cell in layer["data"]]
        group = {"type": "group", "name": "all", "opacity": 1, "visible": True, "offsetx": 32}
        painted.json.update(tilesets=sets, layers=[{**group, "layers": painted.json["layers"]}])
        for name in ("saved.tmx", "saved.tmj"):
            self.data = self.folder / f"world-{name}"
            path = self.resave(painted.save(), name)
            self.bring_back(path)
            self.assertEqual(self.edited(), {(10, 8, "ground"): "lava", (3, 4, "cover"): "crystal"})
        (self.folder / "ground.tsx").unlink()
        self.assert_fails(self.command(path), "ground.tsx.*no such file")

    def test_an_infinite_map_may_be_painted_past_its_edge_and_the_wrap(self):
        self.x = 1
        painted = self.export()
        painted.json["infinite"] = True
        for layer in (painted.ground, painted.cover):
            whole = {key: layer[key] for key in ("x", "y", "width", "height")}
            layer["chunks"] = [{**whole, "data": layer.pop("data")}]
        crystal = painted.cover_set["firstgid"] + CRYSTAL
        painted.cover["chunks"].append(dict(x=-3, y=-2, width=1, height=1, data=[crystal]))
        self.assertEqual(self.bring_back(self.resave(painted.save(), "saved.tmx"))["tiles"], 1)
        self.x, self.y = self.x - 3, self.y - 2
        self.assertEqual(self.edited(), {(0, 0, "cover"): "crystal"})

    def test_ground_is_painted_up_to_the_pole(self):
        self.y = 0
        painted = self.export()
        painted.put(painted.ground, 5, 0, painted.tile_with(*["lava"] * 4))
        self.bring_back(painted.save())
        self.assertEqual(self.edited(), {(4, 0, "ground"): "lava", (5, 0, "ground"): "lava"})

    def test_changed_tiles_that_contradict_each_other_are_refused(self):
        painted = self.export()
        painted.put_cover(20, 9, CRYSTAL)
        painted.put(painted.ground, 5, 6, painted.tile_with(*["lava"] * 4))
        painted.put(painted.ground, 6, 7, painted.tile_with(*["ice"] * 4))
        place = f"tile {self.x + 5},{self.y + 6} lava and ice"
        self.assert_refused(painted.save(), "5,6 and 6,7 contradict", place)

    def test_a_map_of_another_world_is_refused(self):
        path = self.export().path
        settings = self.folder / "other.toml"
        settings.write_text("[surface]\nmountain_height = 90\nsettlement_density = 0\n")
        for world in (("--seed", "other"), (*SEED, "--config", settings)):
            command = FARFIELD, "import-map", "--data", self.data, *world, "--map", path
            self.assert_fails(command, "another world", re.escape(self.planet), "my town.tmj")

    def test_a_map_that_cannot_be_understood_is_refused_by_name(self):
        painted = self.export()
        clean = copy.deepcopy(painted.json)
        ground, forest = painted.tile_with(*["lava"] * 4), painted.cover_set["firstgid"] + FOREST
        bomb = base64.b64encode(zlib.compress(bytes(1 << 26))).decode()
        packed = {"encoding": "base64", "compression": "zlib", "data": bomb}

        def put(layer, cell):
            return lambda map: painted.put(map["layers"][layer], 7, 9, cell)

        def foreign(map):
            map["tilesets"].append({"firstgid": 20000, "name": "dungeon"})
            put(1, 20003)(map)

        for change, reason in (
            (foreign, 'cell 7,9 of layer "cover" .*unknown tile: number 3 .*"dungeon"'),
            (put(1, 99999), "unknown tile.*99999"),
            (put(1, ground), "7,9 .* ground tile"),
            (put(0, forest), "7,9 .* cover tile"),
            (put(0, 0), "7,9 has been erased"),
            (put(0, -1), 'layer "ground": a cell must be'),
            (lambda map: map["layers"][0].update(offsetx=8), "offset is -8,-8, not 8,-8"),
            (lambda map: map["layers"][0].update(packed), 'layer "ground": .* not 1271 cells'),
            (lambda map: map["layers"][0].update(packed, width=9999, height=9999), "cells in all"),
            (lambda map: map["layers"][1]["data"].pop(), "1270 cells, not 41 x 31"),
            (lambda map: map["layers"].pop(1), "no tile layer named cover"),
            (lambda map: map.update(width=50), "resized from 41 x 31 to 50 x 31"),
            (lambda map: map.update(orientation="isometric"), "isometric"),
            (lambda map: map.pop("properties"), "no property farfield.world"),
        ):
            with self.subTest(reason):
                painted.json = copy.deepcopy(clean)
                change(painted.json)
                self.assert_refused(painted.save(), reason)
        path = painted.save()
        for text, reason in (
            (json.dumps(clean)[:5000], "parse error at line 1"),
            ("<map><layer>", "bad XML"),
            ("<map>" + "<group>" * 999 + "</group>" * 999 + "</map>", "nested"),
            ('{"layers":' + "[" * 99999 + "]" * 99999 + "}", "nested"),
            ("", "neither JSON nor XML"),
        ):
            path.write_text(text)
            self.assert_refused(path, "painted.tmj", reason)


def empty_layer(compression):
    """Of one cell, in TMX."""
    data = {
        "": "AAAAAA==",
        "zlib": "eJxjYGBgAAAABAAB",
        "gzip": "H4sIAAAAAAAAA2NgYGAAABzfRCEEAAAA",
        "zstd": "KLUv/SAEIQAAAAAAAA==",
    }[compression]
    form = f'encoding="base64" compression="{compression}"'
    return f'<layer id="9" name="empty" width="1" height="1"><data {form}>{data}</data></layer>'


def as_elements(match):
    return "<data>" + "".join(f'<tile gid="{cell.strip()}"/>' for cell in match[1].split(","))
