"""Messages on a stream of bytes, each after its length as a varint."""

from farfield.errors import ErrorCode, FarfieldError

MAX_MESSAGE_BYTES = 16 << 20


def framed(message: bytes) -> bytes:
    prefix, length = bytearray(), len(message)
    while length >= 0x80:
        prefix.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes([*prefix, length]) + message


def take_messages(buffer: bytearray) -> list[bytes]:
    """Removes the whole messages from the front of the buffer."""
    messages, start = [], 0
    while span := _next_span(buffer, start):
        messages.append(bytes(buffer[span]))
        start = span.stop
    del buffer[:start]
    return messages


def _next_span(buffer: bytearray, start: int) -> slice | None:
    length = 0
    for count, byte in enumerate(buffer[start : start + 4], 1):
        length |= (byte & 0x7F) << 7 * (count - 1)
        if length > MAX_MESSAGE_BYTES or (count == 4 and byte >= 0x80):
            raise not_the_protocol()
        if byte < 0x80:
            end = start + count + length
            return slice(start + count, end) if end <= len(buffer) else None
    return None


def not_the_protocol() -> FarfieldError:
    return FarfieldError(ErrorCode.MALFORMED, "the server does not speak the Farfield protocol")
