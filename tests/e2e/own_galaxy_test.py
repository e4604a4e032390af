"""A game's own realms, traits and sites, on a running server."""

import json
import re

from harness import FARFIELD, SOURCE, Server, json_lines, output, position, rows, run
from tokens import SECRET, TokenTest, bearer, token
from web import Web

TABLES = """
galaxy = { shape = "uniform", density_per_ly3 = 0.002 }

[[realm]]
name = "Home"
centre = "spawn"
radius_ly = 20

[[trait]]
name = "ore"
where = "kind = belt"
properties = { ore = [100, 500] }
hidden_properties = { core = "secret-core" }

[[trait]]
name = "secret-trait"
hidden = true
properties = { vault = "secret-vault" }

[[site]]
kind = "wreck"
density = 3e-4
properties = { scrap = [1, 100] }
hidden_properties = { trap = "secret-trap" }

[[site]]
kind = "dock"
place = "orbit"
hidden_properties = { spy = "secret-spy" }
"""
EXPANSION = """
[[realm]]
name = "Rim"
centre = "spawn"
radius_ly = 60

[[trait]]
name = "gold"
where = "kind = belt"
properties = { gold = 7, ore = 1 }

[[site]]
kind = "gate"
density = 1e-4
"""
SECRETS = {"secret-core", "secret-trait", "secret-vault", "secret-trap", "secret-spy"}


def secrets(*things):
    return set(re.findall(r"secret-[a-z]+", "".join(map(str, things))))


class OwnGalaxy(TokenTest):
    def setUp(self):
        super().setUp()
        self.config = self.folder / "world.toml"
        self.config.write_text(TABLES)
        self.expansion = self.folder / "expansion.toml"
        self.expansion.write_text(EXPANSION)
        self.start()
        self.view = {"position": position(*self.at), "distance_ly": 30, "scan_ly": 15}
        self.wreck, self.belt, self.dock = (self.first(kind) for kind in ("wreck", "belt", "dock"))

    def serve(self, *flags, **options):
        return Server(self, "--config", self.config, *flags, **options)

    def first(self, kind):
        return self.admin.ask(nearest={"filter": {"kinds": [kind]}}).objects.objects[0]

    def now(self, thing):
        return self.admin.ask(lookup={"id": thing.id}).objects.objects[0]

    def revise(self, file=None):
        flags = ("--data", self.data, "--config", file or self.expansion, "--token-secret", SECRET)
        return run(FARFIELD, "revise-galaxy", *flags)

    def everything_for(self, text):
        """All that a client can get hold of near the spawn."""
        peer = self.peer(text)
        peer.ask(view=self.view)
        sphere = {"centre": position(*self.at), "radius_ly": 15}
        peer.ask(stars=sphere)
        peer.ask(scan=sphere)
        peer.ask(features={**sphere, "kinds": ["wreck"]})
        peer.ask(nearest={"filter": {"kinds": ["wreck", "belt", "dock", "star"]}, "count": 50})
        region = {"centre": ",".join(self.at), "radius_ly": 15}
        pages = [("/v1/world", {}), ("/v1/systems", region), ("/v1/log", {})]
        for thing in (self.wreck, self.belt, self.dock):
            peer.ask(lookup={"id": thing.id})
            pages.append(("/v1/find", {"id": thing.id}))
        return *peer.log, *(self.web.get(path, bearer(text), **query).body for path, query in pages)

    def test_what_is_hidden_reaches_only_admins_before_and_after_edits(self):
        watcher = self.peer(token("Bob"))
        watcher.ask(view=self.view)
        for _ in range(2):
            self.assertEqual(secrets(*self.everything_for(token("root", "admin"))), SECRETS)
            for text in (token("Ada"), ""):
                self.assertEqual(secrets(*self.everything_for(text)), set())
            ada = self.peer(token("Ada"))
            for target in (self.wreck.id, self.belt.id, self.dock.id, self.star):
                ada.edit(target, set_owner={"owner": "Ada"})
            self.assertEqual(secrets(*ada.log), set())
        watcher.ask(ping={})
        self.assertIn(self.wreck.id, watcher.objects())
        self.assertEqual(secrets(*watcher.log), set())

    def test_a_filter_tells_a_player_nothing_hidden(self):
        where = {"kinds": ["wreck"], "where": "property.trap"}
        question = {"filter": where, "max_distance_ly": 30}
        self.assertGreater(len(self.admin.ask(nearest=question).objects.objects), 5)
        ada = self.peer(token("Ada"))
        ada.edit(self.wreck.id, rename={"name": "Mine"})
        self.assertEqual(len(ada.ask(nearest=question).objects.objects), 0)
        refusal = ada.ask(nearest={"filter": {"traits": ["secret-trait"]}})
        self.assert_error(refusal, "INVALID_ARGUMENT")
        self.assertEqual(secrets(ada.ask(nearest={"filter": {"traits": ["secret"]}})), set())

    def test_a_revision_adds_to_a_live_world_and_moves_nothing(self):
        def listed():
            flags = ("--kind=wreck,dock,belt,star", "--count=300")
            return rows(self.server.ask("nearest", *flags))

        self.admin.edit(self.belt.id, add={"key": "ore", "delta": -50})
        before = listed()
        watcher = self.peer(token("Bob"))
        watcher.ask(view=self.view)
        self.assertEqual(json.loads(self.revise().stdout), {"galaxy_revision": 2, "additions": 3})
        while not any(o.kind == "gate" for o in watcher.receive().chunk_content.objects):
            pass
        (revised,) = watcher.received("revised")
        self.assertEqual([trait.name for trait in revised.traits], ["ore", "gold"])
        for _ in range(2):
            self.assertEqual(listed(), before)
            belt = self.now(self.belt)
            self.assertEqual((list(belt.traits), belt.realm), (["ore", "gold"], "Home"))
            self.assertEqual(belt.properties["gold"].integer, 7)
            left = self.belt.properties["ore"].integer - 50
            self.assertEqual(belt.properties["ore"].integer, left)
            rim = self.admin.ask(nearest={"filter": {"realms": ["Rim"]}}).objects.objects[0]
            self.assertGreater(rim.distance_ly, 10)
            self.server.stop()
            self.start()
        self.admin.edit(self.belt.id, add={"key": "gold", "delta": -7, "min": 0})
        self.assertEqual(json.loads(self.revise().stdout)["additions"], 0)
        self.server.stop()
        output(FARFIELD, "log", "verify", "--data", self.data)

    def test_a_revision_that_would_change_a_table_is_refused(self):
        changed = self.folder / "changed.toml"
        changed.write_text(TABLES.replace("3e-4", "4e-4"))
        result = self.revise(changed)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"changed.toml:\d+: site.density cannot change")
        ada = self.peer(token("Ada"))
        edit = ada.send_edit("galaxy", revise_galaxy={"toml": EXPANSION})
        self.assert_error(ada.answer(edit), "FORBIDDEN")
        self.server.stop()
        self.config.write_text(TABLES + EXPANSION)
        command = (FARFIELD, "serve", "--data", self.data, "--config", self.config, "--port=0")
        self.assert_fails(command, "revise-galaxy")

    def test_a_client_that_was_away_during_a_revision_gets_its_view_anew(self):
        def resumed():
            held = [
                {"key": dict(zip(("tier", "x", "y", "z"), key)), "revision": revision}
                for key, revision in first.revisions.items()
            ]
            world = first.welcome.world
            resume = {"world_id": world.world_id, "history_epoch": world.history_epoch}
            peer = self.peer()
            peer.revisions, peer.edited = dict(first.revisions), dict(first.edited)
            peer.send(resume={**resume, "chunks": held})
            peer.ask(view=self.view)
            return peer.received("chunk_content")

        first = self.peer()
        first.ask(view=self.view)
        self.assertEqual(resumed(), [])
        self.admin.edit("galaxy", revise_galaxy={"toml": EXPANSION})
        self.assertIn("gate", {o.kind for content in resumed() for o in content.objects})

    def test_a_rollback_gives_back_what_was_mined_and_keeps_the_revision(self):
        ada = self.peer(token("Ada"))
        ada.edit(self.belt.id, add={"key": "ore", "delta": -99})
        ada.edit(self.wreck.id, destroy={})
        ada.edit(self.dock.id, rename={"name": "Hers"})
        self.admin.edit("galaxy", revise_galaxy={"toml": EXPANSION})
        ada.edit(self.belt.id, add={"key": "gold", "delta": -2})
        self.server.stop()
        output(FARFIELD, "log", "rollback", "--data", self.data, "--player=Ada", "--since=1h")
        output(FARFIELD, "log", "verify", "--data", self.data)
        self.start()
        belt = self.now(self.belt)
        self.assertEqual(belt.properties["ore"], self.belt.properties["ore"])
        self.assertEqual(belt.properties["gold"].integer, 7)
        self.assertEqual(self.now(self.wreck).properties, self.wreck.properties)
        self.assertEqual(self.now(self.dock).name, self.dock.name)

    def test_scans_and_maps_know_the_tables(self):
        flags = ("--range=15", "--where=kind = belt and property.ore > 300")
        systems = json_lines(self.server.ask("scan", *flags))
        self.assertGreater(len(systems), 3)
        for system in systems:
            ores = [int(belt["properties"]["ore"]["integer"]) for belt in system["belts"]]
            self.assertGreater(max(ores), 300)
        for layer, name in (("realms", "Home"), ("sites", "wreck")):
            flags = ("--around=spawn", "--span=100", "--width=32", "--format=json")
            values = json.loads(
                output(FARFIELD, "map", "--config", self.config, "--layer", layer, *flags)
            )
            self.assertEqual(values["names"][0], name)
            self.assertEqual(set(values["values"]), {0, 1})
            tile = Web(self, self.server).get(f"/v1/maps/{layer}/0/0/0.png")
            self.assertEqual(tile.status, 200, tile.body)

    def test_the_manuals_tables_and_commands_work(self):
        page = (SOURCE / "docs" / "own-galaxy.md").read_text()
        self.config.write_text("".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)))
        info = json.loads(output(FARFIELD, "info", "--config", self.config))
        self.assertEqual([site["kind"] for site in info["sites"]], ["wreck", "station"])
        self.assertGreater(min(site["estimate"]["near_spawn"] for site in info["sites"]), 1000)
        filters = (SOURCE / "docs" / "filters.md").read_text()
        for line in re.search(r"```text\n(.*?)```", filters, re.DOTALL)[1].splitlines():
            found = output(FARFIELD, "nearest", "--config", self.config, "--where", line)
            self.assertEqual(len(rows(found)), 10, line)
