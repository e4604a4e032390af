"""What the chart renders, and what it refuses."""

import json
import re
import unittest
from pathlib import Path

import yaml
from harness import SOURCE, output
from monitoring_test import ALERTS_FILE
from tools import CLUSTER, KUBERNETES_PYTHON, helm, of_kind, pod_template, render, the

EVERYTHING = {
    "nodes": 3,
    "secrets": {"database": "db", "nats": "007", "token": "true", "files": ["world", "ca.crt"]},
    "settings": {"seed": "a: b", "max-view": 500, "allow-origin": ["https://game.example"]},
    "imagePullSecrets": [{"name": "registry"}],
    "backup": {"volume": {"storageClass": "slow"}},
    "service": {"annotations": {"a": "1"}},
    "ingress": {"host": "world.example", "tlsSecret": "tls", "className": "haproxy"},
    "prometheus": {"podMonitor": True, "rules": ALERTS_FILE.read_text(), "labels": {"on": "no"}},
    "podAnnotations": {"b": "true"},
    "podSecurityContext": {"runAsUser": 1000680000, "runAsGroup": None, "fsGroup": None},
    "nodeSelector": {"disk": "fast"},
    "tolerations": [{"key": "games", "operator": "Exists"}],
}
MANUAL = (SOURCE / "docs" / "kubernetes.md").read_text()
SETUPS = [
    {},
    CLUSTER,
    EVERYTHING,
    {**EVERYTHING, "restore": "2026-03-01T03-17-00Z"},
    {"restore": "monday", "backup": {"enabled": False}, "volume": {"existingClaim": "mine"}},
    *map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)),
]
WORKLOADS = "Deployment", "CronJob", "Job"


def schema_faults(objects):
    program = Path(__file__).with_name("kubernetes_schema.py")
    return output(KUBERNETES_PYTHON, "-I", program, input=json.dumps(objects)).splitlines()


class Schemas(unittest.TestCase):
    def test_helm_lints_every_setup(self):
        for values in SETUPS:
            result = helm("lint", "--strict", values=values)
            self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_every_object_fits_the_schemas_of_kubernetes(self):
        objects = [item for values in SETUPS for item in render(values, release="123")]
        own = [item for item in objects if item["apiVersion"] != "monitoring.coreos.com/v1"]
        self.assertEqual(len({item["kind"] for item in own}), 7)
        self.assertEqual(schema_faults(own), [])

    def test_the_schemas_find_a_wrong_name_a_wrong_type_and_a_missing_field(self):
        deployment = the(render({}), "Deployment")
        container = deployment["spec"]["template"]["spec"]["containers"][0]
        container["livenessProbe"]["period"] = 5
        container["env"][0]["value"] = 7400
        del container["name"]
        faults = "\n".join(schema_faults([deployment]))
        for fault in ("period: unknown", "env[0].value: not str", "`name`, must not be `None`"):
            self.assertIn(fault, faults)


class Objects(unittest.TestCase):
    def test_every_pod_is_restricted_and_limited(self):
        objects = render({"restore": "monday"})
        for kind in WORKLOADS:
            pod = pod_template(objects, kind)["spec"]
            (container,) = pod["containers"]
            self.assertIs(pod["automountServiceAccountToken"], False)
            self.assertIs(pod["enableServiceLinks"], False)
            self.assertIs(pod["securityContext"]["runAsNonRoot"], True)
            self.assertEqual(pod["securityContext"]["seccompProfile"]["type"], "RuntimeDefault")
            self.assertIs(container["securityContext"]["allowPrivilegeEscalation"], False)
            self.assertEqual(container["securityContext"]["capabilities"], {"drop": ["ALL"]})
            self.assertEqual(container["resources"]["limits"].keys(), {"cpu", "memory"})

    def test_by_default_nothing_is_published_and_no_volume_is_ever_deleted(self):
        objects = render({})
        self.assertEqual(of_kind(objects, "Ingress"), [])
        self.assertNotIn("type", the(objects, "Service")["spec"])
        claims = of_kind(objects, "PersistentVolumeClaim")
        policies = [c["metadata"]["annotations"]["helm.sh/resource-policy"] for c in claims]
        self.assertEqual(policies, ["keep", "keep"])

    def test_selectors_take_the_nodes_and_not_the_jobs(self):
        objects = render({**EVERYTHING, "restore": "monday"})
        selectors = [the(objects, "Service")["spec"]["selector"]]
        for kind in ("Deployment", "PodDisruptionBudget", "PodMonitor"):
            selectors.append(the(objects, kind)["spec"]["selector"]["matchLabels"])
        affinity = pod_template(render({}), "CronJob")["spec"]["affinity"]["podAffinity"]
        (term,) = affinity["requiredDuringSchedulingIgnoredDuringExecution"]
        selectors.append(term["labelSelector"]["matchLabels"])
        labels = {kind: pod_template(objects, kind)["metadata"]["labels"] for kind in WORKLOADS}
        for selector in selectors:
            taken = [kind for kind in WORKLOADS if selector.items() <= labels[kind].items()]
            self.assertEqual(taken, ["Deployment"])

    def test_one_node_stops_before_the_next_starts_and_a_cluster_never_runs_short(self):
        self.assertEqual(the(render({}), "Deployment")["spec"]["strategy"], {"type": "Recreate"})
        strategy = the(render(CLUSTER), "Deployment")["spec"]["strategy"]
        self.assertEqual(strategy["rollingUpdate"]["maxUnavailable"], 0)

    def test_a_restore_stops_the_nodes_and_the_backups(self):
        for restore, nodes in (("", 2), ("monday", 0)):
            objects = render({**CLUSTER, "restore": restore})
            self.assertEqual(the(objects, "Deployment")["spec"]["replicas"], nodes)
            self.assertIs(the(objects, "CronJob")["spec"]["suspend"], bool(restore))
            self.assertEqual(len(of_kind(objects, "Job")), bool(restore))

    def test_the_ingress_leaves_out_the_private_routes(self):
        (rule,) = the(render(EVERYTHING), "Ingress")["spec"]["rules"]
        paths = {path["path"]: path["pathType"] for path in rule["http"]["paths"]}
        self.assertEqual(paths, {"/": "Exact", "/v1": "Prefix"})

    def test_the_operator_gets_the_alerts_as_they_are(self):
        rule = the(render(EVERYTHING), "PrometheusRule")
        self.assertEqual(rule["spec"], yaml.safe_load(ALERTS_FILE.read_text()))
        self.assertEqual(rule["metadata"]["labels"]["on"], "no")


class Values(unittest.TestCase):
    def test_wrong_values_are_refused_with_the_cause(self):
        for values, cause in (
            ({"image": ""}, "image: give an image"),
            ({"replicas": 2}, "replicas"),
            ({"nodes": 2}, "needs secrets.database and secrets.nats"),
            ({"nodes": 2, "secrets": {"database": "db"}}, "and secrets.nats"),
            ({"secrets": {"nats": "nats"}}, "it needs secrets.database"),
            ({"secrets": {"database": "postgres://game@db/game"}}, "secrets.database"),
            ({"settings": {"token-secret": "x" * 32}}, "use secrets.token"),
            ({"settings": {"max_view": 5}}, "max_view"),
            ({"settings": {"seed": 2**63 + 1}}, "settings.seed"),
            ({"resources": {"limits": {"cpu": None}}}, "cpu"),
            ({"podSecurityContext": {"runAsUser": 0}}, "runAsUser"),
            ({"backup": {"keep": 0}}, "backup.keep"),
            ({"backup": {"schedule": "daily"}}, "backup.schedule"),
            ({"restore": "../data/world"}, "restore"),
            ({"ingress": {"host": "world.example"}}, "ingress.tlsSecret"),
            ({"prometheus": {"rules": "alerts.yaml"}}, "--set-file"),
        ):
            result = helm("template", "game", values=values)
            self.assertNotEqual(result.returncode, 0, values)
            self.assertRegex(result.stderr, cause)

    def test_the_longest_name_fits_a_cron_job(self):
        objects = render({}, release="a" * 36)
        self.assertEqual(len(the(objects, "CronJob")["metadata"]["name"]), 52)
        self.assertIn("too long", helm("template", "a" * 37, values={}).stderr)
        self.assertIn("no dot", helm("template", "a.b", values={}).stderr)
