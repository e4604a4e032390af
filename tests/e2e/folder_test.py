"""What a world's folder holds, and who may open it."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

from harness import FARFIELD, UNIFORM, Peer, Server, WorldTest, box, output, run
from web import Web


class Folder(WorldTest):
    def contents(self):
        # SQLite's "-shm" file is shared memory, in which readers take their locks.
        files = [p for p in self.data.rglob("*") if p.is_file() and not p.name.endswith("-shm")]
        return {path: (path.stat().st_mtime_ns, path.read_bytes()) for path in files}

    def serve_command(self, *flags):
        return FARFIELD, "serve", "--data", self.data, "--port", "0", "--http-port", "0", *flags

    def test_exploring_writes_nothing(self):
        server = self.serve()
        before = self.contents()
        peer = Peer(self, server)
        for x in (0, 1000, -(10**9), 10**17):
            peer.look(x, distance_ly=60)
        star = self.some_stars(server)[0]["id"]
        server.find(star)
        self.assertTrue(self.contents() == before)
        peer.edit(star, rename={"name": "Haven"})
        self.assertFalse(self.contents() == before)

    def test_a_world_keeps_its_seed_and_settings(self):
        server = self.serve("--seed", "keepsake")
        stars = self.some_stars(server)
        server.stop()
        self.assertEqual(self.some_stars(Server(self)), stars)

    def test_another_seed_or_galaxy_is_refused_and_nothing_is_lost(self):
        server = self.serve()
        star = self.some_stars(server)[0]["id"]
        server.ask("edit", f"--id={star}", "--name=Haven")
        server.stop()

        denser = self.folder / "denser.toml"
        denser.write_text(UNIFORM[1].read_text().replace("0.0035", "0.004"))
        self.assert_fails(self.serve_command(*UNIFORM, "--seed", "other"), "seed")
        self.assert_fails(self.serve_command("--config", denser), "density_per_ly3")
        self.assertEqual(self.serve().find(star)["name"], "Haven")

    def test_a_second_server_on_the_folder_is_refused(self):
        server = self.serve()
        self.assert_fails(self.serve_command(*UNIFORM), str(self.data), "(?i)another|in use")
        server.ask("edit", f"--id={self.some_stars(server)[0]['id']}", "--name=Haven")

    def test_a_wrong_setting_names_its_file_line_and_key(self):
        lines = UNIFORM[1].read_text().splitlines()
        number = next(n for n, line in enumerate(lines, 1) if line.startswith("density_per_ly3"))
        config = self.folder / "wrong.toml"
        for key, value in (("densty_per_ly3", 0.0035), ("density_per_ly3", 5.0)):
            with self.subTest(key):
                lines[number - 1] = f"{key} = {value}"
                config.write_text("\n".join(lines))
                command = self.serve_command("--config", config)
                self.assert_fails(command, rf"wrong\.toml\D+{number}\b", key)

    def test_tools_read_and_draw_the_folder_while_edits_go_on(self):
        server = self.serve()
        peer, star = Peer(self, server), self.some_stars(server)[0]["id"]
        commands = [
            ("map", "--span=100", "--width=64", "--out", self.folder / "map.png"),
            ("stars", *box(0, 16)),
            ("log", "verify"),
            ("backup", "--out", self.folder / "copy"),
        ]
        with ThreadPoolExecutor() as pool:
            peer.edit(star, rename={"name": "Haven"})
            tools = [pool.submit(output, FARFIELD, *c, "--data", self.data) for c in commands]
            while not all(tool.done() for tool in tools):
                peer.edit(star, rename={"name": "Haven"})
        self.assertIn("Haven", [tool.result() for tool in tools][1])

    def test_any_user_can_serve_and_one_who_may_not_write_is_told_the_path_and_the_uid(self):
        uid = os.geteuid() or 54321
        user = {"user": uid} if os.geteuid() == 0 else {}
        # That user may not be able to reach the checkout.
        program = shutil.copy(FARFIELD, self.folder)
        self.folder.chmod(0o755)
        self.data.mkdir(0o555)
        refusal = run(program, *self.serve_command()[1:], **user)
        self.assertEqual(refusal.returncode, 1)
        self.assertRegex(refusal.stderr, rf"{self.data}.*\b{uid}\b|\b{uid}\b.*{self.data}")
        self.data.chmod(0o777)
        server = Server(self, program=program, **user)
        server.ask("edit", "--create=buoy", "--name=Buoy", "--position=1,2,3")

    def test_the_largest_seed_is_stored_and_comes_back_whole_in_json(self):
        seed = str(2**64 - 1)
        self.serve("--seed", seed).stop()
        self.assertEqual(json.loads(Web(self, Server(self)).get("/v1/info").body)["seed"], seed)
