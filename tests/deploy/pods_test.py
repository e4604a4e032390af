"""The chart's containers, with the real programs."""

import json
import sqlite3
from contextlib import closing

from harness import CLIENT, SOURCE, Process, output, run, until
from pods import Pod, PodTest
from tools import CLUSTER, render

SECRET, OLD_SECRET = "n" * 32, "o" * 32


def token_of(node):
    return node.execute("farfield", "token", "--player", "Ada", "--role", "edit").strip()


def spawn_of(node):
    return json.loads(node.execute("farfield", "info"))["spawn"]["star"]


def renaming(node, name, *flags):
    target = f"--id={spawn_of(node)}"
    return CLIENT, "edit", "--server", node.at("stream"), target, f"--name={name}", *flags


def rename(node, name, token=None):
    output(*renaming(node, name, "--token", token or token_of(node)))


def name_at(node):
    flags = "--server", node.at("stream"), "--no-token", f"--id={spawn_of(node)}"
    return json.loads(output(CLIENT, "find", *flags))["name"]


class ReleaseTest(PodTest):
    def node(self, values):
        return Pod(self, render(values), "Deployment").start()

    def back_up(self, values):
        """The names of the backups that are kept."""
        log = Pod(self, render(values), "CronJob").complete()
        return [line.split()[1] for line in log.splitlines() if line.startswith("kept ")]

    def restoring(self, values, name):
        return Pod(self, render({**values, "restore": name}), "Job")


class OneNode(ReleaseTest):
    def test_it_passes_its_probes_needs_a_token_and_keeps_edits_over_a_restart(self):
        node = self.node({})
        self.assertTrue(node.passes("livenessProbe") and node.passes("readinessProbe"))
        self.assertIn("<html", node.get("/")[1])
        self.assertIn("needs a token", run(*renaming(node, "Taken", "--no-token")).stderr)
        rename(node, "Haven")
        node.stop()
        self.assertFalse(node.passes("livenessProbe"))
        for line in node.process.errors().splitlines():
            self.assertIn("message", json.loads(line))
        self.assertEqual(name_at(self.node({})), "Haven")

    def test_settings_reach_the_server_as_they_were_written(self):
        seed = "$(FARFIELD_PORT) $$ 'a': \"b\", #é"
        settings = {"seed": seed, "max-daily-bytes": 10**12, "anonymous": "none"}
        settings["trusted-proxy"] = ["127.0.0.2", "127.0.1.0/24"]
        node = self.node({"settings": settings})
        self.assertIn("--max-daily-bytes=1000000000000", node.command)
        self.assertEqual(json.loads(node.execute("farfield", "info"))["seed"], seed)
        self.assertEqual(node.get("/v1/info")[0], 401)

    def test_a_switch_may_be_on_or_off(self):
        for shared in (False, True):
            node = self.node({"settings": {"client-generation": shared}})
            flags = "--server", node.at("stream"), "--no-token", "--generate", "--seconds=0.1"
            flight = run(CLIENT, "fly", *flags)
            self.assertEqual(flight.returncode, 0, flight.stderr)
            self.assertEqual("--client-generation" in flight.stderr, not shared)
            node.stop()

    def test_a_wrong_setting_stops_the_server_with_its_name(self):
        result = Pod(self, render({"settings": {"max-veiw": 5}}), "Deployment").run()
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("--max-veiw", result.stderr)

    def test_a_world_comes_from_the_files_of_a_secret(self):
        self.secrets["world"] = {
            "world.toml": b'seed = "Mine"\n[galaxy]\nshape = "painted"\nheatmap = "paint.png"\n',
            "paint.png": next((SOURCE / "worlds").rglob("*.png")).read_bytes(),
        }
        settings = {"config": "/secrets/world/world.toml"}
        node = self.node({"secrets": {"files": ["world"]}, "settings": settings})
        self.assertIn("painted", node.execute("farfield", "info", "--settings"))

    def test_a_token_secret_is_used_and_rotated(self):
        values = {"secrets": {"token": "token"}}
        self.secrets["token"] = {"secret": OLD_SECRET}
        node = self.node(values)
        old = token_of(node)
        node.stop()
        self.secrets["token"] = {"secret": SECRET, "previous": OLD_SECRET}
        node = self.node(values)
        rename(node, "Haven", old)
        node.stop()
        del self.secrets["token"]["previous"]
        node = self.node(values)
        self.assertNotEqual(run(*renaming(node, "Late", "--token", old)).returncode, 0)
        rename(node, "Home")

    def test_the_newest_backups_are_kept_and_one_restores(self):
        values = {"backup": {"keep": 2}}
        node = self.node(values)
        token, names = token_of(node), []
        for name in ("First", "Second", "Third"):
            rename(node, name)
            kept = self.back_up(values)
            names.append(kept[-1])
        self.assertEqual(kept, names[1:])

        self.assertIn("server", self.restoring(values, names[1]).run().stderr)
        self.assertEqual(name_at(node), "Third")
        node.stop()
        self.assertIn(names[0], self.restoring(values, names[0]).run().stderr)
        self.restoring(values, names[1]).complete()
        node = self.node(values)
        self.assertEqual(name_at(node), "Second")
        rename(node, "Fourth", token)

    def test_an_unverified_backup_restores_onto_a_new_volume(self):
        rename(self.node({}), "Haven")
        (name,) = self.back_up({"backup": {"verify": False}})
        self.claim("new").mkdir()
        values = {"volume": {"existingClaim": "new"}}
        self.restoring(values, name).complete()
        self.assertEqual(name_at(self.node(values)), "Haven")

    def test_two_backups_at_once_take_turns(self):
        self.node({})
        pods = [Pod(self, render({}), "CronJob") for _ in range(2)]
        jobs = [Process(self, *pod.sandbox, *pod.command, env=pod.variables) for pod in pods]
        self.assertEqual([job.wait() for job in jobs], [0, 0])
        self.assertEqual(len(list(self.claim("farfield-game-backups").glob("2*"))), 2)

    def test_a_damaged_world_fails_the_job_and_costs_no_backup(self):
        values = {"backup": {"keep": 1}}
        node = self.node(values)
        rename(node, "Haven")
        good = self.back_up(values)
        node.stop()
        file = self.claim("farfield-game-world") / "world" / "world.db"
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("DELETE FROM objects")
        self.assertNotEqual(Pod(self, render(values), "CronJob").run().returncode, 0)
        backups = self.claim("farfield-game-backups")
        self.assertEqual([path.name for path in backups.glob("2*")], good)
        self.assertNotEqual(self.back_up({"backup": {"keep": 1, "verify": False}}), good)


class Cluster(ReleaseTest):
    def setUp(self):
        super().setUp()
        self.start_postgres_and_nats()

    def test_nodes_share_a_world_and_one_that_stops_serves_on_though_not_ready(self):
        one, two = self.node(CLUSTER), self.node(CLUSTER)
        rename(one, "Haven", token_of(two))
        until(lambda: name_at(two) == "Haven")
        until(lambda: "\nfarfield_other_nodes 1\n" in two.get("/metrics")[1])
        one.terminate()
        until(lambda: not one.passes("readinessProbe"))
        self.assertTrue(one.passes("livenessProbe"))
        self.assertEqual(one.process.wait(), 0)
        rename(two, "Home")

    def test_a_lost_database_fails_readiness_but_not_liveness(self):
        node = self.node(CLUSTER)
        self.assertTrue(node.passes("readinessProbe"))
        self.postgres.crash()
        until(lambda: not node.passes("readinessProbe"))
        self.assertTrue(node.passes("livenessProbe"))
        self.postgres.start()
        until(lambda: node.passes("readinessProbe"))

    def test_an_empty_url_makes_no_world_of_the_node_s_own(self):
        self.secrets["database"]["url"] = ""
        result = Pod(self, render(CLUSTER), "Deployment").run()
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("--database", result.stderr)

    def test_a_world_moves_from_its_volume_and_is_backed_up_and_restored_there(self):
        node = self.node({})
        token = token_of(node)
        rename(node, "Haven")
        (name,) = self.back_up({})
        node.stop()
        self.restoring(CLUSTER, name).complete()
        node = self.node(CLUSTER)
        self.assertEqual(name_at(node), "Haven")

        rename(node, "Home", token)
        name = self.back_up(CLUSTER)[-1]
        rename(node, "Mistake")
        # The job may run while the nodes are still stopping.
        node.terminate()
        self.restoring(CLUSTER, name).complete()
        self.assertEqual(node.process.wait(), 0)
        self.assertEqual(name_at(self.node(CLUSTER)), "Home")
