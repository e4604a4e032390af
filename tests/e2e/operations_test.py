"""Setting a server up, watching it and stopping it."""

import contextlib
import json
import os
import re
import resource
import threading

from harness import FARFIELD, SOURCE, Peer, Process, json_lines, output, position, run
from tokens import SECRET, TokenTest, bearer, token
from web import Web, batch, http_port, rename

PORTS = "--port", "0", "--http-port", "0"


def variables(**values):
    return {**os.environ, **{f"FARFIELD_{name}": str(value) for name, value in values.items()}}


class OperatorSettings(TokenTest):
    def config(self, text):
        file = self.folder / "farfield.toml"
        file.write_bytes(text.encode())
        return file

    def test_a_flag_wins_over_a_variable_and_that_over_the_file(self):
        file = self.config(
            '\ufeffseed = "Filed"\r\n[server]\r\ndata = "world"\r\nmax_view = 11\r\n'
            "max_scan = 12\r\nmax_query_stars = 1e6\r\n"
            'allow_host = ["a.example", "b.example"]\r\n'
        )
        self.assertIn('"Filed"', output(FARFIELD, "info", "--config", file, "--settings"))
        given = variables(CONFIG=file, MAX_VIEW=21, MAX_SCAN=22, MAX_QUERY_STARS="", SEED="Varied")
        given["FARFIELD_ANONYMOUS"] = "admin"
        server = Process(self, FARFIELD, "serve", *PORTS, "--max-view", "31", env=given)
        server.addresses = json.loads(server.line())
        server.port = int(server.addresses["stream"].rpartition(":")[2])
        welcome = Peer(self, server).welcome
        limits = welcome.limits
        self.assertEqual((limits.view_ly, limits.scan_ly, limits.query_stars), (31, 22, 10**6))
        self.assertEqual(welcome.world.seed, "Varied")
        access = Web(self, server).json("/v1/access", headers={"Host": "b.example"})
        self.assertEqual(access["role"], "admin")

        self.assertNotIn("max_view", output(FARFIELD, "info", "--data", self.data, "--settings"))
        self.assert_fails((FARFIELD, "info", "--config", file), '"Varied".*"Filed"')
        for source in (given, variables(DATA=self.data)):
            text = output(FARFIELD, "token", "--player=Ada", env=source).strip()
            self.assertEqual(Peer(self, server, token=text).welcome.access.player, "Ada")

    def test_a_wrong_setting_names_its_source_and_leaves_no_folder(self):
        command = FARFIELD, "serve", "--data", self.data, *PORTS
        for text, *reasons in (
            ("[server]\nthreads = 0", "farfield.toml:2: server.threads", "1 to 1024"),
            ('[server]\nthreads = "4"', "farfield.toml:2: server.threads", "without quotes"),
            ("[server]\n\nmax_veiw = 5", "farfield.toml:3", "did you mean server.max_view"),
            ('[server]\nanonymous = "all"', "server.anonymous", "none, read, edit, admin"),
            ("server = 5", r"\[server\]"),
            ("[server]\ntoken_secret = hunter2", "^(?!.*hunter).*:2: that line is not valid TOML"),
            ("[galaxy]\narms = 99", "galaxy.arms"),
        ):
            self.assert_fails((*command, "--config", self.config(text)), *reasons)
        for name, value in (("THREADS", "1.5"), ("TOKEN_SECRET", "short"), ("ALLOW_ORIGIN", "a,b")):
            result = run(*command, env=variables(**{name: value}))
            self.assertEqual(result.returncode, 1)
            self.assertIn(f"FARFIELD_{name}: ", result.stderr)
        self.assert_fails((FARFIELD, "serve", *PORTS), "--data", "--database")
        self.assertFalse(self.data.exists())

    def test_the_manual_names_every_flag(self):
        manual = (SOURCE / "docs" / "settings.md").read_text()
        lines = output(FARFIELD, "serve", "--help").splitlines()
        flags = [line.split()[0] for line in lines if line.startswith("  --")]
        self.assertGreater(len(flags), 20)
        self.assertEqual([flag for flag in flags if not re.search(f"`{flag}[ `]", manual)], [])


class Monitoring(TokenTest):
    def metrics(self):
        lines = self.web.get("/metrics").body.decode().splitlines()
        return {name: float(n) for name, n in (x.split() for x in lines if not x.startswith("#"))}

    def health(self, *flags):
        return run(FARFIELD, "health", *flags, env=variables(HTTP_PORT=http_port(self.server)))

    def test_metrics_count_what_happened_under_fixed_names(self):
        self.start()
        before = self.metrics()
        peers = self.peers(token("Ada"))
        for peer in peers:
            peer.look(*self.at)
        peers[0].edit(self.star, rename={"name": "Haven"})
        peers[0].ask(lookup={"name": "Nowhere"})
        peers[1].ask(follow={})
        self.web.get("/nowhere")
        after, chunks = self.metrics(), len(peers[0].revisions)
        self.assertEqual(after.keys(), before.keys())
        for name, value in {
            'clients{via="stream"}': 3,
            "chunks_sent_total": 2 * chunks,
            "chunk_seconds_count": 2 * chunks,
            "cache_misses_total": chunks,
            "cache_hits_total": chunks,
            "commit_seconds_count": 1,
            "head_sequence": 1,
            "ready": 1,
            'queue_length{queue="commits"}': 0,
            'refusals_total{via="stream",code="not_found"}': 1,
            'refusals_total{via="stream",code="forbidden"}': 1,
            'refusals_total{via="http",code="not_found"}': 1,
        }.items():
            self.assertEqual(after[f"farfield_{name}"], value, name)
        manual = (SOURCE / "docs" / "monitoring.md").read_text()
        for line in self.web.get("/metrics").body.decode().splitlines():
            if line.startswith("# TYPE"):
                self.assertIn(f"`{line.split()[2]}`", manual)

    def test_a_full_disk_shows_in_readiness_while_reads_go_on(self):
        self.start()
        self.assertEqual(self.health("--ready").returncode, 0)
        resource.prlimit(self.server.popen.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        self.assert_error(self.admin.ask(edit=batch(rename(self.star, "Haven"))), "STORAGE")
        told = self.web.get("/readyz", bearer(token("backend", "admin")))
        self.assert_refused(told, 503, "STORAGE", "edits are refused")
        self.assertEqual(self.metrics()["farfield_ready"], 0)
        self.assertEqual((self.health().returncode, self.health("--ready").returncode), (0, 1))
        self.assertIn("cannot use its store", self.health("--ready").stderr)
        self.admin.look(*self.at)

    def test_health_fails_when_nothing_answers(self):
        self.start()
        self.assertEqual(json.loads(self.health().stdout), {"status": "ok"})
        self.assert_fails((FARFIELD, "health", "--http-port", str(self.server.port)), "no HTTP")
        self.server.stop()
        self.assertEqual(self.health().returncode, 1)

    def test_users_text_stays_on_its_line_in_both_formats(self):
        name = 'A"\n{"level":"error"}\r\x1b[2J\\'
        for form in ("json", "text"):
            flags = "--log-format", form, "--log-level", "debug", "--token-secret", SECRET
            server = self.serve(*flags, anonymous="read")
            Peer(self, server, token=token(name)).ask(lookup={"name": name})
            server.stop()
            lines = server.errors().splitlines()
            if form == "json":
                records = json_lines("\n".join(lines))
                self.assertEqual({record["level"] for record in records}, {"info", "debug"})
                lines = [f"{r['time']} {r['level']} {r['message']}" for r in records]
            for line in lines:
                self.assertRegex(line, r"^\d{4}-\d\d-\d\dT[\d:.]+Z (info|debug) [ -~]+$")
            self.assertEqual(sum(r'"A\"\n{' in line for line in lines), 2)
        result = run(
            FARFIELD, "serve", *PORTS, "--log-format=json", "--data", self.data, "--seed=x"
        )
        self.assertEqual((result.returncode, json.loads(result.stderr)["level"]), (1, "error"))


class Stopping(TokenTest):
    def test_it_is_not_ready_but_still_serves_during_the_stop_delay(self):
        self.start("--stop-delay", "3600")
        self.server.popen.terminate()
        self.server.wait_for_note("stopping")
        self.assert_refused(self.web.get("/readyz"), 503, "BUSY", "shutting down")
        self.assertEqual(self.web.get("/healthz").status, 200)
        self.admin.edit(self.star, rename={"name": "Haven"})

    def test_sigterm_under_load_says_goodbye_and_keeps_what_it_acknowledged(self):
        self.start("--max-query-stars", "1e12", anonymous="admin")
        # This search would take hours, and cannot be interrupted.
        rare = {"spectral_types": ["M"], "has": ["black_hole", "habitable_planet"]}
        self.admin.send(nearest={"position": position(0), "count": 10000, "filter": rare})
        editors, busy = [self.peer(player=f"p{i}") for i in range(8)], threading.Semaphore(0)

        def edit(peer):
            with contextlib.suppress(EOFError):
                while not peer.log[-1].error.fatal:
                    peer.send_edit("", create={"kind": "ship", "position": position(0)})
                    peer.receive()
                    busy.release()

        threads = [threading.Thread(target=edit, args=(peer,)) for peer in editors]
        for thread in threads:
            thread.start()
        for _ in range(200):
            self.assertTrue(busy.acquire(timeout=60))
        self.server.stop()
        for thread in threads:
            thread.join()
        self.assertIn("leaving unfinished work", self.server.errors())
        for peer in editors:
            self.assert_error(peer.log[-1], "BUSY")
            self.assertTrue(peer.log[-1].error.fatal)
        acknowledged = sum(len(peer.received("edit_ack")) for peer in editors)
        self.assertEqual(Peer(self, self.serve()).welcome.head_sequence, acknowledged)
