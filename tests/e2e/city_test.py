"""Cities, through the commands, the stream and HTTP."""

import json
import tomllib
from collections import Counter

from harness import FARFIELD, Peer, json_lines, output, rows
from web import Web, WebTest

ZOO = """extend = true

[[landmark]]
name = "zoo"
min = 2
footprint = '''
#####
#...#
#####
'''
"""


def places(part):
    return [(tile["x"], tile["y"]) for tile in part["tiles"]]


class Cities(WebTest):
    def farfield(self, command, *flags):
        return output(FARFIELD, command, "--data", self.data, *flags)

    def city(self):
        return json.loads(self.farfield("settlements", "--kind", "city", "--limit", "1"))

    def covers(self, city):
        listed = rows(self.farfield("surface", "--around", city["id"], "--format", "csv"))
        width = json.loads(self.farfield("surface"))["width"]
        return {(int(row["x"]) % width, int(row["y"])): row["cover"] for row in listed}

    def config(self, catalogue):
        (self.folder / "landmarks.toml").write_text(catalogue)
        (self.folder / "world.toml").write_text('[surface]\nlandmarks = "landmarks.toml"\n')
        return "--config", self.folder / "world.toml"

    def picture(self, web, tile, zones):
        """At four pixels to a tile."""
        answer = web.get(
            f"/v1/surfaces/spawn/8/{tile['x'] // 64}/{tile['y'] // 64}.png", zones=zones
        )
        self.assertEqual(answer.status, 200)
        return answer.body

    def test_the_spawn_planet_has_twenty_that_keep_their_minimums(self):
        cities = json_lines(output(FARFIELD, "settlements", "--kind", "city"))
        catalogue = tomllib.loads(output(FARFIELD, "settlements", "--catalogue"))["landmark"]
        self.assertGreaterEqual(len(cities), 20)
        for city in cities:
            types = [landmark["type"] for landmark in city["landmarks"]]
            for entry in catalogue:
                self.assertIn(types.count(entry["name"]), range(entry["min"], entry["max"] + 1))
            districts = {district["id"]: set(places(district)) for district in city["districts"]}
            for part in city["landmarks"] + city["buildings"]:
                self.assertLessEqual(set(places(part)), districts[part["district"]])
            self.assertEqual(
                {d["faction"] for d in city["districts"]}, {f["id"] for f in city["factions"]}
            )

    def test_taking_a_district_reaches_a_watcher_and_recolours_the_map(self):
        server = self.serve()
        web, city = Web(self, server), self.city()
        district = city["districts"][0]
        taker = next(f["id"] for f in city["factions"] if f["id"] != district["faction"])
        before = {
            zones: self.picture(web, district["marker"], zones)
            for zones in ("off", "plain", "kind", "faction")
        }
        self.assertGreaterEqual(len(set(before.values())), 3)
        watcher = Peer(self, server)
        corner = {"x": city["area"]["x"] + 1, "y": city["area"]["y"] + 1}
        watcher.ask(view={"surface": {"at": corner, "distance_tiles": 1}})

        server.ask("edit", f"--id={district['id']}", f"--faction={taker}")
        while taker not in str(push := watcher.receive()):
            continue
        self.assertIn(district["id"], str(push))
        self.assertLess(push.ByteSize(), 1000)
        self.assertNotEqual(self.picture(web, district["marker"], "faction"), before["faction"])
        self.assertEqual(self.picture(web, district["marker"], "kind"), before["kind"])
        (served,) = web.json("/v1/surfaces/spawn/settlements", id=city["id"])["settlements"]
        self.assertEqual(served["districts"][0]["faction"], taker)
        self.assertEqual({"shortfalls": [], "guests": [], **served}, self.city())
        (streamed,) = watcher.ask(settlements={"id": city["id"]}).settlements.settlements
        self.assertEqual(streamed.districts[0].faction, taker)

        self.assert_fails(
            server.command("edit", f"--id={district['id']}", "--faction=x"), "no faction"
        )
        self.assertEqual(web.get("/v1/surfaces/spawn/8/0/0.png", zones="owner").status, 400)

    def test_a_landmark_is_renamed_and_destroyed_in_every_output(self):
        server = self.serve()
        web, city = Web(self, server), self.city()
        landmark, building = city["landmarks"][0], city["buildings"][0]
        pictures = [self.picture(web, landmark["marker"], "plain")]
        covers = self.covers(city)
        self.assertNotIn("none", [covers[at] for at in places(landmark)])

        server.ask("edit", f"--id={landmark['id']}", "--name=<Moot>", "--set-integer", "seats=9")
        pictures.append(self.picture(web, landmark["marker"], "plain"))
        edited = self.city()["landmarks"][0]
        self.assertEqual((edited["name"], list(edited["properties"])), ("<Moot>", ["seats"]))
        for part in (landmark, building):
            server.ask("edit", f"--id={part['id']}", "--destroy")
            covers.update(dict.fromkeys(places(part), "none"))
        pictures.append(self.picture(web, landmark["marker"], "plain"))
        self.assertEqual(len(set(pictures)), 3)
        self.assertEqual(self.covers(city), covers)
        self.assertTrue(self.city()["landmarks"][0]["gone"])

    def test_a_tiled_map_outlines_what_the_description_lists(self):
        def enclosed(polygon):
            sides = zip(polygon, polygon[1:] + polygon[:1])
            return sum(b["x"] * (b["y"] - a["y"]) for a, b in sides) / 16**2

        self.serve().stop()
        city, path = self.city(), self.folder / "city.tmj"
        self.farfield("surface", "--around", city["id"], "--format=tmj", "--out", path)
        layers = {
            each["name"]: each.get("objects") for each in json.loads(path.read_text())["layers"]
        }
        for name in ("districts", "zones", "landmarks"):
            areas = Counter()
            for shape in layers[name]:
                (part,) = (p["value"] for p in shape["properties"] if p["name"] == "id")
                areas[part] += enclosed(shape["polygon"])
            self.assertEqual(areas, {part["id"]: len(part["tiles"]) for part in city[name]})
        self.assertEqual(
            [m["name"] for m in layers["markers"]], [m["name"] for m in city["landmarks"]]
        )
        paved = sum(cover in ("road", "bridge") for cover in self.covers(city).values())
        self.assertEqual(sum(s["width"] * s["height"] for s in layers["streets"]) / 16**2, paved)

    def test_a_revision_extends_the_catalogue_except_on_an_edited_planet(self):
        def zoos():
            return [
                len(part["tiles"]) for part in self.city()["landmarks"] if part["type"] == "zoo"
            ]

        server = self.serve()
        self.assertEqual(zoos(), [])
        self.farfield("revise-surfaces", *self.config(ZOO))
        self.assertEqual(zoos(), [12, 12])
        server.ask("edit", f"--id={self.city()['id']}", "--name=Zooton")
        self.farfield("revise-surfaces", *self.config("landmark = []"))
        (self.folder / "landmarks.toml").unlink()
        self.assertEqual(zoos(), [12, 12])
        served = Web(self, server).json("/v1/surfaces/spawn/catalogue")
        self.assertEqual(served["types"][-1]["footprints"], [{"rows": ["#####", "#...#", "#####"]}])
        self.assertEqual(served["toml"], self.farfield("settlements", "--catalogue"))

    def test_a_minimum_that_cannot_fit_is_reported_and_a_fault_refused(self):
        vast = '[[landmark]]\nname = "vast"\nmin = 50\nlength = 64\nwidth = 64\n'
        city = json.loads(output(FARFIELD, "settlements", "--limit=1", *self.config(vast)))
        self.assertEqual(
            city["shortfalls"], [{"type": "vast", "minimum": 50, "placed": len(city["landmarks"])}]
        )
        self.assert_fails(
            (FARFIELD, "settlements", *self.config(vast + "max = 2\n")), r"landmarks\.toml:3: min"
        )
