"""Worlds that release 1.0's own programs store now, opened by today's."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from harness import FARFIELD, Server, output
from recorded_world import RecordedWorldTest
from released import GOLDEN, RECORDS

RELEASED_BUILD = Path(os.environ["FARFIELD_RELEASED_BUILD"])
RELEASED = RELEASED_BUILD / "bin" / "farfield"


class ReleasedWorlds(RecordedWorldTest):
    @classmethod
    def setUpClass(cls):
        """The release's own recorder makes the worlds, and notes what the release answers."""
        folder = Path(tempfile.mkdtemp(prefix="farfield-"))
        cls.addClassCleanup(shutil.rmtree, folder)
        tests = RELEASED_BUILD.parent / "tests"
        environment = {
            **os.environ,
            "FARFIELD_BUILD": str(RELEASED_BUILD),
            "PYTHONPATH": f"{tests}/e2e:{RELEASED_BUILD}/tests/e2e/python",
        }
        cls.young, cls.aged = folder / "world", folder / "world_aged"
        recorder = tests / "compatibility" / "record.py"
        output(sys.executable, recorder, cls.young, env=environment, timeout=600)

    def worlds(self):
        for record in (self.young, self.aged):
            self.data = self.folder / record.name
            yield record

    def database(self, postgres, name):
        postgres.sql(f"CREATE DATABASE {name}")
        return "--database", postgres.root + name

    def test_the_releases_records_and_golden_hashes_are_as_it_left_them(self):
        tests = RELEASED_BUILD.parent / "tests"
        for file in tests.glob("compatibility/version_*/*"):
            kept = RECORDS / file.parent.name / file.name
            self.assertTrue(kept.read_bytes() == file.read_bytes(), kept)
        hashes = (tests / "golden" / "hashes.txt").read_text().splitlines()
        self.assertEqual(set(hashes) - set(GOLDEN.read_text().splitlines()), set())

    def test_a_folder(self):
        for record in self.worlds():
            self.unpack_folder(record)
            self.check(record)

    def test_a_database(self):
        postgres = self.postgres()
        for record in self.worlds():
            self.unpack_folder(record)
            database = self.database(postgres, record.name)
            output(RELEASED, "migrate", "--data", self.data, *database)
            self.check(record, *database)

    def test_a_backup_of_either_store_is_restored_to_the_other(self):
        postgres = self.postgres()
        for record in self.worlds():
            first, backups = self.folder / f"{record.name}-1.0", self.folder / f"{record.name}-"
            self.unpack_folder(record, first)
            output(RELEASED, "backup", "--data", first, "--out", f"{backups}folder")
            old = self.database(postgres, f"{record.name}_old")
            output(RELEASED, "migrate", "--data", first, *old)
            output(RELEASED, "backup", *old, "--out", f"{backups}database")

            output(FARFIELD, "restore", "--from", f"{backups}database", "--data", self.data)
            self.check(record)
            new = self.database(postgres, f"{record.name}_new")
            output(FARFIELD, "restore", "--from", f"{backups}folder", *new)
            self.check(record, *new)

    def test_an_export(self):
        self.import_log(self.young)
        self.check(self.young, same_world=False)

    def test_what_a_killed_server_acknowledged_and_its_tokens(self):
        for database in ((), ("--database", self.postgres().url)):
            store = database or ("--data", self.data)
            server = Server(self, *database, program=RELEASED)
            token = output(RELEASED, "token", *store, "--player=Ada").strip()
            edit = "--id=o-last", "--create=buoy", "--position=1,2,3", f"--token={token}"
            acknowledged = server.ask("edit", *edit, "--edit-id=last")
            server.kill()
            server = Server(self, *database, anonymous="none")
            self.assertEqual(server.ask("edit", *edit, "--edit-id=last"), acknowledged)
            output(FARFIELD, "log", "verify", *store)
            server.stop()

    def test_the_release_refuses_a_world_that_today_has_written_and_leaves_it_untouched(self):
        self.unpack_folder(self.young)
        Server(self).stop()
        before = (self.data / "world.db").read_bytes()
        for command in (("serve", "--port=0", "--http-port=0"), ("info",), ("new-epoch",)):
            self.assert_fails((RELEASED, *command, "--data", self.data), "newer")
        self.assertTrue((self.data / "world.db").read_bytes() == before)
