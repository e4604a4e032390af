"""Pictures that users give to the program."""

import struct
import zlib

from harness import FARFIELD, WorldTest, output


def with_last_data_changed(png, change):
    """`change` gets the last IDAT chunk's type and data, and gives them back with their CRC."""
    start, end = png.rindex(b"IDAT"), png.rindex(b"IEND") - 4
    return png[:start] + change(png[start : end - 4]) + png[end:]


def wrong_crc(chunk):
    return chunk + struct.pack(">I", zlib.crc32(chunk) ^ 1)


def wrong_sum_of_pixels(chunk):
    chunk = chunk[:-1] + bytes([chunk[-1] ^ 1])
    return chunk + struct.pack(">I", zlib.crc32(chunk))


class Pictures(WorldTest):
    def test_a_wrong_checksum_is_refused_wherever_a_png_is_read(self):
        file, config = self.folder / "sheet.png", self.folder / "world.toml"
        output(FARFIELD, "surface", "--write-sheet", "--out", file)
        sound = file.read_bytes()
        for change in (wrong_crc, wrong_sum_of_pixels):
            file.write_bytes(with_last_data_changed(sound, change))
            self.assert_fails((FARFIELD, "place", "--heatmap", file), "damaged")
            self.assert_fails(
                (FARFIELD, "surface", "--sheet", file, "--out", self.folder / "out.png"), "damaged"
            )
            for settings in (
                "surface.tile_sheet = 'sheet.png'",
                "galaxy = { shape = 'painted', heatmap = 'sheet.png' }",
            ):
                config.write_text(settings)
                self.assert_fails((FARFIELD, "info", "--config", config), "damaged")
