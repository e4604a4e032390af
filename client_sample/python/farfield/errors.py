"""The one exception that the package raises for a refusal."""

import enum

from farfield.v1 import world_pb2


class ErrorCode(enum.IntEnum):
    """world.proto says what each means."""

    UNSPECIFIED = world_pb2.ERROR_CODE_UNSPECIFIED
    MALFORMED = world_pb2.ERROR_CODE_MALFORMED
    INVALID_ARGUMENT = world_pb2.ERROR_CODE_INVALID_ARGUMENT
    OUT_OF_RANGE = world_pb2.ERROR_CODE_OUT_OF_RANGE
    TOO_LARGE = world_pb2.ERROR_CODE_TOO_LARGE
    NOT_FOUND = world_pb2.ERROR_CODE_NOT_FOUND
    CONFLICT = world_pb2.ERROR_CODE_CONFLICT
    BUSY = world_pb2.ERROR_CODE_BUSY
    STORAGE = world_pb2.ERROR_CODE_STORAGE
    UNSUPPORTED = world_pb2.ERROR_CODE_UNSUPPORTED
    PROTOCOL = world_pb2.ERROR_CODE_PROTOCOL
    TIMEOUT = world_pb2.ERROR_CODE_TIMEOUT
    INTERNAL = world_pb2.ERROR_CODE_INTERNAL
    UNAUTHENTICATED = world_pb2.ERROR_CODE_UNAUTHENTICATED
    FORBIDDEN = world_pb2.ERROR_CODE_FORBIDDEN
    RATE_LIMITED = world_pb2.ERROR_CODE_RATE_LIMITED
    COMPACTED = world_pb2.ERROR_CODE_COMPACTED

    @classmethod
    def _missing_(cls, value: object) -> "ErrorCode":
        return cls.UNSPECIFIED


class FarfieldError(Exception):
    """A refusal: the server's, the generators' or the client's own."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(code, message)
        self.code = ErrorCode(code)
        self.message = message

    def __str__(self) -> str:
        return f"{self.code.name}: {self.message}"

    @property
    def may_pass(self) -> bool:
        """Whether the same request may succeed later."""
        faults = (ErrorCode.TIMEOUT, ErrorCode.STORAGE, ErrorCode.INTERNAL)
        return asks_to_wait(self.code) or self.code in faults


def asks_to_wait(code: int) -> bool:
    """Nothing was done, and the same request may be sent again later."""
    return code in (ErrorCode.BUSY, ErrorCode.RATE_LIMITED)
