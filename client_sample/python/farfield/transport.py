"""A connection to the stream's port, over TCP or TLS."""

import socket
import ssl
from typing import NamedTuple
from urllib.parse import urlsplit

from farfield.errors import ErrorCode, FarfieldError
from farfield.framing import framed, take_messages

_READ_BYTES = 256 << 10


class Address(NamedTuple):
    host: str
    port: int
    tls: bool

    @staticmethod
    def of(text: str) -> "Address":
        try:
            url = urlsplit(text if "://" in text else f"tcp://{text}")
            if url.scheme in ("tcp", "tls") and url.hostname and url.port and not url.path:
                url.hostname.encode("idna")
                return Address(url.hostname, url.port, url.scheme == "tls")
        except ValueError:
            pass
        why = f'"{text}" is not HOST:PORT or tls://HOST:PORT, such as 127.0.0.1:7400'
        raise FarfieldError(ErrorCode.INVALID_ARGUMENT, why)


class Transport:
    """Its constructor and `receive` raise a FarfieldError if there is no connection."""

    def __init__(self, address: Address, patience_s: float) -> None:
        self._name = f"{address.host}:{address.port}"
        self._patience_s = patience_s
        self._buffer = bytearray()
        self._send_failure: OSError | None = None
        try:
            self._socket = socket.create_connection((address.host, address.port), patience_s)
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if address.tls:
                context = ssl.create_default_context()
                self._socket = context.wrap_socket(self._socket, server_hostname=address.host)
        except OSError as error:
            why = f"{self._name} cannot be reached: {error}"
            raise FarfieldError(ErrorCode.TIMEOUT, why) from error

    def send(self, message: bytes) -> None:
        """A failure waits for `receive`, since the server may have said why it hung up."""
        rest = memoryview(framed(message))
        self._socket.settimeout(self._patience_s)
        try:
            while rest and not self._send_failure:
                rest = rest[self._socket.send(rest) :]
        except OSError as error:
            self._send_failure = error

    def receive(self, wait_s: float) -> list[bytes] | None:
        """The messages that are now whole, or None if not a byte came."""
        self._socket.settimeout(wait_s)
        try:
            data = self._socket.recv(_READ_BYTES)
        except (TimeoutError, BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError):
            if self._send_failure:
                raise self._lost(self._send_failure) from None
            return None
        except OSError as error:
            raise self._lost(error) from error
        if not data:
            raise self._lost("the server hung up")
        self._buffer += data
        return take_messages(self._buffer)

    def close(self) -> None:
        self._socket.close()

    def _lost(self, why: object) -> FarfieldError:
        return FarfieldError(ErrorCode.TIMEOUT, f"the connection to {self._name} was lost: {why}")
