"""With no flags, nobody gets more than is meant, and no command takes the wrong world."""

import json
import os
import pty
import re
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import jwt
from harness import (
    FARFIELD,
    PATIENCE_S,
    SOURCE,
    UNIFORM,
    Peer,
    Process,
    json_lines,
    output,
    position,
)
from tokens import SECRET, TokenTest, bearer, token
from web import Web, batch


class WhoGetsIn(TokenTest):
    def test_no_token_only_reads_but_the_users_own_client_finds_one(self):
        server = self.serve(anonymous=None)
        stranger = Peer(self, server)
        self.assertEqual(stranger.welcome.access.role, "read")
        edit = ("edit", f"--id={stranger.welcome.world.spawn.star}", "--name=Haven", "--player=Ada")
        self.assert_fails(server.command(*edit, "--no-token"), "needs a token")
        server.ask(*edit)
        output(*server.command(*edit)[:3], f"localhost:{server.port}", *edit[1:])
        self.assertEqual(
            json.loads(server.ask("follow", "--stored").splitlines()[0])["author"], "Ada"
        )

        offered = Path(f"/tmp/farfield-{os.geteuid()}", server.address)
        secret = offered.read_text()
        self.assertEqual(offered.stat().st_mode & 0o077, 0)
        server.stop()
        self.assertFalse(offered.exists())
        self.assertNotIn(secret, server.errors())

    def test_a_killed_servers_token_is_not_sent_and_a_watcher_finds_the_next_ones(self):
        server = self.serve(anonymous=None)
        star = Peer(self, server).welcome.world.spawn.star
        follower = Process(self, *server.command("follow"))
        server.ask("edit", f"--id={star}", "--name=Before")
        self.assertIn("Before", follower.line())
        offered = Path(f"/tmp/farfield-{os.geteuid()}", server.address)
        stale = offered.read_text()
        server.kill()
        again = self.serve(port=server.port, anonymous=None)
        again.ask("edit", f"--id={star}", "--name=After")
        self.assertIn("After", follower.line())

        # The same file, but no server holds it.
        offered.unlink()
        offered.write_text(stale)
        self.assert_fails(again.command("edit", f"--id={star}", "--name=X"), "with no token")

    def test_the_link_that_signs_in_goes_to_a_terminal_and_never_to_a_log(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        command = FARFIELD, "serve", "--data", self.data, "--port=0", "--http-port=0", *UNIFORM
        server = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=theirs)
        self.addCleanup(server.wait)
        self.addCleanup(server.kill)
        os.close(theirs)
        shown = ""
        while not (link := re.search(r"http://\S+/#token=(\S+)\s", shown)):
            shown += os.read(ours, 4096).decode()
        server.terminate()
        server.wait()

        logged = self.serve(anonymous=None)
        access = Web(self, logged).json("/v1/access", headers=bearer(link[1]))
        self.assertEqual(access["role"], "admin")
        logged.stop()
        self.assertNotIn("#token", logged.errors())

    def test_a_credential_that_cannot_be_read_is_refused(self):
        self.start()
        for header in (token("Ada"), "Basic YTpi", "Token " + token("Ada"), ""):
            answer = self.web.get("/v1/info", {"Authorization": header})
            self.assert_refused(answer, 401, "UNAUTHENTICATED", "Bearer")
        self.assert_refused(self.web.get("/v1/info?access_token="), 401, "UNAUTHENTICATED")

    def test_a_token_that_would_hide_nothing_is_refused(self):
        self.start()
        region = {"from": "0,0,0", "to": "9,9,9"}
        for text in (token("Ada", region=region), token("Ada", requests=["view", "edit"])):
            answer = self.web.get("/v1/access", bearer(text))
            self.assert_refused(answer, 401, "UNAUTHENTICATED", "--anonymous none")
            self.assertIn("--anonymous none", self.peer(text).log[0].error.message)

    def test_only_an_admin_destroys_or_moves_the_spawn(self):
        self.start()
        ada, orbit = self.peer(token("Ada")), {"parent": self.star, "semi_major_axis_au": 9}
        for edit in (
            {"target": self.star, "destroy": {}},
            {"target": self.star, "move": {"position": position(5)}},
            {"target": self.spawn.planet, "destroy": {}},
            {"target": self.spawn.planet, "move": {"orbit": orbit}},
        ):
            self.assert_error(ada.ask(edit=batch(edit)), "FORBIDDEN")
        ada.edit(self.star, rename={"name": "Haven"})
        self.admin.edit(self.star, destroy={})

    def test_a_copy_is_a_world_of_its_own_that_the_firsts_tokens_do_not_open(self):
        self.start()
        self.admin.edit(self.star, rename={"name": "Haven"})
        first, self.data = self.data, self.folder / "staging"
        output(FARFIELD, "copy", "--from", first, "--data", self.data)
        output(FARFIELD, "copy", "--from", self.data, "--data", self.folder / "second")
        copies = self.data, self.folder / "second"
        secrets = {output(FARFIELD, "token", "--data", d, "--show-secret") for d in copies}
        self.assertEqual(len(secrets), 2)

        # Even with one secret for both.
        staging = self.serve("--token-secret", SECRET)
        self.assertEqual(staging.find(self.star)["name"], "Haven")
        mint = FARFIELD, "token", "--data", first, "--token-secret", SECRET, "--player=Ada"
        text = output(*mint).strip()
        self.assertEqual(
            jwt.decode(text, SECRET, ["HS256"])["world"], self.admin.welcome.world.world_id
        )
        self.assertEqual(self.web.get("/v1/info", bearer(text)).status, 200)
        answer = Web(self, staging).get("/v1/info", bearer(text))
        self.assert_refused(answer, 401, "UNAUTHENTICATED", "another world")


class WhichWorld(TokenTest):
    def info(self, *flags, **variables):
        return json.loads(output(FARFIELD, "info", *flags, env={**os.environ, **variables}))

    def test_a_flag_wins_over_a_variable_and_that_over_the_file_in_every_command(self):
        nowhere = "postgres://nobody@127.0.0.1:1/none"
        server = self.serve(env={**os.environ, "FARFIELD_DATABASE": nowhere})
        served = Peer(self, server).welcome.world.world_id
        config = self.folder / "server.toml"
        config.write_text(f'[server]\ndatabase = "{nowhere}"\n')
        found = self.info("--config", config, FARFIELD_DATA=str(self.data))
        self.assertEqual(found["world_id"], served)
        self.assertEqual(self.info("--data", self.data, FARFIELD_DATABASE=nowhere), found)

        self.assertEqual(self.info(FARFIELD_SEED="Vega"), self.info("--seed=Vega"))
        self.assertEqual(self.info("--seed=Lyra", FARFIELD_SEED="Vega"), self.info("--seed=Lyra"))
        self.assertNotEqual(self.info("--seed=Vega"), self.info())

    def test_a_file_can_be_checked_before_its_server_has_made_the_world(self):
        config = self.folder / "server.toml"
        config.write_text('seed = "Vega"\n[server]\ndata = "world"\n')
        self.assertEqual(self.info("--config", config), self.info("--seed=Vega"))
        self.assert_fails((FARFIELD, "info", "--data", self.data), "no world")

    def test_an_import_makes_a_world_only_when_that_is_meant(self):
        stars = "--stars", SOURCE / "examples" / "nearby_stars.csv"
        result = subprocess.run(
            (FARFIELD, "import", "--data", self.data, *stars),
            env={**os.environ, "FARFIELD_SEED": "Vega"},
            capture_output=True,
        )
        self.assertIn(b"--create", result.stderr)
        self.assertFalse(self.data.exists())
        for meant in ("--create", "--seed=Vega"):
            output(FARFIELD, "import", "--data", self.folder / meant, *stars, meant)

    def test_an_idle_servers_database_file_alone_has_every_edit(self):
        self.start()
        self.admin.edit(self.star, rename={"name": "Haven"})

        def edits_in_a_plain_copy():
            shutil.copy(self.data / "world.db", self.folder / "alone.db")
            with closing(
                sqlite3.connect(f"file:{self.folder}/alone.db?immutable=1", uri=True)
            ) as db:
                return db.execute("SELECT count(*) FROM log").fetchone()[0]

        deadline = time.monotonic() + PATIENCE_S
        while edits_in_a_plain_copy() == 0:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.2)


class WrongAnswers(TokenTest):
    def test_a_name_that_many_have_comes_whole_by_every_route(self):
        self.start(anonymous="admin")
        buoy = {"create": {"kind": "buoy", "name": "Étoile", "position": position(0)}}
        made = set(self.web.edit(*[buoy] * 250)["targets"])
        pages = [page["objects"] for page in self.web.pages("/v1/find", name="étoile", limit=40)]
        self.assertEqual(sorted(each["id"] for page in pages for each in page), sorted(made))
        for text in (
            self.server.ask("find", "--name=ÉTOILE"),
            output(FARFIELD, "find", "--data", self.data, "--name=ÉTOILE"),
        ):
            self.assertEqual({each["id"] for each in json_lines(text)}, made)

    def test_a_kind_that_nothing_has_is_named_with_the_near_ones(self):
        self.start(anonymous="admin")
        nearest = "nearest", "--at=0,0,0", "--count=1", "--kind"
        self.assert_fails((FARFIELD, *nearest, "nebula"), '"nebula"', "emission_nebula")
        (made,) = self.web.edit({"create": {"kind": "station", "position": position(0)}})["targets"]
        self.assert_fails(self.server.command(*nearest, "Staton"), 'mean "station"')
        self.assertNotIn("notice", self.web.json("/v1/nearest", position="0,0,0", kinds="station"))
        self.web.edit({"target": made, "destroy": {}})
        answer = self.web.json("/v1/nearest", position="0,0,0", kinds="station")
        self.assertEqual(answer["objects"], [])
        self.assertIn('"station"', answer["notice"])
