"""Holds docs/openapi.json to the server. FARFIELD_UPDATE=1 rewrites the file."""

import json
import os
import re
from urllib.parse import urlencode

from harness import SOURCE, Server
from web import Web, WebSocketPeer, WebTest, batch, rename

FILE = SOURCE / "docs" / "openapi.json"
TYPES = {"string": str, "integer": int, "number": (int, float), "boolean": bool}
TILE = {"layer": "density", "z": 0, "x": 0, "y": 0}
PATCH = {"planet": "spawn", "face": 0, "level": 0, "x": 0, "y": 0}


def samples(spawn):
    """Parameters that each operation accepts."""
    at = ",".join(spawn[axis] for axis in "xyz")
    return {
        "stars": {"centre": at, "radius_ly": 20, "limit": 5},
        "features": {"centre": at, "radius_ly": 2000},
        "galaxies": {"centre": at, "radius_ly": 1e7},
        "find": {"id": spawn["star"]},
        "nearest": {"position": at},
        "sky": {"position": at, "magnitude": 2},
        "route": {"from": spawn["star"], "to": spawn["star"], "jump_ly": 10},
        "systems": {"centre": at, "radius_ly": 20, "limit": 5},
        "mapPicture": TILE,
        "mapNumbers": TILE,
        "surface": {"planet": "spawn"},
        "surfacePicture": {"planet": "spawn", "z": 0, "x": 0, "y": 0},
        "surfaceSheet": {"planet": "spawn"},
        "surfaceTiles": {"planet": "spawn", "x": -2, "y": 9, "width": 4, "height": 2},
        "settlements": {"planet": "spawn", "limit": 2},
        "landmarkCatalogue": {"planet": "spawn"},
        "globe": {"planet": "spawn", "altitude_m": 400000},
        "globeMap": {"planet": "spawn"},
        "globePatchPicture": PATCH,
        "globePatchMesh": PATCH,
        "globePatch": PATCH,
    }


class OpenApi(WebTest):
    def setUp(self):
        super().setUp()
        self.server = Server(self)
        self.web = Web(self, self.server)
        self.document = self.web.json("/v1/openapi.json")
        self.spawn = self.web.json("/v1/info")["spawn"]
        properties = {"set": {"tax": {"integer": "9007199254740993"}, "map": {"data": "AAE="}}}
        star = self.spawn["star"]
        self.edits = batch(rename(star, "Haven"), {"target": star, "set_properties": properties})
        self.assertEqual(self.web.post(self.edits).status, 200)

    def operations(self):
        for path, methods in self.document["paths"].items():
            for method, operation in methods.items():
                values = samples(self.spawn).get(operation["operationId"], {})
                yield method.upper(), path, operation, values

    def body_for(self, path):
        bodies = {"/v1/edits": self.edits, "/v1/bans": {"player": "Mallory", "seconds": 60}}
        return bodies.get(path, {"toml": "extend = true"})

    def call(self, method, path, values, headers=None):
        query = {name: value for name, value in values.items() if f"{{{name}}}" not in path}
        body = json.dumps(self.body_for(path)) if method == "POST" else None
        return self.web.request(
            method, f"{path.format(**values)}?{urlencode(query)}", body, headers
        )

    def check(self, value, schema):
        if "$ref" in schema:
            schema = self.document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        if schema["type"] == "object":
            for key, item in value.items():
                self.check(item, schema.get("additionalProperties") or schema["properties"][key])
        elif schema["type"] == "array":
            self.assertIsInstance(value, list)
            for item in value:
                self.check(item, schema["items"])
        else:
            self.assertIsInstance(value, TYPES[schema["type"]])
            self.assertIn(value, schema.get("enum", [value]))

    def check_answer(self, answer, response):
        schema = response["content"][answer.headers["Content-Type"]]["schema"]
        if schema:
            self.check(json.loads(answer.body), schema)

    def test_the_file_is_what_the_server_serves(self):
        if os.environ.get("FARFIELD_UPDATE"):
            FILE.write_text(json.dumps(self.document, indent=1) + "\n")
        self.assertTrue(json.loads(FILE.read_text()) == self.document, __doc__)

    def test_the_manual_names_every_path(self):
        manual = (SOURCE / "docs" / "http.md").read_text()
        for method, path, _, _ in self.operations():
            self.assertIn(f"`{method} {path}`", manual)

    def test_answers_and_refusals_fit_their_schemas(self):
        for method, path, operation, values in self.operations():
            with self.subTest(method=method, path=path):
                responses = operation["responses"]
                refusal = self.call(method, path, {**values, "unheard_of": 1})
                self.assertEqual(refusal.status, 400)
                self.check_answer(refusal, responses["default"])
                if "101" in responses:
                    self.assertEqual(WebSocketPeer(self, self.server).welcome.protocol_version, 1)
                    continue
                answer = self.call(method, path, values)
                self.assertEqual(answer.status, 200, answer.body)
                self.check_answer(answer, responses["200"])
                again = self.call(
                    method, path, values, {"If-None-Match": answer.headers["ETag"] or ""}
                )
                self.assertEqual(again.status, 304 if "304" in responses else 200)
                if method == "POST":
                    body = operation["requestBody"]["content"]["application/json"]
                    self.check(self.body_for(path), body["schema"])

    def test_parameters_are_those_that_the_server_reads(self):
        for method, path, operation, values in self.operations():
            with self.subTest(method=method, path=path):
                parameters = operation["parameters"]
                in_path = [p["name"] for p in parameters if p["in"] == "path"]
                self.assertCountEqual(in_path, re.findall(r"{(\w+)}", path))
                for parameter in parameters:
                    name, schema = parameter["name"], parameter["schema"]
                    if schema.get("format") or schema["type"] == "boolean":
                        answer = self.call(method, path, {**values, name: "wrong"})
                        self.assert_refused(answer, 400, "INVALID_ARGUMENT", f'parameter "{name}":')
                    elif name not in in_path:
                        answer = self.call(method, path, {**values, name: b"\xff"})
                        self.assert_refused(answer, 400, "INVALID_ARGUMENT", name, "UTF-8")
                    if parameter.get("required") and name not in in_path:
                        others = {key: values[key] for key in values if key != name}
                        answer = self.call(method, path, others)
                        self.assert_refused(answer, 400, "INVALID_ARGUMENT", name, "missing")
                refusal = json.loads(self.call(method, path, {**values, "unheard_of": 1}).body)
                self.assertEqual(
                    refusal["error"]["message"].rpartition(" takes ")[2].split(", "),
                    [p["name"] for p in parameters if p["in"] == "query"] or ["none"],
                )
