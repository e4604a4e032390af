"""What one player's edits may do to another's things, and to the server's time."""

import json

from farfield.v1.property_pb2 import Property
from harness import FARFIELD, json_lines, output
from tokens import TokenTest, token

BACKEND = Property(integer=1, visibility="VISIBILITY_BACKEND")


class Ownership(TokenTest):
    def setUp(self):
        super().setUp()
        self.start()
        self.ada, self.mal = self.peer(token("Ada")), self.peer(token("Mal"))

    def farfield(self, *words):
        return json_lines(output(FARFIELD, *words, "--data", self.data))

    def assert_forbidden(self, target, **operation):
        self.assert_error(self.mal.answer(self.mal.send_edit(target, **operation)), "FORBIDDEN")

    def test_the_ground_under_a_building_is_its_owners_whoever_owns_the_planet(self):
        planet = self.spawn.planet
        house = self.farfield("settlements", "--kind=town", "--limit=1")[0]["buildings"][0]
        x, y = house["tiles"][0]["x"], house["tiles"][0]["y"]
        self.ada.edit(house["id"], set_owner={"owner": "Ada"})
        self.mal.edit(planet, set_owner={"owner": "Mal"})
        self.assert_forbidden(planet, set_tiles={"x": x - 3, "y": y, "width": 4, "cover": "none"})
        self.mal.edit(planet, set_tiles={"x": x - 1, "y": y, "cover": "none"})
        self.ada.edit(planet, set_tiles={"x": x, "y": y, "ground": "sand"})
        beside = self.ada.send_edit(
            planet, set_tiles={"x": x - 1, "y": y, "width": 2, "reset": True}
        )
        self.assert_error(self.ada.answer(beside), "FORBIDDEN")

    def test_a_companion_star_is_held_by_an_owned_planet_that_goes_round_it(self):
        systems = self.farfield("system", "--from=0,0,0", "--to=60,60,60")
        planet = next(p for s in systems for p in s["planets"] if p["parent"].endswith(".s2"))
        self.ada.edit(planet["id"], set_owner={"owner": "Ada"})
        self.assert_forbidden(planet["parent"], destroy={})
        self.ada.edit(planet["parent"], destroy={})

    def test_only_its_owner_puts_things_in_orbit_round_a_body(self):
        probe = {
            "kind": "probe",
            "orbit": {"parent": self.spawn.planet, "semi_major_axis_au": 0.001},
        }
        self.ada.edit(self.star, set_owner={"owner": "Ada"})
        self.assert_forbidden("", create=probe)
        self.ada.edit("", create=probe)

    def test_a_hidden_property_stays_hidden_until_it_is_cleared(self):
        def shown():
            return list(self.mal.ask(lookup={"id": self.star}).objects.objects[0].properties)

        self.admin.edit(self.star, set_properties={"set": {"loot": BACKEND}})
        self.admin.edit(self.star, set_properties={"set": {"loot": Property(integer=2)}})
        self.assertEqual(shown(), [])
        self.admin.edit(self.star, set_properties={"clear": ["loot"]})
        self.admin.edit(self.star, set_properties={"set": {"loot": Property(integer=3)}})
        self.assertEqual(shown(), ["loot"])

    def test_large_edits_use_up_the_rate_and_a_rollback_can_be_told_to_follow_them(self):
        area = {"x": 0, "y": 0, "width": 400, "height": 400, "ground": "lava"}
        requests = [self.mal.send_edit(self.spawn.planet, set_tiles=area) for _ in range(2)]
        self.assert_error(self.mal.answer(requests[1]), "RATE_LIMITED")
        self.assertTrue(self.mal.answer(requests[0]).HasField("edit_ack"))
        rollback = ("log", "rollback", "--player=Mal", "--since=1h", "--dry-run")
        self.assert_fails((FARFIELD, *rollback, "--data", self.data, "--max-changes=9"), "raise")
        self.assertEqual(sum(run["width"] for run in self.farfield(*rollback)), 400 * 400)

    def test_small_edits_of_a_large_object_count_by_their_bytes(self):
        ballast = {key: Property(text="x" * 16000) for key in "abc"}
        self.admin.edit(self.star, set_properties={"set": ballast})
        replies = [
            self.mal.answer(self.mal.send_edit(self.star, rename={"name": "A"})) for _ in range(150)
        ]
        self.assertIn("edits a second", json.dumps([reply.error.message for reply in replies]))
