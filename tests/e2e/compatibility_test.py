"""What each release stored, in tests/compatibility, still opens and answers as it did."""

import gzip
import json
import sqlite3
from contextlib import closing

from harness import FARFIELD, SOURCE, Server, WorldTest, output
from postgres import Postgres
from released import answer, interface, losses

RELEASES = sorted((SOURCE / "tests" / "compatibility").glob("version_*"))


def unpacked(release, name):
    return gzip.decompress((release / f"{name}.gz").read_bytes())


class Compatibility(WorldTest):
    def releases(self, holding="world.db"):
        releases = [release for release in RELEASES if (release / f"{holding}.gz").exists()]
        self.assertTrue(releases)
        for release in releases:
            self.data = self.folder / release.name
            yield release

    def unpack_folder(self, release):
        self.data.mkdir()
        (self.data / "world.db").write_bytes(unpacked(release, "world.db"))

    def check(self, release, *database, same_world=True):
        store = database or ("--data", self.data)
        # A server may have to migrate it first.
        server = Server(self, *database)
        recorded = json.loads(unpacked(release, "answers.json"))
        # A copy has a history of its own, and an import is another world.
        for key in ("history_epoch",) if same_world else ("history_epoch", "world_id"):
            del recorded[0]["answer"][0][key]
        for entry in recorded:
            self.assertEqual(
                list(losses(entry["answer"], answer(entry["ask"], *store))), [], entry["ask"]
            )

        sun = recorded[0]["answer"][0]["spawn"]["star"]
        first = (f"--id={sun}", "--player=Ada", "--name=Haven “é”", "--owner=Ada")
        resent = json.loads(server.ask("edit", *first, "--edit-id=first"))
        self.assertEqual(resent["first_sequence"], "1")
        added = json.loads(server.ask("edit", *first))
        self.assertEqual(
            int(added["first_sequence"]), int(recorded[1]["answer"][-1]["sequence"]) + 1
        )
        output(FARFIELD, "log", "verify", *store)

    def test_a_folder_opens_with_the_same_content_and_takes_more_edits(self):
        for release in self.releases():
            self.unpack_folder(release)
            self.check(release)

    def test_a_database_opens_with_the_same_content_and_takes_more_edits(self):
        for release in self.releases():
            postgres = Postgres()
            self.addCleanup(postgres.close)
            postgres.sql(unpacked(release, "postgres.sql").decode())
            self.check(release, "--database", postgres.url)

    def test_an_exported_log_makes_the_same_content(self):
        for release in self.releases("log.jsonl"):
            log = self.folder / "log.jsonl"
            log.write_bytes(unpacked(release, "log.jsonl"))
            output(FARFIELD, "log", "import", "--data", self.data, "--file", log)
            self.check(release, same_world=False)

    def test_every_released_flag_route_and_setting_is_still_there(self):
        today = interface()
        for release in self.releases("interface.json"):
            self.assertEqual(set(json.loads(unpacked(release, "interface.json"))) - today, set())

    def test_a_world_from_a_newer_version_is_refused_untouched(self):
        for name, change in {
            "format": "PRAGMA user_version = 1000",
            "generator": "UPDATE world SET settings = CAST(replace(settings, "
            "'galaxy.version = 1', 'galaxy.version = 9') AS BLOB)",
            "field": "UPDATE world SET settings = CAST(settings || x'f80701' AS BLOB)",
            "revision": "UPDATE surface_revisions SET settings = CAST(replace(settings, "
            "'surface.version = 1', 'surface.version = 9') AS BLOB)",
        }.items():
            self.data = self.folder / name
            self.unpack_folder(RELEASES[0])
            with closing(sqlite3.connect(self.data / "world.db")) as database, database:
                database.execute(change)
            before = (self.data / "world.db").read_bytes()
            serve = "serve", "--port=0", "--http-port=0"
            copy = self.folder / "copy"
            for command in (
                serve,
                ("info",),
                ("new-epoch",),
                ("backup", "--out", copy),
                ("log", "compact", "--keep=0s"),
                ("log", "export", "--out", copy),
            ):
                self.assert_fails((FARFIELD, *command, "--data", self.data), "newer")
            self.assert_fails((FARFIELD, "restore", "--from", self.data, "--data", copy), "newer")
            self.assertFalse(copy.exists())
            self.assertTrue((self.data / "world.db").read_bytes() == before, name)
