"""The programs as a newcomer meets them: help, mistakes, progress and installation."""

import os
import pty
import re
import socket
import subprocess

from harness import BUILD, CLIENT, FARFIELD, SOURCE, UNIFORM, Process, Server, WorldTest
from harness import box, output, run
from web import Web


class Programs(WorldTest):
    def test_every_subcommand_has_help_with_an_example(self):
        for program, known in ((FARFIELD, {"serve", "stars"}), (CLIENT, {"fly", "edit"})):
            listing = output(program, "--help").split("Subcommands:")[1].split("\n\n")[0]
            subcommands = re.findall(r"^  (\S+)", listing, re.MULTILINE)
            self.assertLessEqual(known, set(subcommands))
            for subcommand in subcommands:
                with self.subTest(f"{program.name} {subcommand}"):
                    text = output(program, subcommand, "--help")
                    self.assertRegex(text, rf"(?s)Example.*{program.name} {subcommand}")

    def test_an_unset_shell_variable_never_makes_the_next_flag_a_value(self):
        serve = FARFIELD, "serve", "--data", self.data, "--port=0", "--http-port=0"
        self.assert_fails((*serve, "--seed", "--anonymous=read"), "--seed has no value")
        self.assert_fails((*serve, "--seed=", "--anonymous=read"), "seed")
        self.assertFalse(self.data.exists())
        server = self.serve()
        star = self.some_stars(server)[0]["id"]
        server.ask("edit", f"--id={star}", "--owner=Ada")
        server.ask("edit", f"--id={star}", "--owner=", "--name=--dashes=")
        found = server.find(star)
        self.assertEqual((found["name"], found.get("owner", "")), ("--dashes=", ""))

    def test_the_client_names_a_mistake_in_its_flags(self):
        server = self.serve()
        for flags, reason in (
            (("stars", "--from=1;2;3", "--to=4,5,6"), "--from"),
            (("stars", "--centre=1,2,3"), "radius"),
            (("stars", "--from=1,2,3", "--to=4,5,6", "--radius=2"), "either"),
            (("fly", "--speed=nan"), "--speed"),
            (("fly", "--heading=0,0,0"), "--heading"),
            (("follow", "--after=-1"), "--after"),
            (("follow", "--after=5"), "newest edit"),
            (("find",), "--id"),
            (("edit", "--name=Haven"), "--id"),
            (("edit", "--id=o-1"), "what to change"),
            (("edit", "--id=o-1", "--set-integer", "ore=1.5"), "KEY=INTEGER"),
            (("edit", "--id=o-1", "--set=a=1", "--set-flag=a=true"), "twice"),
            (("edit", "--create=station"), "--position"),
            (("edit", "--create=station", "--position=5,5"), "X,Y,Z"),
            (("edit", "--id=o-1", "--owner", "--name=Bob"), "--owner has no value"),
            (("edit", "--batch={"), "EditBatch"),
            (("edit", "--batch={}", "--name=Haven"), "excludes"),
        ):
            with self.subTest(flags):
                self.assert_fails(server.command(*flags), reason)

    def test_the_client_says_when_no_server_is_there(self):
        with socket.socket() as unused:
            unused.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{unused.getsockname()[1]}"
            self.assert_fails((CLIENT, "fly", "--server", address), address, "refused")
        self.assert_fails((CLIENT, "fly", "--server", "no port"), "HOST:PORT")

    def test_the_client_gives_up_on_a_server_that_stays_away(self):
        server = self.serve()
        watcher = Process(self, *server.command("watch", "--retry-seconds", "0.2"))
        watcher.wait_for_note("Watching")
        server.kill()
        self.assertEqual(watcher.wait(), 1)
        self.assertIn("did not come back", watcher.errors())

    def shown_on_a_terminal(self, *command):
        screen, terminal = pty.openpty()
        environment = {**os.environ, "TERM": "xterm"}
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=terminal, env=environment
        ) as process, open(screen, "rb", buffering=0) as reader:
            os.close(terminal)
            shown = b""
            try:
                while data := reader.read(1 << 16):
                    shown += data
            except OSError:  # how Linux reports that the other end has closed
                pass
        self.assertEqual(process.returncode, 0, shown)
        return shown.decode()

    def test_progress_shows_on_a_terminal_and_nowhere_else(self):
        server = self.serve()
        stars = server.command("stars", *box(0, 400), "--format", "summary")
        self.assertRegex(self.shown_on_a_terminal(*stars), r"\d+%")
        self.assertEqual(run(*stars).stderr, "")
        fly = server.command("fly", "--seconds", "0.3", "--distance", "30")
        self.assertRegex(self.shown_on_a_terminal(*fly), "(?s)✦.*ly flown")
        self.assertEqual(run(*fly).stderr, "")

    def test_installed_programs_run_elsewhere_and_a_game_builds_against_them(self):
        cmake = os.environ["FARFIELD_CMAKE"]
        output(cmake, "--install", BUILD, "--prefix", self.folder / "staged")
        prefix = (self.folder / "staged").rename(self.folder / "moved")
        for exported in prefix.rglob("*.cmake"):
            self.assertNotIn(str(SOURCE), exported.read_text())

        config = ("--config", prefix / "share/farfield/worlds" / UNIFORM[1].name)
        server = Server(self, *config, program=prefix / "bin/farfield", cwd=self.folder)
        if (page := BUILD / "share/farfield/explorer.html").exists():
            self.assertEqual(Web(self, server).get("/").body, page.read_bytes())
        game = self.folder / "game"
        example = SOURCE / "client_sample/examples/cpp"
        output(cmake, "-GNinja", "-S", example, "-B", game, f"-DCMAKE_PREFIX_PATH={prefix}")
        output(cmake, "--build", game, timeout=300)
        star = output(game / "tiny_game", server.address).split()[0]

        find = (prefix / "bin/farfield-client", "find", "--server", server.address, "--name=Haven")
        self.assertIn(f'"id":"{star}"', output(*find, cwd=self.folder))
