"""A throwaway NATS server, on a free port of the loopback address."""

import shutil
import socket
import subprocess


class Nats:
    PASSWORD = "swordfish-9"

    def __init__(self, test):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"nats://game:{self.PASSWORD}@127.0.0.1:{self.port}"
        self.process = None
        test.addCleanup(self.kill)

    def start(self):
        program = shutil.which("nats-server") or "/usr/sbin/nats-server"
        flags = "--addr=127.0.0.1", f"--port={self.port}", "--user=game", f"--pass={self.PASSWORD}"
        self.process = subprocess.Popen([program, *flags], stderr=subprocess.DEVNULL)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
