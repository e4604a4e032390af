"""Runs a rendered pod as a kubelet would, in bubblewrap, with this machine's programs as its image.

It has the pod's user, mounts, variables and command, a read-only root, and the process id 1. It has
no limits, and in place of a network of its own, a loopback address that no other pod has.
"""

import json
import os
import random
import re
import signal
import socket
import tempfile
import urllib.error
import urllib.request
from pathlib import Path

from harness import BUILD, PATIENCE_S, SOURCE, Process, WorldTest, output, run, until
from postgres import Postgres
from tools import BWRAP, of_kind, pod_template

DOCKERFILE = (SOURCE / "docker" / "Dockerfile").read_text()
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def instruction(name):
    return re.findall(rf"^{name} (.*)", DOCKERFILE, re.MULTILINE)[-1]


def loopback_address():
    return "127." + ".".join(str(random.randint(1, 254)) for _ in range(3))


def get(url):
    """The status and the body; 0 if nothing listens."""
    try:
        with DIRECT.open(url, timeout=PATIENCE_S) as reply:
            return reply.status, reply.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()
    except (urllib.error.URLError, ConnectionError):
        return 0, ""


def expand(text, variables):
    """Kubernetes' $(NAME), and $$ for a dollar sign."""
    return re.sub(r"\$\$|\$\((\w+)\)", lambda m: variables.get(m[1], m[0]) if m[1] else "$", text)


class Pod:
    def __init__(self, test, objects, kind):
        self.test, self.address = test, loopback_address()
        self.spec = pod_template(objects, kind)["spec"]
        (self.container,) = self.spec["containers"]
        for claim in of_kind(objects, "PersistentVolumeClaim"):
            test.claim(claim["metadata"]["name"]).mkdir(parents=True, exist_ok=True)
        self.variables = self._variables()
        self.sandbox = self._sandbox()
        words = self.container.get("command", json.loads(instruction("ENTRYPOINT")))
        self.command = [expand(w, self.variables) for w in words + self.container.get("args", [])]

    def _variables(self):
        variables = dict(pair.split("=") for pair in instruction("ENV").split())
        variables["PATH"] = "/usr/local/bin:/usr/bin"
        for item in self.container["env"]:
            if "value" in item:
                variables[item["name"]] = expand(item["value"], variables)
                continue
            source = item["valueFrom"]["secretKeyRef"]
            secret = self.test.secrets[source["name"]]
            if source["key"] in secret or not source.get("optional"):
                variables[item["name"]] = secret[source["key"]]
        assert variables["FARFIELD_BIND"] == "0.0.0.0", "probes would not reach it"
        return {**variables, "FARFIELD_BIND": self.address}

    def _volume(self, name):
        (volume,) = (volume for volume in self.spec["volumes"] if volume["name"] == name)
        if "persistentVolumeClaim" in volume:
            return self.test.claim(volume["persistentVolumeClaim"]["claimName"])
        folder = Path(tempfile.mkdtemp(dir=self.test.folder))
        if "secret" in volume:
            # A kubelet lays the keys out as links, so that it can change them all at once.
            (folder / "..now").mkdir()
            (folder / "..data").symlink_to("..now")
            for key, value in self.test.secrets[volume["secret"]["secretName"]].items():
                (folder / "..now" / key).write_bytes(value)
                (folder / "..now" / key).chmod(volume["secret"]["defaultMode"])
                (folder / key).symlink_to(f"..data/{key}")
        return folder

    def _sandbox(self):
        user = self.spec["securityContext"]
        words = [BWRAP, "--unshare-user", "--unshare-pid", "--as-pid-1", "--die-with-parent"]
        words += ["--uid", str(user["runAsUser"]), "--gid", str(user["runAsGroup"])]
        words += ["--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"]
        for folder in ("/usr", "/bin", "/lib", "/lib64", "/etc"):
            words += ["--ro-bind", folder, folder]
        words += ["--ro-bind", BUILD, "/usr/local", "--dir", instruction("VOLUME")]
        for mount in self.container["volumeMounts"]:
            how = "--ro-bind" if mount.get("readOnly") else "--bind"
            words += [how, self._volume(mount["name"]), mount["mountPath"]]
        assert self.container["securityContext"]["readOnlyRootFilesystem"]
        return words + ["--remount-ro", "/", "--chdir", instruction("WORKDIR")]

    def run(self):
        """To its end."""
        return run(*self.sandbox, *self.command, env=self.variables)

    def complete(self):
        return self.execute(*self.command)

    def execute(self, *command):
        """As `kubectl exec` does."""
        return output(*self.sandbox, *command, env=self.variables)

    def start(self):
        with tempfile.TemporaryFile() as info:
            self.process = Process(
                self.test,
                *(*self.sandbox, "--info-fd", str(info.fileno()), *self.command),
                env=self.variables,
                pass_fds=[info.fileno()],
            )
            self.process.line()
            info.seek(0)
            self.pid = json.load(info)["child-pid"]
        until(lambda: self.passes("startupProbe"))
        return self

    def at(self, port_name):
        (port,) = (port for port in self.container["ports"] if port["name"] == port_name)
        return f"{self.address}:{port['containerPort']}"

    def get(self, path, port_name="http"):
        return get(f"http://{self.at(port_name)}{path}")

    def passes(self, probe):
        request = self.container[probe]["httpGet"]
        return self.get(request["path"], request["port"])[0] == 200

    def terminate(self):
        os.kill(self.pid, signal.SIGTERM)

    def stop(self):
        self.terminate()
        assert self.process.wait() == 0, self.process.errors()


class PodTest(WorldTest):
    """Stands for a namespace, with its Secrets and its claims."""

    def setUp(self):
        super().setUp()
        self.secrets = {}

    def claim(self, name):
        return self.folder / "claims" / name

    def start_postgres_and_nats(self):
        self.postgres = Postgres()
        self.addCleanup(self.postgres.close)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = str(probe.getsockname()[1])
        self.nats = Process(self, "/usr/sbin/nats-server", "--addr", "127.0.0.1", "--port", port)
        self.nats.wait_for_note("Server is ready")
        self.secrets["database"] = {"url": self.postgres.url}
        self.secrets["nats"] = {"url": f"nats://127.0.0.1:{port}"}
