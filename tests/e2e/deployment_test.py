"""The files in docker/: the proxy's configuration with the real proxy, and the compose files."""

import json
import os
import socket
import ssl
import time
import urllib.error
import urllib.request

import yaml
from farfield.v1 import stream_pb2
from harness import (
    CLIENT,
    FARFIELD,
    PATIENCE_S,
    SOURCE,
    Process,
    Server,
    WorldTest,
    box,
    frame,
    output,
    run,
)

DOCKER = SOURCE / "docker"


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"127.0.0.1:{probe.getsockname()[1]}"


class Proxy(WorldTest):
    """Two nodes behind the proxy. Each has a world of its own, which shows who answers."""

    def setUp(self):
        super().setUp()
        self.nodes = []
        for name in ("one", "two"):
            self.data = self.folder / name
            flags = ("--trusted-proxy=127.0.0.1", "--log-level=debug", "--max-requests=20")
            self.nodes.append(self.serve("--anonymous=read", "--stop-delay=5", *flags))
        key, self.certificate, both = (self.folder / name for name in ("key", "cert", "both.pem"))
        output(
            *"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes".split(),
            *"-subj /CN=test -addext subjectAltName=IP:127.0.0.1".split(),
            *("-keyout", key, "-out", self.certificate),
        )
        both.write_text(self.certificate.read_text() + key.read_text())
        self.stream, self.http = free_address(), free_address()
        settings = dict(STREAM_ADDRESS=self.stream, HTTP_ADDRESS=self.http, CERTIFICATE=str(both))
        for number, node in enumerate(self.nodes, 1):
            settings[f"NODE{number}_STREAM"] = node.address
            settings[f"NODE{number}_HTTP"] = node.addresses["http"]
        command = ("/usr/sbin/haproxy", "-db", "-f", DOCKER / "haproxy.cfg")
        self.proxy = Process(self, *command, env={**settings, "MAX_CONNECTIONS": "100"})
        self.trusting = {**os.environ, "SSL_CERT_FILE": str(self.certificate)}
        self.tls = ssl.create_default_context(cafile=self.certificate)
        deadline = time.monotonic() + PATIENCE_S
        while run(*self.client("stars", *box(0, 1)), env=self.trusting).returncode != 0:
            self.assertIsNone(self.proxy.popen.poll(), "the proxy ended")
            self.assertLess(time.monotonic(), deadline)

    def client(self, subcommand, *flags):
        return CLIENT, subcommand, "--server", f"tls://{self.stream}", *flags

    def get(self, path):
        with urllib.request.urlopen(f"https://{self.http}{path}", context=self.tls) as page:
            return json.load(page)

    def test_both_ports_and_websockets_work_through_tls_and_metrics_stay_private(self):
        listing = ("stars", *box(0, 200))
        through = output(*self.client(*listing), env=self.trusting)
        self.assertTrue(through == self.nodes[0].ask(*listing))
        self.assertGreater(len(self.get("/v1/stars?from=0,0,0&to=20,20,20")["stars"]), 3)
        for path in ("/metrics", "/%6detrics", "//metrics", "/./metrics"):
            with self.assertRaisesRegex(urllib.error.HTTPError, "404"):
                self.get(path)
        with self.assertRaises(urllib.error.HTTPError) as refusal:
            self.get("/v1/surfaces/Biometrics")
        self.assertIn("Biometrics", json.load(refusal.exception)["error"]["message"])

        plain = socket.create_connection(self.http.split(":"), PATIENCE_S)
        with self.tls.wrap_socket(plain, server_hostname="127.0.0.1") as secure:
            secure.sendall(
                b"GET /v1/stream HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
                b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
            )
            self.assertIn(b" 101 ", secure.recv(4096))

    def test_a_client_is_known_by_its_own_address_on_both_ports(self):
        def connect(address):
            plain = socket.create_connection(address.split(":"), PATIENCE_S, ("127.0.0.9", 0))
            return self.tls.wrap_socket(plain, server_hostname="127.0.0.1")

        hello = frame(stream_pb2.ClientMessage(hello={"protocol_version": 1}).SerializeToString())
        # Each node gets one, since the proxy picks the one with the fewest.
        with connect(self.stream) as first, connect(self.stream) as second:
            for secure in (first, second):
                secure.sendall(hello)
                secure.recv(1)
        self.nodes[0].wait_for_note("connected from 127.0.0.9")

        with connect(self.http) as secure:
            answer = b""
            while b" 429 " not in answer:
                secure.sendall(b"GET /v1/access HTTP/1.1\r\nX-Forwarded-For: 127.0.0.1\r\n\r\n")
                answer = secure.recv(4096)
        for _ in range(4):
            self.assertEqual(self.get("/v1/access")["role"], "read")

    def test_the_client_refuses_a_certificate_that_is_unknown_or_for_another_host(self):
        self.assert_fails(self.client("stars", *box(0, 1)), "certificate is not trusted")
        by_name = self.stream.replace("127.0.0.1", "tls://localhost")
        result = run(CLIENT, "stars", "--server", by_name, *box(0, 1), env=self.trusting)
        self.assertIn("hostname mismatch", result.stderr)

    def test_a_node_that_is_stopping_gets_no_more_clients(self):
        def worlds():
            return {self.get("/v1/info")["world_id"] for _ in range(6)}

        self.assertEqual(len(worlds()), 2)
        self.nodes[0].popen.terminate()
        while "http_ready/node1 is DOWN" not in self.proxy.line():
            continue
        second = json.loads(output(FARFIELD, "info", "--data", self.data))["world_id"]
        self.assertEqual(worlds(), {second})
        output(*self.client("stars", *box(0, 1)), env=self.trusting)


class Compose(WorldTest):
    def config(self, name, **settings):
        return run("docker-compose", "-f", DOCKER / name, "config", env={**os.environ, **settings})

    def test_one_node_is_published_on_loopback_only(self):
        (service,) = yaml.safe_load(self.config("compose.yaml").stdout)["services"].values()
        self.assertEqual(len(service["ports"]), 2)
        for port in service["ports"]:
            self.assertIn("127.0.0.1", str(port))

    def test_the_cluster_asks_for_its_secrets_and_its_nodes_start_with_its_settings(self):
        self.assertIn("DATABASE_PASSWORD", self.config("compose.cluster.yaml").stderr)
        given = dict(DATABASE_PASSWORD="x", PUBLIC_HOST="game.example", CERTIFICATE_FILE=__file__)
        services = yaml.safe_load(self.config("compose.cluster.yaml", **given).stdout)["services"]
        self.assertEqual([name for name in services if "ports" in services[name]], ["proxy"])
        settings = services["node2"]["environment"]
        proxy = services["proxy"]["networks"]["default"]["ipv4_address"]
        self.assertEqual(settings["FARFIELD_TRUSTED_PROXY"], proxy)
        usage = output(FARFIELD, "serve", "--help")
        for name in settings.keys() - {"PGPASSWORD"}:
            self.assertIn(name.replace("FARFIELD", "-").replace("_", "-").lower() + " ", usage)
        del settings["FARFIELD_DATABASE"]
        server = Server(self, env={name: value for name, value in settings.items() if value})
        server.wait_for_note('"level":"info"')
