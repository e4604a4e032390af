"""Planetary systems, through every door: the programs, HTTP and the stream."""

import json
import math
import os
import pty
import subprocess
import time

from harness import FARFIELD, SOURCE, UNIFORM, Peer, Server, WorldTest
from harness import box, json_lines, output, position, rows
from web import Web

SOL = ("--systems", SOURCE / "examples" / "solar_system.toml")
NEARBY = ("--stars", SOURCE / "examples" / "nearby_stars.csv")


def by_id(systems):
    """Lists that are empty are left out, as they are inside an HTTP answer."""
    return {s["id"]: {key: value for key, value in s.items() if value != []} for s in systems}


class Systems(WorldTest):
    def test_every_door_gives_the_same_systems_before_and_after_edits(self):
        server = self.serve()
        web = Web(self, server)

        def everywhere():
            local = json_lines(output(FARFIELD, "system", "--data", self.data, *box(0, 24)))
            self.assertEqual(json_lines(server.ask("scan", *box(0, 24))), local)
            pages = web.pages("/v1/systems", limit=7, **{"from": "0,0,0", "to": "24,24,24"})
            self.assertEqual(by_id(s for page in pages for s in page["systems"]), by_id(local))
            streamed = by_id(json_lines(server.ask("scan", "--at=12,12,12", "--range=21")))
            self.assertEqual({i: streamed[i] for i in by_id(local)}, by_id(local))
            self.assertEqual(web.json("/v1/system", id=local[0]["name"]), local[0])
            return local

        before = everywhere()
        stars = {star["id"] for star in rows(server.ask("stars", *box(0, 24)))}
        self.assertEqual({system["id"] for system in before}, stars)
        first, second, third = [system for system in before if system["moons"]][:3]
        planet = first["moons"][0]["parent"]
        for flags in (
            f"--create station --orbit={planet} --axis 0.001 --name=Dock",
            f"--id={planet} --destroy",
            f"--id={first['id']} --name=Haven --position=23,1,1",
            f"--id={second['id']} --destroy",
            f"--id={third['moons'][0]['id']} --name=Pebble --set-integer ore=3",
            '--create star --id=o-new --spectral-type K1V --position=2,3,4 --name="Émber\\<',
        ):
            server.ask("edit", *flags.split())
        after = by_id(everywhere())
        self.assertEqual(set(after), stars - {second["id"]} | {"o-new"})
        haven = after[first["id"]]
        self.assertEqual((haven["x"], haven["objects"][0]["parent"]), ("23", planet))
        self.assertEqual(haven["destroyed"][0]["id"], planet)

    def test_json_always_has_the_fields_that_scripts_rely_on(self):
        systems = json_lines(output(FARFIELD, "system", *UNIFORM, *box(0, 50)))
        self.assertTrue(any(system["planets"] == [] for system in systems))
        hole = json.loads(
            output(FARFIELD, *"nearest --has black_hole --count 1 --format json".split())
        )
        systems += json_lines(output(FARFIELD, "system", f"--id={hole['matches'][0]}"))
        self.assertIn("BH", [star["spectral_type"] for star in systems[-1]["stars"]])
        star = {"spectral_type", "mass_solar", "radius_solar", "temperature_k", "luminosity_solar"}
        planet = set(
            "id mass_earth radius_earth semi_major_axis_au eccentricity period_days".split()
        )
        for system in systems:
            self.assertTrue(all(star <= set(body) for body in system["stars"]), system)
            self.assertTrue(all(planet <= set(body) for body in system["planets"]), system)

    def test_a_terminal_gets_a_tree_and_the_spawn_planet_is_habitable(self):
        spawn = json.loads(output(FARFIELD, "info"))["spawn"]
        suffix = spawn["planet"].removeprefix(spawn["star"])
        ours, theirs = pty.openpty()
        with subprocess.Popen([FARFIELD, "system"], stdout=theirs), open(ours) as screen:
            os.close(theirs)
            line = next(line for line in screen if f"[{suffix}]" in line)
        self.assertRegex(line, "─ .* terran, .* HABITABLE")

    def test_a_scanning_client_is_sent_systems_as_it_nears_them_and_as_they_are_made(self):
        server = self.serve("--max-scan", "12")
        peer = Peer(self, server)
        self.assertEqual(peer.welcome.limits.scan_ly, 12)
        self.assert_error(peer.ask(view={"position": position(0), "scan_ly": 13}), "TOO_LARGE")

        def scanned():
            return {s.id for content in peer.received("chunk_content") for s in content.systems}

        peer.look(0)
        self.assertEqual(scanned(), set())
        far = {star["id"] for star in rows(server.ask("stars", *box(94, 106)))}
        peer.ask(view={"position": position(0), "scan_ly": 12})
        self.assertTrue(scanned() and far and not far & scanned())
        peer.ask(view={"position": position(100, 100, 100), "scan_ly": 12})
        self.assertLessEqual(far, scanned())

        output(FARFIELD, "import", "--data", self.data, *SOL, "--origin=100,100,100")
        peer.edit("o-sol.p3", rename={"name": "Terra"})
        self.assertEqual(peer.objects()["o-sol"].system.planets[4].name, "Jupiter")
        self.assertEqual(peer.objects()["o-sol.p3"].name, "Terra")

    def test_clients_agree_with_the_worlds_clock_on_where_bodies_are(self):
        config = self.folder / "clock.toml"
        config.write_text("[clock]\nepoch = 2020-01-01\nrate = 60\n")
        output(FARFIELD, "import", "--data", self.data, "--config", config, *SOL)
        server = Server(self)

        def places(*flags):
            found = rows(server.ask("scan", "--id=Earth", "--format=positions", *flags))
            return {row["name"]: row for row in found}

        def days():
            return (time.time() - 1577836800) * 60 / 86400

        before, now, after = days(), float(places()["Sol"]["days"]), days()
        slack = after - before
        self.assertTrue(before - slack <= now <= after + slack, (before, now, after))
        equinox = places("--days=78.82")
        earth, moon = ([float(equinox[n][f"{a}_au"]) for a in "xyz"] for n in ("Earth", "Moon"))
        self.assertLess(math.dist(earth, (-0.996, 0, 0)), 0.002)
        self.assertAlmostEqual(math.dist(earth, moon), 0.00257, delta=0.00015)

    def test_pictures_are_the_same_from_the_program_and_from_http(self):
        output(FARFIELD, "import", "--data", self.data, *UNIFORM, *SOL)
        file = self.folder / "sol.png"
        output(FARFIELD, "system", "--data", self.data, "--id=Sol", "--format=png", "--out", file)
        self.assertEqual(file.read_bytes()[:4], b"\x89PNG")
        self.assertEqual(
            Web(self, self.serve()).get("/v1/system.png", id="Sol").body, file.read_bytes()
        )

    def test_wrong_questions_name_their_cause(self):
        self.assert_fails([FARFIELD, "system", "--id=s1_1_1.p1"], "s1_1_1.p1")
        self.assert_fails([FARFIELD, "system", "--id=g0_0_0"], "in no system")
        self.assert_fails([FARFIELD, "system", *box(0, 9000)], "smaller region")
        self.assert_fails([FARFIELD, "system", *box(0, 9), "--format=png"], "one system")
        self.assert_fails([FARFIELD, "nearest", "--has", "cheese"], "habitable_planet")


class Import(WorldTest):
    def load(self, *flags):
        return FARFIELD, "import", "--data", self.data, *flags

    def test_an_import_is_one_batch_with_or_without_a_server(self):
        first = json.loads(output(*self.load(*UNIFORM, *SOL, *NEARBY, "--clear-radius=13")))
        self.assertGreater(first["cleared"], 10)
        server = self.serve()
        near = rows(server.ask("nearest", "--at=0,0,0", "--count=99", "--max-distance=13"))
        self.assertEqual({star["id"] for star in near}, set(first["created"]))

        again = json.loads(output(*self.load(*NEARBY, "--replace", "--origin=500,0,0")))
        self.assertEqual(again["replaced"], len(again["created"]))
        self.assertEqual(server.find("o-sirius")["x"], "493.8")
        log = json_lines(server.ask("follow", "--stored"))
        self.assertEqual({r["batch_first"] for r in log}, {"1", again["first_sequence"]})

        server.kill()
        output(*self.load(*SOL, "--replace"))
        self.assertFalse((self.data / "server-address").exists())

    def test_a_bad_row_imports_nothing(self):
        server = self.serve()
        file = self.folder / "stars.csv"
        file.write_text("name,x,y,z,spectral_type\nGood,1,2,3,G2V\nFar,9e19,0,0,G2V\n")
        self.assert_fails(self.load("--stars", file), "stars.csv, row 3: .* edge of the world")
        self.assertEqual(server.ask("follow", "--stored"), "")

    def test_a_listing_of_stars_imports_into_another_world(self):
        file = self.folder / "stars.csv"
        file.write_text(output(FARFIELD, "stars", *UNIFORM, *box(0, 16)))
        output(*self.load(*UNIFORM, "--seed=other", "--stars", file, "--clear-radius=28"))
        copied = output(FARFIELD, "stars", "--data", self.data, *box(0, 16))

        def facts(text):
            return sorted(list(row.values())[1:] for row in rows(text))

        self.assertEqual(facts(copied), facts(file.read_text()))
