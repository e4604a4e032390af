"""The alerts and the dashboard name only what a server gives. scripts/check-deploy runs them."""

import json
import re

import yaml
from harness import SOURCE, WorldTest
from web import Web

ALERTS_FILE = SOURCE / "deploy" / "prometheus" / "alerts.yaml"
DASHBOARD_FILE = SOURCE / "deploy" / "grafana" / "dashboard.json"
ALERTS = [r for group in yaml.safe_load(ALERTS_FILE.read_text())["groups"] for r in group["rules"]]
DASHBOARD = json.loads(DASHBOARD_FILE.read_text())
TARGETS = [target for panel in DASHBOARD["panels"] for target in panel.get("targets", ())]

# Prometheus adds these to every series.
SCRAPED = {"job", "instance"}
KEYWORDS = {"and", "or", "unless", "offset"}
GROUPING = re.compile(r"\b(?:by|on|group_left) \(([^)]*)\)")
SELECTOR = re.compile(r'\b([a-z_]+)\b(?! *\()(?:\{((?:"[^"]*"|[^}])*)\})?')


def labels_by_metric(page):
    metrics = {"up": {}}
    for name, pairs in re.findall(r"^(\w+)(\S*) ", page, re.MULTILINE):
        labels = metrics.setdefault(name, {})
        for label, value in re.findall(r'(\w+)="([^"]*)"', pairs):
            labels.setdefault(label, set()).add(value)
    return metrics


def unknown_words(metrics, query, text=""):
    """The metrics, labels and values in a query, and the labels in its text, that do not exist."""
    unknown, labels = set(), set(SCRAPED)
    for name, matchers in SELECTOR.findall(re.sub(r"\[.*?\]", "", GROUPING.sub("", query))):
        if name not in metrics:
            unknown |= {name} - KEYWORDS
            continue
        labels |= metrics[name].keys()
        for label, values in re.findall(r'(\w+)(?:=~?|!=|!~)"([^"]*)"', matchers):
            if label not in SCRAPED:
                unknown |= set(values.split("|")) - metrics[name].get(label, set())
    used = re.findall(r"\w+", " ".join(GROUPING.findall(query)))
    used += re.findall(r"(?:\$labels\.|\{\{)(\w+)", text)
    return unknown | (set(used) - labels)


class MonitoringFiles(WorldTest):
    def test_every_metric_label_and_value_that_they_name_exists(self):
        page = Web(self, self.serve()).get("/metrics").body.decode()
        metrics = labels_by_metric(page)
        wrong = 'sum by (door) (farfield_clients{via="post"}) / rate(farfield_guests[5m])'
        self.assertEqual(
            unknown_words(metrics, wrong, "{{code}} {{ $labels.queue }} {{via}}"),
            {"door", "post", "farfield_guests", "code", "queue"},
        )

        queries = [(rule["expr"], json.dumps(rule["annotations"])) for rule in ALERTS]
        queries += [(target["expr"], target.get("legendFormat", "")) for target in TARGETS]
        for variable in DASHBOARD["templating"]["list"]:
            if variable["type"] == "query":
                found = re.fullmatch(r"label_values\((.*), (\w+)\)", variable["query"])
                queries.append((found[1], "{{" + found[2] + "}}"))
        for query, text in queries:
            self.assertEqual(unknown_words(metrics, query, text), set(), query)
