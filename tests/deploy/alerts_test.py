"""The alerts, under promtool."""

import unittest
from pathlib import Path

import yaml
from harness import output
from monitoring_test import ALERTS, ALERTS_FILE
from tools import PROMTOOL

CASES = Path(__file__).with_name("alert_cases.yaml")


class Alerts(unittest.TestCase):
    def test_the_rules_are_sound(self):
        output(PROMTOOL, "check", "rules", "--lint-fatal", ALERTS_FILE)

    def test_they_fire_and_stay_quiet_as_the_cases_say(self):
        output(PROMTOOL, "test", "rules", CASES)

    def test_each_has_a_case_of_both_kinds(self):
        tests = yaml.safe_load(CASES.read_text())["tests"]
        cases = [case for test in tests for case in test["alert_rule_test"]]
        self.assertEqual(
            {(case["alertname"], "exp_alerts" in case) for case in cases},
            {(rule["alert"], fires) for rule in ALERTS for fires in (False, True)},
        )
