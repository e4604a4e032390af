"""A throwaway PostgreSQL server, on a free port of the loopback address.

As a program, it runs a command with the server's URL, less a database's name, in the variable
FARFIELD_TEST_POSTGRES.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PASSWORD = "swordfish-7"
PROGRAMS = Path(subprocess.check_output(["pg_config", "--bindir"], text=True).strip())
# PostgreSQL refuses to run as root.
OWNER = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}


class Postgres:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="farfield-postgres-"))
        self.process = None
        password = self.folder / "password"
        password.write_text(PASSWORD)
        for path in (self.folder, password) if OWNER else ():
            os.chown(path, OWNER["user"], OWNER["group"])
        flags = "--username=game", f"--pwfile={password}", "--auth=password", "--no-sync"
        subprocess.run(
            [PROGRAMS / "initdb", "data", "--no-locale", *flags],
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            check=True,
            **OWNER,
        )
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.root = f"postgres://game:{PASSWORD}@127.0.0.1:{self.port}/"
        self.url = self.root + "postgres"
        self.start()

    def start(self, until="ready"):
        with open(self.folder / "log", "ab") as log:
            self.process = subprocess.Popen(
                [PROGRAMS / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port)]
                + ["-c", "unix_socket_directories=", "-c", "shared_buffers=32MB"],
                cwd=self.folder,
                stdout=log,
                stderr=log,
                **OWNER,
            )
        while self._status() not in (until, "ready"):
            assert self.process.poll() is None, (self.folder / "log").read_text()
            time.sleep(0.02)

    def _status(self):
        try:
            lines = (self.folder / "data" / "postmaster.pid").read_text().splitlines()
        except FileNotFoundError:
            return None
        return lines[7].strip() if len(lines) > 7 and lines[0] == str(self.process.pid) else None

    def crash(self):
        """It stops at once, and must recover from its write-ahead log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def close(self):
        self.crash()
        shutil.rmtree(self.folder)

    def tool(self, program, *arguments, **options):
        return subprocess.check_output([PROGRAMS / program, *arguments], text=True, **options)

    def sql(self, text, database="postgres"):
        flags = "--no-psqlrc", "--quiet", "--tuples-only", "--no-align", "--set=ON_ERROR_STOP=1"
        return self.tool("psql", *flags, self.root + database, input=text).strip()


def main():
    server = Postgres()
    try:
        return subprocess.call(
            sys.argv[1:], env={**os.environ, "FARFIELD_TEST_POSTGRES": server.root}
        )
    finally:
        server.close()


if __name__ == "__main__":
    sys.exit(main())
