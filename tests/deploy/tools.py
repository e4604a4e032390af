"""The programs that scripts/check-deploy installs, and the chart as Helm renders it."""

import json

import yaml
from harness import SOURCE, run

TOOLS = SOURCE / "build-deploy"
BWRAP = TOOLS / "conda" / "bin" / "bwrap"
HELM = TOOLS / "conda" / "bin" / "helm"
KUBERNETES_PYTHON = TOOLS / "conda" / "bin" / "python"
PROMETHEUS = TOOLS / "debian" / "usr" / "bin" / "prometheus"
PROMTOOL = TOOLS / "debian" / "usr" / "bin" / "promtool"
CHART = SOURCE / "deploy" / "helm" / "farfield"
CLUSTER = {"nodes": 2, "secrets": {"database": "database", "nats": "nats"}}


def helm(*arguments, values):
    """Only `lint` and `template` are used, which ask no cluster; nor is it told of one."""
    text = json.dumps({"image": "registry.example/farfield:1", **values})
    environment = {"KUBECONFIG": "/dev/null", "HOME": str(TOOLS)}
    return run(HELM, *arguments, CHART, "--values=-", input=text, env=environment)


def render(values, release="game"):
    result = helm("template", release, "--namespace=worlds", values=values)
    assert result.returncode == 0, result.stderr
    return [item for item in yaml.safe_load_all(result.stdout) if item]


def of_kind(objects, kind):
    return [item for item in objects if item["kind"] == kind]


def the(objects, kind):
    (item,) = of_kind(objects, kind)
    return item


def pod_template(objects, kind):
    spec = the(objects, kind)["spec"]
    return (spec["jobTemplate"]["spec"] if kind == "CronJob" else spec)["template"]
