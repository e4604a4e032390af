"""Opening a recorded world in each way that it can be kept, and checking that it is whole."""

import json

from harness import FARFIELD, Server, WorldTest, output
from postgres import Postgres
from released import answer, losses, reply, unpacked
from web import Web


class RecordedWorldTest(WorldTest):
    def unpack_folder(self, record, folder=None, name="world.db"):
        folder = folder or self.data
        folder.mkdir()
        (folder / "world.db").write_bytes(unpacked(record, name))

    def postgres(self):
        postgres = Postgres()
        self.addCleanup(postgres.close)
        return postgres

    def import_log(self, record):
        log = self.folder / "log.jsonl"
        log.write_bytes(unpacked(record, "log.jsonl"))
        output(FARFIELD, "log", "import", "--data", self.data, "--file", log)

    def check(self, record, *database, same_world=True):
        store = database or ("--data", self.data)
        # A server may have to migrate it first.
        server = Server(self, *database)
        recorded = json.loads(unpacked(record, "answers.json"))
        # A copy has a history of its own, and an import is another world.
        for key in ("history_epoch",) if same_world else ("history_epoch", "world_id"):
            del recorded[0]["answer"][0][key]
        for entry in recorded:
            self.assert_kept(record, entry, answer(entry["ask"], *store))
        if same_world and (record / "replies.json.gz").exists():
            web = Web(self, server)
            for entry in json.loads(unpacked(record, "replies.json")):
                self.assert_kept(record, entry, reply(web, entry["ask"]))

        sun = recorded[0]["answer"][0]["spawn"]["star"]
        first = (f"--id={sun}", "--player=Ada", "--name=Haven “é”", "--owner=Ada")
        resent = json.loads(server.ask("edit", *first, "--edit-id=first"))
        self.assertEqual(resent["first_sequence"], "1")
        added = json.loads(server.ask("edit", *first))
        self.assertEqual(
            int(added["first_sequence"]), int(recorded[1]["answer"][-1]["sequence"]) + 1
        )
        output(FARFIELD, "log", "verify", *store)
        server.stop()

    def assert_kept(self, record, entry, now):
        self.assertEqual(list(losses(entry["answer"], now)), [], (record.name, entry["ask"]))
