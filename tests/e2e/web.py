"""Clients for the HTTP port: plain requests, raw bytes and a WebSocket."""

import base64
import http.client
import io
import json
import os
import socket
import struct
from types import SimpleNamespace
from urllib.parse import urlencode

from farfield.v1 import stream_pb2
from harness import PATIENCE_S, Peer, WorldTest, frame


def http_port(server):
    return int(server.addresses["http"].rpartition(":")[2])


def batch(*edits, edit_id=None):
    return {"edit_id": edit_id or os.urandom(8).hex(), "edits": list(edits)}


def rename(target, name):
    return {"target": target, "rename": {"name": name}}


class Web:
    """One connection, which is kept alive. Each answer has its `body` read."""

    def __init__(self, test, server, headers=None):
        """`headers` are for a request that has none of its own."""
        self.headers = headers or {}
        self.connection = http.client.HTTPConnection("127.0.0.1", http_port(server), PATIENCE_S)
        test.addCleanup(self.connection.close)

    def send(self, method, path, body=None, headers=None, **query):
        target = path + ("?" + urlencode(query) if query else "")
        self.connection.request(method, target, body, headers or self.headers)

    def receive(self):
        answer = self.connection.getresponse()
        answer.body = answer.read()
        return answer

    def request(self, method, path, body=None, headers=None, **query):
        self.send(method, path, body, headers, **query)
        return self.receive()

    def get(self, path, headers=None, **query):
        return self.request("GET", path, None, headers, **query)

    def json(self, path, **query):
        answer = self.get(path, **query)
        assert answer.status == 200, answer.body
        return json.loads(answer.body)

    def pages(self, path, **query):
        while True:
            page = self.json(path, **query)
            yield page
            if "next_page_token" not in page:
                return
            query["page_token"] = page["next_page_token"]

    def post(self, edits, headers=None, **query):
        return self.request("POST", "/v1/edits", json.dumps(edits), headers, **query)

    def edit(self, *edits, **query):
        answer = self.post(batch(*edits), **query)
        assert answer.status == 200, answer.body
        return json.loads(answer.body)


class Raw:
    """A connection that sends whatever it is given."""

    def __init__(self, test, server, data=b""):
        self.socket = socket.create_connection(("127.0.0.1", http_port(server)), PATIENCE_S)
        self.input = self.socket.makefile("rb")
        test.addCleanup(self.close)
        self.socket.sendall(data)

    def close(self):
        self.input.close()
        self.socket.close()

    def receive(self):
        status = int(self.input.readline().split()[1])
        headers = http.client.parse_headers(self.input)
        body = self.input.read(int(headers.get("Content-Length", 0)))
        return SimpleNamespace(status=status, headers=headers, body=body)


class WebSocketPeer(Peer):
    def __init__(self, test, server, greet=True, host=None, origin=None, query="", **hello):
        key = base64.b64encode(os.urandom(16)).decode()
        request = (
            f"GET /v1/stream{query} HTTP/1.1\r\nHost: {host or server.addresses['http']}\r\n"
            + (f"Origin: {origin}\r\n" if origin else "")
            + "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            + f"Sec-WebSocket-Key: {key}\r\n\r\n"
        )
        raw = Raw(test, server, request.encode())
        assert raw.receive().status == 101
        self.socket, self.input, self.unread = raw.socket, raw.input, io.BytesIO()
        self.last_id, self.revisions, self.edited, self.log = 0, {}, {}, []
        if greet:
            self.greet(hello)

    def send_frame(self, payload, opcode=2, last=True):
        size = len(payload)
        if size < 126:
            length = bytes([0x80 | size])
        else:
            length = (
                struct.pack(">BH", 0xFE, size) if size < 65536 else struct.pack(">BQ", 255, size)
            )
        # A mask of zeros leaves the payload as it is.
        self.socket.sendall(bytes([last << 7 | opcode]) + length + bytes(4) + payload)

    def send(self, **body):
        self.last_id += 1
        message = stream_pb2.ClientMessage(request_id=self.last_id, **body)
        self.send_frame(message.SerializeToString())
        return self.last_id

    def receive_frame(self):
        first, size = super()._read(2)
        if size >= 126:
            size = int.from_bytes(super()._read(2 if size == 126 else 8), "big")
        assert first & 0x80, "each envelope is one frame"
        return first & 15, super()._read(size)

    def receive(self):
        opcode, payload = self.receive_frame()
        if opcode == 8:
            raise EOFError
        assert opcode == 2
        self.unread = io.BytesIO(frame(payload))
        return super().receive()

    def _read(self, count):
        return self.unread.read(count)


class WebTest(WorldTest):
    def assert_refused(self, answer, status, code, *words):
        self.assertEqual(answer.status, status, answer.body)
        self.assertEqual(answer.headers["Content-Type"], "application/json")
        self.assertIsNone(answer.headers["ETag"])
        error = json.loads(answer.body)["error"]
        self.assertEqual(error["code"], f"ERROR_CODE_{code}")
        for word in words:
            self.assertIn(word, error["message"])
