from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
VISIBILITY_BACKEND: Visibility
VISIBILITY_OWNER: Visibility
VISIBILITY_UNSPECIFIED: Visibility

class Property(_message.Message):
    __slots__ = ["data", "flag", "integer", "keeper", "number", "shadowed", "text", "visibility"]
    DATA_FIELD_NUMBER: _ClassVar[int]
    FLAG_FIELD_NUMBER: _ClassVar[int]
    INTEGER_FIELD_NUMBER: _ClassVar[int]
    KEEPER_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    SHADOWED_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    VISIBILITY_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    flag: bool
    integer: int
    keeper: str
    number: float
    shadowed: _containers.RepeatedCompositeFieldContainer[Property]
    text: str
    visibility: Visibility
    def __init__(self, flag: bool = ..., integer: _Optional[int] = ..., number: _Optional[float] = ..., text: _Optional[str] = ..., data: _Optional[bytes] = ..., visibility: _Optional[_Union[Visibility, str]] = ..., keeper: _Optional[str] = ..., shadowed: _Optional[_Iterable[_Union[Property, _Mapping]]] = ...) -> None: ...

class Visibility(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
