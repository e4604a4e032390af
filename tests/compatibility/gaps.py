"""What a new record would fail to guard."""

import sqlite3
from contextlib import closing

from farfield.v1 import edits_pb2


def fields(values, message):
    """Each field of edits.proto in or below a message, and whether any of these values has it."""
    for field in message.fields:
        inside = [value[field.name] for value in values if field.name in value]
        yield field.full_name, bool(inside)
        inner = field.message_type
        if inner and inner.file == message.file and not inner.GetOptions().map_entry:
            yield from fields(
                sum(inside, []) if field.label == field.LABEL_REPEATED else inside, inner
            )


def unused_fields(edits):
    """Those that none of these logged edits, in JSON, has."""
    found = list(fields(edits, edits_pb2.Edit.DESCRIPTOR))
    return {name for name, _ in found} - {name for name, used in found if used}


def empty_tables(path):
    """Those of a world's database, less the one that only a trial write fills."""
    with closing(sqlite3.connect(path)) as database:
        names = [name for (name,) in database.execute("SELECT tbl_name FROM sqlite_schema")]
        empty = {name for name in names if not database.execute(f"SELECT 1 FROM {name}").fetchone()}
    return empty - {"ballast"}
