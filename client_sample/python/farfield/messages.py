"""Between protobuf's messages and plain Python values."""

from typing import Any, Iterable, Mapping, TypeVar

from google.protobuf.message import Message

from farfield.v1.property_pb2 import Property

M = TypeVar("M", bound=Message)
# A message's fields by name, with dicts for the messages inside it.
Fields = Mapping[str, Any]
Value = bool | int | float | str | bytes

_FIELD_OF_TYPE = {bool: "flag", int: "integer", float: "number", str: "text", bytes: "data"}


def copied(message: M) -> M:
    copy = type(message)()
    copy.CopyFrom(message)
    return copy


def message_of(kind: type[M], given: M | Fields) -> M:
    """A new message, so that the caller may go on changing what it gave."""
    return kind(**given) if isinstance(given, Mapping) else copied(given)


def words(given: Iterable[str]) -> list[str]:
    """One word is not taken for its letters."""
    return [given] if isinstance(given, str) else list(given)


def to_properties(values: Mapping[str, Value]) -> dict[str, Property]:
    """For an edit's `set_properties` or `create`."""
    return {key: message_of(Property, {_field(key, value): value}) for key, value in values.items()}


def from_properties(properties: Mapping[str, Property]) -> dict[str, Value]:
    fields = ((key, each, each.WhichOneof("value")) for key, each in properties.items())
    return {key: getattr(each, field) for key, each, field in fields if field}


def _field(key: str, value: Value) -> str:
    for kind, field in _FIELD_OF_TYPE.items():
        if isinstance(value, kind):
            return field
    raise TypeError(f'"{key}" is a {type(value).__name__}, not a bool, int, float, str or bytes')
