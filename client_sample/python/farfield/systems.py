"""A system's bodies, and edits to them."""

from google.protobuf.internal.containers import RepeatedCompositeFieldContainer

from farfield.messages import copied
from farfield.v1.system_pb2 import Body, System
from farfield.v1.world_pb2 import Object

_LISTS = ("stars", "brown_dwarfs", "barycentres", "planets", "moons", "belts", "comets", "objects")


def bodies_of(system: System) -> list[Body]:
    """Every body, with the barycentres and the empty places of destroyed ones."""
    return [body for name in (*_LISTS, "destroyed") for body in getattr(system, name)]


def with_member(system: System, member: Object) -> System:
    """A copy, with an edited body or site in its place, or a created object added."""
    system, body = copied(system), _body_of(member)
    if body.role == "object":
        if not member.gone:
            _insert(system.objects, body)
        return system
    for bodies in (getattr(system, name) for name in _LISTS):
        index = next((i for i, other in enumerate(bodies) if other.id == body.id), None)
        if index is None:
            continue
        if not member.gone:
            bodies[index].CopyFrom(body)
            continue
        del bodies[index]
        # Nothing goes round a site, so it leaves no empty point.
        if body.role != "site":
            body.gone = True
            _insert(system.destroyed, body)
    return system


def _body_of(member: Object) -> Body:
    body = copied(member.body)
    for field in ("id", "name", "revision", "owner", "guests", "properties", "traits"):
        body.ClearField(field)
        body.MergeFrom(Body(**{field: getattr(member, field)}))
    return body


def _insert(bodies: "RepeatedCompositeFieldContainer[Body]", body: Body) -> None:
    bodies.append(body)
    bodies.sort(key=lambda each: each.id)
