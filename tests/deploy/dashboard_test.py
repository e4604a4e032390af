"""The dashboard against Grafana's types, and it and the alerts against a real Prometheus."""

import json
import math
import re
from urllib.parse import urlencode

import yaml
from harness import CLIENT, Process, WorldTest, output, run, until
from monitoring_test import ALERTS, ALERTS_FILE, DASHBOARD, DASHBOARD_FILE, TARGETS
from pods import Pod, PodTest, get, loopback_address
from tools import CLUSTER, PROMETHEUS, TOOLS, render

JOB = "worlds/farfield-game"
VARIABLES = {"$job": JOB, "$node": ".*", "$__rate_interval": "5m"}
# JSON has the values of Grafana's enums, and not their names.
TYPED = """
import type { Dashboard } from "@grafana/schema";
type Plain<T> = T extends string ? `${T}` : T extends object ? { [K in keyof T]: Plain<T[K]> } : T;
export const dashboard: Plain<Dashboard> = """


class Schema(WorldTest):
    def check(self, text):
        modules = TOOLS / "npm" / "node_modules"
        (self.folder / "dashboard.ts").write_text(TYPED + text)
        paths = {"*": [f"{modules}/*"]}
        options = dict(strict=True, noEmit=True, skipLibCheck=True, module="preserve", paths=paths)
        (self.folder / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}))
        return run(modules / ".bin" / "tsc", "--project", self.folder)

    def test_the_dashboard_has_grafana_s_types(self):
        text = DASHBOARD_FILE.read_text()
        result = self.check(text)
        self.assertEqual(result.returncode, 0, result.stdout)
        self.assertIn("unti", self.check(text.replace('"unit"', '"unti"', 1)).stdout)

    def test_no_panels_overlap(self):
        cells = [
            (x, y)
            for place in (panel["gridPos"] for panel in DASHBOARD["panels"])
            for x in range(place["x"], place["x"] + place["w"])
            for y in range(place["y"], place["y"] + place["h"])
        ]
        self.assertEqual(len(cells), len(set(cells)))
        self.assertEqual(max(x for x, _ in cells), 23)


class Live(PodTest):
    """Two of the chart's nodes."""

    def setUp(self):
        super().setUp()
        self.start_postgres_and_nats()
        objects = render(CLUSTER)
        self.nodes = [Pod(self, objects, "Deployment").start() for _ in range(2)]
        targets = [{"targets": [node.at("http") for node in self.nodes]}]
        config = {
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
            "rule_files": [str(ALERTS_FILE)],
            "scrape_configs": [{"job_name": JOB, "static_configs": targets}],
        }
        (self.folder / "prometheus.yaml").write_text(yaml.safe_dump(config))
        self.address = f"{loopback_address()}:9090"
        flags = "--config.file=prometheus.yaml", f"--web.listen-address={self.address}"
        flags += ("--storage.tsdb.path=series",)
        prometheus = Process(self, PROMETHEUS, *flags, cwd=self.folder, env={})
        prometheus.wait_for_note("ready to receive web requests")
        until(lambda: len(self.query("farfield_other_nodes == 1")) == 2)

    def query(self, text):
        for name, value in VARIABLES.items():
            text = text.replace(name, value)
        status, body = get(f"http://{self.address}/api/v1/query?{urlencode({'query': text})}")
        self.assertEqual(status, 200, f"{text}: {body}")
        return json.loads(body)["data"]["result"]

    def holding(self):
        """The alerts whose conditions hold, however briefly."""
        return {rule["alert"] for rule in ALERTS if self.query(rule["expr"])}

    def test_every_panel_has_numbers_and_a_legend_that_tells_its_lines_apart(self):
        node = self.nodes[0]
        token = node.execute("farfield", "token", "--player=crowd", "--role=admin").strip()
        crowd = "--clients=4 --editors=2 --presence-hz=5 --join-seconds=0.1 --seconds=3".split()
        output(CLIENT, "load", "--server", node.at("stream"), "--token", token, *crowd)
        self.assertEqual(node.get("/v1/no-such-route")[0], 404)
        until(lambda: self.query("farfield_refusals_total > 0"))
        for target in TARGETS:
            series = self.query(target["expr"])
            self.assertNotEqual(series, [], target)
            labels = re.findall(r"\{\{(\w+)\}\}", target.get("legendFormat", ""))
            legends = {tuple(line["metric"][label] for label in labels) for line in series}
            self.assertEqual(len(legends), len(series), target)
            self.assertTrue(all(math.isfinite(float(line["value"][1])) for line in series), target)

    def test_alerts_follow_real_failures(self):
        self.assertEqual(self.holding(), set())
        self.nats.kill()
        until(lambda: self.holding() == {"FarfieldPresenceSplit"})
        self.postgres.crash()
        until(lambda: "FarfieldTakesNoEdits" in self.holding())
        self.nodes[0].process.kill()
        until(lambda: self.holding() == {"FarfieldNodeDown", "FarfieldTakesNoEdits"})
        self.nodes[1].process.kill()
        until(lambda: self.holding() == {"FarfieldDown"})
