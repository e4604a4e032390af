"""What the Python package's tests share, on top of tests/e2e/harness.py."""

import contextlib

import numpy as np
from harness import PATIENCE_S, SOURCE, WorldTest

import farfield

OPERA = ("--config", SOURCE / "worlds" / "opera.toml")


def rename(target, name):
    return {"target": target, "rename": {"name": name}}


def by_id(table):
    order = np.argsort(table["id"])
    return {name: column[order] for name, column in table.items()}


def within(radius_ly, stars):
    near = np.sqrt(stars["x"] ** 2 + stars["y"] ** 2 + stars["z"] ** 2) <= radius_ly
    return {name: column[near] for name, column in stars.items()}


class ClientTest(WorldTest):
    def connect(self, server, **options):
        waits = dict.fromkeys(("timeout_s", "retry_s", "patience_s"), PATIENCE_S)
        client = farfield.Client(getattr(server, "address", server), **(waits | options))
        self.addCleanup(client.close)
        return client

    @contextlib.contextmanager
    def refused(self, code, reason="."):
        with self.assertRaises(farfield.FarfieldError) as caught:
            yield
        self.assertEqual(caught.exception.code.name, code, caught.exception)
        self.assertRegex(caught.exception.message, reason)

    def assert_same_table(self, actual, expected, names=None):
        if names is None:
            self.assertEqual(actual.keys(), expected.keys())
        for name in names or expected:
            self.assertGreater(expected[name].size, 0)
            self.assertEqual(actual[name].dtype.char, expected[name].dtype.char, name)
            np.testing.assert_array_equal(actual[name], expected[name], name)
