"""The generators' C library, whose interface is farfield/generate.h."""

import ctypes
import functools
import operator
import os
import sys
import weakref
from ctypes import POINTER, byref, c_char_p, c_double, c_int32, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any

import numpy as np

from farfield.errors import ErrorCode, FarfieldError
from farfield.framing import take_messages
from farfield.tables import Table

_FILE_NAME = "farfield-generate.dll" if sys.platform == "win32" else "libfarfield-generate.so"
_OUT_OF_MEMORY = 5
_CODES = {
    1: ErrorCode.INVALID_ARGUMENT,
    2: ErrorCode.NOT_FOUND,
    3: ErrorCode.TOO_LARGE,
    4: ErrorCode.UNSUPPORTED,
}
_TEXT = 5
_COLUMN_TYPES: dict[int, Any] = {
    1: ctypes.c_uint8,
    2: c_int32,
    3: ctypes.c_float,
    4: c_double,
    _TEXT: c_char_p,
}
_RANGES = {c_int32: range(-(2**31), 2**31), c_uint32: range(2**32)}

_OUT = POINTER(c_void_p)
_AREA = [c_void_p, c_int32, c_int32, c_int32, c_int32, _OUT]
# What each returns, and takes.
_SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "ff_version": (c_uint32, []),
    "ff_last_error": (c_char_p, []),
    "ff_table_rows": (c_size_t, [c_void_p]),
    "ff_table_columns": (c_size_t, [c_void_p]),
    "ff_table_column_name": (c_char_p, [c_void_p, c_size_t]),
    "ff_table_column_type": (c_int32, [c_void_p, c_char_p]),
    "ff_table_column": (c_void_p, [c_void_p, c_char_p, c_int32]),
    "ff_table_free": (None, [c_void_p]),
    "ff_world_from_seed": (c_int32, [c_char_p, c_uint32, _OUT]),
    "ff_world_from_recipe": (c_int32, [c_char_p, c_size_t, _OUT]),
    "ff_world_free": (None, [c_void_p]),
    "ff_world_info": (c_int32, [c_void_p, _OUT]),
    "ff_stars": (c_int32, [c_void_p, c_char_p, c_double, c_double, c_uint32, _OUT]),
    "ff_objects": (c_int32, [c_void_p, c_char_p, c_char_p, c_double, _OUT]),
    "ff_system": (c_int32, [c_void_p, c_char_p, _OUT]),
    "ff_planet_open": (c_int32, [c_void_p, c_char_p, _OUT]),
    "ff_planet_free": (None, [c_void_p]),
    "ff_planet_info": (c_int32, [c_void_p, _OUT]),
    "ff_palette": (c_int32, [c_void_p, c_char_p, _OUT]),
    "ff_tiles": (c_int32, _AREA),
    "ff_places": (c_int32, _AREA),
    "ff_globe_patch": (c_int32, [c_void_p, c_uint32, c_uint32, c_uint32, c_uint32, _OUT]),
    "ff_stream_open": (c_int32, [_OUT]),
    "ff_stream_free": (None, [c_void_p]),
    "ff_stream_expand": (c_int32, [c_void_p, c_char_p, c_size_t, _OUT, POINTER(c_size_t)]),
}


@functools.cache
def _library() -> ctypes.CDLL:
    path = Path(os.environ.get("FARFIELD_LIBRARY") or Path(__file__).with_name(_FILE_NAME))
    try:
        library = ctypes.CDLL(str(path.resolve()))
        for name, (result, arguments) in _SIGNATURES.items():
            function = getattr(library, name)
            function.restype, function.argtypes = result, arguments
    except (OSError, AttributeError) as error:
        why = (
            f"generating needs {_FILE_NAME}: install a wheel that carries it, or give its path in "
            f"FARFIELD_LIBRARY ({error})"
        )
        raise FarfieldError(ErrorCode.UNSUPPORTED, why) from None
    return library


def version() -> int:
    return int(_library().ff_version())


def _checked(value: Any, kind: Any) -> Any:
    """ctypes would wrap an integer round, and cut text short, without a word."""
    if kind in _RANGES:
        value = operator.index(value)
        if value not in _RANGES[kind]:
            raise FarfieldError(ErrorCode.INVALID_ARGUMENT, f"{value} is out of range")
    elif kind is c_double:
        value = float(value)
    elif isinstance(value, str):
        if "\0" in value:
            raise FarfieldError(ErrorCode.INVALID_ARGUMENT, f"{value!r} has a NUL character")
        value = value.encode()
    return value


def _call(name: str, *arguments: object) -> None:
    status = getattr(_library(), name)(*map(_checked, arguments, _SIGNATURES[name][1]))
    if status == 0:
        return
    why = _library().ff_last_error().decode(errors="replace")
    if status == _OUT_OF_MEMORY:
        raise MemoryError(why)
    raise FarfieldError(_CODES.get(status, ErrorCode.INTERNAL), why)


class Handle:
    """What a function of the library made. It is freed when nothing refers to it any more."""

    def __init__(self, make: str, free: str, *arguments: object) -> None:
        self._as_parameter_ = c_void_p()
        _call(make, *arguments, byref(self._as_parameter_))
        # At exit another thread may still be using it.
        weakref.finalize(self, getattr(_library(), free), self._as_parameter_).atexit = False


def table(function: str, *arguments: object) -> Table:
    """Numbers are not copied: their arrays keep the library's table alive."""
    library, handle = _library(), Handle(function, "ff_table_free", *arguments)
    rows = library.ff_table_rows(handle)
    columns: Table = {}
    for number in range(library.ff_table_columns(handle)):
        name = library.ff_table_column_name(handle, number)
        kind = library.ff_table_column_type(handle, name)
        if kind not in _COLUMN_TYPES:
            continue
        array = _COLUMN_TYPES[kind] * rows
        cells = array.from_address(library.ff_table_column(handle, name, kind)) if rows else array()
        if kind == _TEXT:
            columns[name.decode()] = np.array([text.decode() for text in cells], str)
        else:
            cells.owner = handle
            columns[name.decode()] = np.frombuffer(cells, _COLUMN_TYPES[kind])
    return columns


class Expander:
    """Turns one connection's Generates into the messages that they stand for."""

    def __init__(self) -> None:
        self._stream = Handle("ff_stream_open", "ff_stream_free")

    def expand(self, generate: bytes) -> list[bytes]:
        out, size = c_void_p(), c_size_t()
        _call("ff_stream_expand", self._stream, generate, len(generate), byref(out), byref(size))
        return take_messages(bytearray(ctypes.string_at(out, size.value)))
