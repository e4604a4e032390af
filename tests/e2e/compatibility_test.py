"""What each release stored, in tests/compatibility, still opens and answers as it did."""

import json
import sqlite3
from contextlib import closing

from farfield.v1 import edits_pb2
from harness import FARFIELD, Process, Server, output, until
from recorded_world import RecordedWorldTest
from released import GOLDEN, answer, records, unpacked

ANY_PORTS = "--port=0", "--http-port=0"
# The records in an older format.
MIGRATED = "version_1*"


class Compatibility(RecordedWorldTest):
    def releases(self, holding="world.db", named="version_*"):
        for release in records(holding, named):
            self.data = self.folder / release.name
            yield release

    def test_every_kind_of_edit_is_in_a_record(self):
        operations = edits_pb2.Edit.DESCRIPTOR.oneofs_by_name["operation"]
        unrecorded = {field.name for field in operations.fields}
        for release in self.releases("log.jsonl"):
            for line in unpacked(release, "log.jsonl").splitlines()[1:]:
                unrecorded -= json.loads(line)["edit"].keys()
        self.assertEqual(unrecorded, set(), "add a record: see docs/compatibility.md")

    def test_no_released_golden_hash_is_changed_or_dropped(self):
        today = set(GOLDEN.read_bytes().splitlines())
        for release in self.releases("hashes.txt"):
            self.assertEqual(set(unpacked(release, "hashes.txt").splitlines()) - today, set())

    def test_a_folder_opens_with_the_same_content_and_takes_more_edits(self):
        for release in self.releases():
            self.unpack_folder(release)
            self.check(release)

    def test_a_database_opens_with_the_same_content_and_takes_more_edits(self):
        postgres = self.postgres()
        for release in self.releases("postgres.sql"):
            postgres.sql(f"CREATE DATABASE {release.name}")
            postgres.sql(unpacked(release, "postgres.sql").decode(), release.name)
            self.check(release, "--database", postgres.root + release.name)

    def test_a_backup_is_restored_with_the_same_content(self):
        for release in self.releases("backup.db"):
            backup = self.folder / f"{release.name}-backup"
            self.unpack_folder(release, backup, "backup.db")
            output(FARFIELD, "restore", "--from", backup, "--data", self.data)
            self.check(release)

    def test_a_folder_in_an_older_format_is_moved_or_restored_to_a_database(self):
        postgres = self.postgres()
        commands = ("migrate", "--data"), ("restore", "--from")
        for release, command in zip(self.releases(named=MIGRATED), commands):
            self.unpack_folder(release)
            postgres.sql(f"CREATE DATABASE {release.name}")
            database = "--database", postgres.root + release.name
            output(FARFIELD, *command, self.data, *database)
            self.check(release, *database)

    def test_a_kill_in_the_middle_of_a_folders_migration_leaves_it_as_it_was(self):
        for release in self.releases(named=MIGRATED):
            self.unpack_folder(release)
            before = self.sqlite()
            # The last step of the migration then fills the write-ahead log, and never ends.
            self.sqlite(
                "CREATE TRIGGER stall AFTER UPDATE ON chunks BEGIN "
                "UPDATE world SET settings = zeroblob(99000000); SELECT count(*) FROM "
                "(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n); END"
            )
            server = Process(self, FARFIELD, "serve", "--data", self.data, *ANY_PORTS)
            wal = self.data / "world.db-wal"
            until(lambda: wal.exists() and wal.stat().st_size > 10**7)
            server.kill()
            self.assertEqual(self.sqlite("DROP TRIGGER stall"), before)
            self.check(release)

    def sqlite(self, statement="SELECT 1"):
        """Gives all that the folder's database holds afterwards."""
        with closing(sqlite3.connect(self.data / "world.db")) as database:
            database.execute(statement)
            return [*database.iterdump(), *database.execute("PRAGMA user_version")]

    def test_and_so_does_one_in_the_middle_of_a_databases(self):
        for release in self.releases(named=MIGRATED):
            postgres = self.postgres()
            postgres.sql(unpacked(release, "postgres.sql").decode())
            postgres.sql(
                "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS "
                "'BEGIN PERFORM pg_sleep(600); RETURN NEW; END'; CREATE TRIGGER stall AFTER "
                "UPDATE ON farfield.chunks FOR EACH ROW EXECUTE FUNCTION stall()"
            )
            server = Process(self, FARFIELD, "serve", "--database", postgres.url, *ANY_PORTS)
            stalled = "FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
            until(lambda: postgres.sql(f"SELECT pid {stalled}"))
            server.kill()
            postgres.sql(f"SELECT pg_terminate_backend(pid) {stalled}; DROP FUNCTION stall CASCADE")
            self.assertEqual(postgres.sql("SELECT to_regclass('farfield.lists')"), "")
            self.check(release, "--database", postgres.url)

    def test_what_had_an_owner_is_listed_and_mapped_before_and_after_the_migration(self):
        def asked():
            flags = "--around=spawn", "--span=4096", "--width=32", "--format=json"
            listed = answer(["objects", "--format=json"], "--data", self.data)
            return listed, answer(["map", "--layer=owners", *flags], "--data", self.data)

        for release in self.releases("log.jsonl", MIGRATED):
            self.unpack_folder(release)
            listed, (owners,) = asked()
            self.assertIn("Ada", [each.get("owner") for each in listed])
            self.assertTrue(owners["owners"])
            Server(self).stop()
            self.assertEqual(asked(), (listed, [owners]))

    def test_an_exported_log_makes_the_same_content(self):
        for release in self.releases("log.jsonl"):
            self.import_log(release)
            self.check(release, same_world=False)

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
            self.unpack_folder(records("world.db")[0])
            with closing(sqlite3.connect(self.data / "world.db")) as database, database:
                database.execute(change)
            before = (self.data / "world.db").read_bytes()
            serve = "serve", *ANY_PORTS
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
