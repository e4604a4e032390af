"""A relay between two ports of the loopback address, which can go silent as a cut network does."""

import socket
import threading
from contextlib import suppress


class Link:
    def __init__(self, near, far, flowing):
        self.ends, self.flowing = (near, far), threading.Event()
        if flowing:
            self.flowing.set()
        for source, sink in (self.ends, self.ends[::-1]):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=self._pump, args=(source, sink), daemon=True).start()

    def _pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                self.flowing.wait()
                sink.sendall(data)
        # The cut hides a hang-up too.
        self.flowing.wait()
        self.reset()
        source.close()

    def reset(self):
        for end in self.ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
        self.flowing.set()


class Relay:
    # What becomes of the connections that were made before a cut ends.
    ENDINGS = ("resume", "reset", "stay silent")

    def __init__(self, test, to_port):
        self.listener, self.to_port = socket.create_server(("127.0.0.1", 0)), to_port
        self.port = self.listener.getsockname()[1]
        self.lock, self.links, self.silent = threading.Lock(), [], False
        threading.Thread(target=self._accept, daemon=True).start()
        test.addCleanup(self.close)

    def _accept(self):
        with suppress(OSError), self.listener:
            while True:
                near = self.listener.accept()[0]
                try:
                    far = socket.create_connection(("127.0.0.1", self.to_port))
                except OSError:
                    near.close()
                    continue
                with self.lock:
                    self.links = [link for link in self.links if link.ends[0].fileno() >= 0]
                    self.links.append(Link(near, far, not self.silent))

    def url(self, direct_url):
        return direct_url.replace(f":{self.to_port}", f":{self.port}")

    def cut(self):
        with self.lock:
            self.silent = True
            for link in self.links:
                link.flowing.clear()

    def mend(self, ending):
        with self.lock:
            self.silent = False
            for link in self.links:
                if ending == "reset":
                    link.reset()
                elif ending == "resume":
                    link.flowing.set()

    def reset_silent(self):
        with self.lock:
            for link in self.links:
                if not link.flowing.is_set():
                    link.reset()

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.mend("reset")
