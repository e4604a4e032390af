"""A call for each query. query.proto and globe.proto say what the arguments mean."""

import abc
from typing import Iterable

from farfield.messages import Fields, words
from farfield.point import Point, Where
from farfield.tables import Table, joined, packed_stars, whole_stars
from farfield.v1 import query_pb2 as query
from farfield.v1.globe_pb2 import GlobePage, GlobeQuery, PatchKey, Viewer
from farfield.v1.presence_pb2 import EntityList, LocateQuery
from farfield.v1.stream_pb2 import ClientMessage, ServerMessage, Welcome
from farfield.v1.surface_pb2 import Area, Settlement, Surface
from farfield.v1.system_pb2 import System
from farfield.v1.world_pb2 import Object, Position

# Text is a `where`, in the language of docs/filters.md.
AnyFilter = query.Filter | Fields | str | None


class Queries(abc.ABC):
    """Answers have edits applied. `request` takes what these leave out, such as boxes."""

    @property
    @abc.abstractmethod
    def welcome(self) -> Welcome:
        """The world, its limits and the client's access, from the latest handshake."""

    @abc.abstractmethod
    def request(self, message: ClientMessage | Fields) -> list[ServerMessage]:
        """All the replies to an edit or a query.

        It starts again after BUSY, RATE_LIMITED or a lost connection.
        """

    @property
    def spawn(self) -> Point:
        return Point.of(self.welcome.world.spawn)

    def stars(
        self,
        centre: Where,
        radius_ly: float,
        *,
        min_luminosity_solar: float = 0,
        with_text: bool = False,
    ) -> Table:
        """With the columns of `World.stars`: x, y and z are light years from `centre`."""
        origin = Point.of(centre)
        asked = query.StarsQuery(
            centre=origin.position(),
            radius_ly=radius_ly,
            min_luminosity_solar=min_luminosity_solar,
            with_names=with_text,
        )
        pages = [reply.star_page for reply in self.request(ClientMessage(stars=asked))]
        packed = [
            packed_stars(self.welcome.world, page.stars, Point.of(page.corner), origin, with_text)
            for page in pages
            if page.stars.x
        ]
        edited = [star for page in pages for star in page.objects]
        return joined([*packed, whole_stars(edited, origin, with_text)])

    def find(self, object_id: str) -> Object:
        """Raises NOT_FOUND if there is none. A destroyed star is found, with `gone` set."""
        return self._objects(ClientMessage(lookup={"id": object_id}))[0]

    def find_named(self, name: str) -> list[Object]:
        """Raises NOT_FOUND if nothing has that name."""
        return self._objects(ClientMessage(lookup={"name": name}))

    def features(
        self, centre: Where, radius_ly: float, *, kinds: Iterable[str] = ()
    ) -> list[Object]:
        """A kind of site in space may be asked for too."""
        asked = query.ObjectsQuery(centre=_at(centre), radius_ly=radius_ly, kinds=words(kinds))
        return self._objects(ClientMessage(features=asked))

    def galaxies(self, centre: Where, radius_ly: float) -> list[Object]:
        asked = query.ObjectsQuery(centre=_at(centre), radius_ly=radius_ly)
        return self._objects(ClientMessage(galaxies=asked))

    def nearest(
        self,
        position: Where,
        count: int = 10,
        *,
        filter: AnyFilter = None,
        max_distance_ly: float = 0,
    ) -> list[Object]:
        asked = query.NearestQuery(
            position=_at(position),
            count=count,
            filter=_filter(filter),
            max_distance_ly=max_distance_ly,
        )
        return self._objects(ClientMessage(nearest=asked))

    def sky(self, position: Where, magnitude: float | None = None) -> list[Object]:
        """The stars that look at least so bright from there, the brightest first."""
        asked = query.SkyQuery(position=_at(position), magnitude=magnitude)
        return self._objects(ClientMessage(sky=asked))

    def route(
        self,
        start: str,
        end: str,
        jump_ly: float,
        *,
        filter: AnyFilter = None,
        avoid_realms: Iterable[str] = (),
        avoid_owners: Iterable[str] = (),
    ) -> query.Route:
        """The ends are ids or names. If none is found it has no stars, and a `reason`."""
        asked = {
            "from": start,
            "to": end,
            "jump_ly": jump_ly,
            "filter": _filter(filter),
            "avoid_realms": words(avoid_realms),
            "avoid_owners": words(avoid_owners),
        }
        return self.request(ClientMessage(route=asked))[0].route

    def system(self, member: str = "") -> System:
        """By the id or name of anything in it. By default it is the spawn's."""
        return self._systems(query.ScanQuery(id=member))[0]

    def systems(self, centre: Where, radius_ly: float, *, filter: AnyFilter = None) -> list[System]:
        asked = query.ScanQuery(centre=_at(centre), radius_ly=radius_ly, filter=_filter(filter))
        return self._systems(asked)

    def objects(
        self,
        *,
        owner: str = "",
        kinds: Iterable[str] = (),
        inside: str = "",
        system: str = "",
        planet: str = "",
    ) -> list[Object]:
        """What edits have created or given an owner."""
        asked = query.ListQuery(
            owner=owner, kinds=words(kinds), inside=inside, system=system, planet=planet
        )
        return self._objects(ClientMessage(objects=asked))

    def surface(self, planet: str = "") -> Surface:
        return self.request(ClientMessage(surface={"planet": planet}))[0].surface

    def settlements(
        self,
        planet: str = "",
        *,
        kind: str = "",
        area: Area | Fields | None = None,
        brief: bool = False,
        count: int = 0,
    ) -> list[Settlement]:
        asked = query.SettlementsQuery(
            planet=planet, kind=kind, area=area, brief=brief, count=count
        )
        replies = self.request(ClientMessage(settlements=asked))
        return [each for reply in replies for each in reply.settlements.settlements]

    def globe(
        self,
        planet: str = "",
        *,
        patches: Iterable[PatchKey | Fields] = (),
        viewer: Viewer | Fields | None = None,
        held: Iterable[PatchKey | Fields] = (),
    ) -> GlobePage:
        """The whole answer as one page."""
        asked = GlobeQuery(planet=planet, patches=patches, viewer=viewer, held=held)
        pages = [reply.globe for reply in self.request(ClientMessage(globe=asked))]
        return GlobePage(globe=pages[0].globe, patches=[p for page in pages for p in page.patches])

    def locate(self, asked: LocateQuery | Fields) -> EntityList:
        """Where a player is, or who is in a place, on all nodes."""
        return self.request(ClientMessage(locate=asked))[0].entities

    def _objects(self, message: ClientMessage) -> list[Object]:
        return [each for reply in self.request(message) for each in reply.objects.objects]

    def _systems(self, asked: query.ScanQuery) -> list[System]:
        replies = self.request(ClientMessage(scan=asked))
        return [each for reply in replies for each in reply.systems.systems]


def _at(where: Where) -> Position:
    return Point.of(where).position()


def _filter(given: AnyFilter) -> query.Filter | Fields | None:
    return query.Filter(where=given) if isinstance(given, str) else given
