import pickle
import random
import unittest

from harness import SOURCE

import farfield
from farfield import ErrorCode, FarfieldError, Point
from farfield.framing import framed, take_messages
from farfield.orbits import Elements
from farfield.transport import Address
from farfield.v1 import world_pb2


def vectors(heading):
    """The rows of a table on the protocol's page."""
    section = (SOURCE / "docs" / "protocol.md").read_text().split(f"### {heading}\n")[1]
    lines = [line for line in section.split("\n#")[0].splitlines() if line.startswith("|")][2:]
    assert len(lines) >= 3
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines]


class Values(unittest.TestCase):
    def test_coordinates_fall_where_the_protocol_page_says(self):
        for text, *expected in vectors("Coordinates"):
            point = Point.of(f"{text},0,0")
            found = point.ticks[0], point.cell(64)[0], point.cell(0.5)[0]
            self.assertEqual(list(map(str, found)), expected)

    def test_orbits_are_where_the_protocol_page_says(self):
        for elements, days, offset in vectors("Orbits"):
            found = Elements(*map(float, elements.split(","))).offset(float(days))
            for actual, expected in zip(found, offset.split(",")):
                self.assertAlmostEqual(actual, float(expected), delta=1e-9)

    def test_a_point_comes_back_from_its_text_and_is_exact_far_out(self):
        numbers = random.Random(1)
        for bits in range(1, 95):
            point = Point(tuple(numbers.getrandbits(bits) - 2 ** (bits - 1) for _ in "xyz"))
            self.assertEqual(Point.of(str(point)), point)
            self.assertEqual(Point.of(point.position()), point)
        far = Point.of((10**17, "-0.1", 100.0))
        self.assertEqual(str(far + (0.25, 0, 0)), "100000000000000000.25,-0.1,100")
        self.assertEqual(far + (0.25, 0, -2) - far, (0.25, 0, -2))

    def test_what_is_no_point_is_refused(self):
        for bad in ("", "1,2", "1,2,x", "1,2,1/3", "1,2,1e9999", (1, 2, float("nan")), [0] * 4):
            with self.assertRaisesRegex(FarfieldError, "is not a (number|position)"):
                Point.of(bad)

    def test_properties_keep_their_types(self):
        values = {"open": True, "ore": 2**60, "mass": 1.0, "motto": "é", "key": b"\0"}
        back = farfield.from_properties(farfield.to_properties(values))
        self.assertEqual(repr(back), repr(values))
        with self.assertRaisesRegex(TypeError, '"hold" is a list'):
            farfield.to_properties({"hold": []})

    def test_errors_have_every_code_of_the_protocol_and_can_cross_processes(self):
        ours = {f"ERROR_CODE_{code.name}": code for code in ErrorCode}
        self.assertEqual(ours, dict(world_pb2.ErrorCode.items()))
        error = pickle.loads(pickle.dumps(FarfieldError(999, "new")))
        self.assertEqual(str(error), "UNSPECIFIED: new")

    def test_messages_come_whole_however_the_bytes_are_cut(self):
        messages = [b"", b"a" * 127, b"b" * 128, b"c" * 20000]
        buffer, taken = bytearray(), []
        for byte in b"".join(map(framed, messages)):
            buffer.append(byte)
            taken += take_messages(buffer)
        self.assertEqual((taken, buffer), (messages, b""))
        for prefix in (b"\x80\x80\x80\x80", b"\x81\x80\x80\x08"):
            with self.assertRaisesRegex(FarfieldError, "does not speak"):
                take_messages(bytearray(prefix))

    def test_an_address_is_a_host_and_a_port(self):
        self.assertEqual(Address.of("tls://[::1]:7443"), ("::1", 7443, True))
        for bad in ("", "localhost", "localhost:x", "localhost:70000", "http://localhost:7480"):
            with self.assertRaisesRegex(FarfieldError, "is not HOST:PORT"):
                Address.of(bad)
