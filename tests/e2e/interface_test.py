"""What each release offered to programs, in tests/compatibility, is still there."""

import json

from harness import WorldTest
from interface import HEADER, declarations, interface
from released import library_answer, losses, records, unpacked


class ReleasedInterface(WorldTest):
    def test_every_flag_route_metric_setting_and_c_declaration_is_still_there(self):
        today = interface(self)
        for record in records("interface.json"):
            self.assertEqual(set(json.loads(unpacked(record, "interface.json"))) - today, set())

    def test_a_changed_c_type_constant_or_layout_is_seen_and_a_renamed_parameter_is_not(self):
        header = HEADER.read_text() + "typedef struct { int32_t x; double y; } ff_pair;\n"

        def lost(old, new):
            self.assertIn(old, header)
            return set(declarations(header)) - set(declarations(header.replace(old, new)))

        self.assertEqual(lost("FF_NOT_FOUND = 2", "FF_NOT_FOUND = 9"), {"FF_NOT_FOUND = 2"})
        self.assertTrue(lost("FF_WITH_TEXT 1u", "FF_WITH_TEXT 2u"))
        self.assertTrue(lost("int32_t ff_status", "int64_t ff_status"))
        self.assertTrue(lost("double radius_ly", "float radius_ly"))
        self.assertTrue(lost("int32_t x; double y;", "double y; int32_t x;"))
        self.assertFalse(lost("double radius_ly", "double reach_ly"))
        self.assertFalse(lost("FF_INTERNAL = 6", "FF_INTERNAL = 6, FF_LATER = 99"))

    def test_the_c_library_gives_the_same_bytes_for_seeds_recipes_and_streams(self):
        for record in records("library.json"):
            recorded = json.loads(unpacked(record, "library.json"))
            for name, digits in recorded["files"].items():
                (self.folder / name).write_bytes(bytes.fromhex(digits))
            for entry in recorded["answers"]:
                now = library_answer(entry["ask"], self.folder)
                self.assertEqual(list(losses(entry["answer"], now)), [], entry["ask"])
