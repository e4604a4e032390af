"""The soak. This is the short form: scripts/check-endurance has the long one."""

import itertools
import os
import sys
import time
from statistics import median

import abuses
from harness import FARFIELD, WorldTest, output
from mix import FLAGS, Mix
from scene import start_server

SEED = int(os.environ.get("ENDURANCE_SEED", 1))
SECONDS = float(os.environ.get("SOAK_SECONDS", 0))
CORES = float(os.environ.get("ENDURANCE_CORES", 0))
# ThreadSanitizer keeps four bytes of its own for each that the program touches.
RESIDENT_PER_BYTE = 5 if "-fsanitize=thread" in os.environ.get("CXXFLAGS", "") else 1
# The short form has too few samples to tell less from the allocator's noise.
ALLOWED_GROWTH_MIB = 8 if SECONDS else 32


class Endurance(WorldTest):
    def test_among_abusers_and_all_kinds_of_client_work_goes_on_and_memory_is_flat(self):
        print(f"seed {SEED}", file=sys.stderr)
        server = start_server(self, FLAGS)
        mix, memory_mib, cycle = Mix(self, [server], SEED, CORES), [], len(abuses.NAMES)
        end_s = time.monotonic() + SECONDS
        for turns in itertools.count(1):
            with mix.abuses.next(server) as name:
                mix.check_presence()
            mix.check()
            mix.rest(end_s)
            memory_mib.append(server.resident_mib())
            print(f"{name}: {memory_mib[-1]:.1f} MiB", file=sys.stderr)
            if turns >= 3 * cycle and time.monotonic() > end_s:
                break
        mix.stop()
        print(mix.report(), file=sys.stderr)

        server.kill()
        mix.check_store(start_server(self, FLAGS))
        output(FARFIELD, "log", "verify", "--data", self.data, timeout=1800)

        # Whole cycles of the abuses, so that like is compared with like.
        third = turns // (3 * cycle) * cycle
        middle, last = median(memory_mib[-2 * third : -third]), median(memory_mib[-third:])
        print(f"{turns} abuses; {middle:.1f} and then {last:.1f} MiB", file=sys.stderr)
        self.assertLess(last - middle, ALLOWED_GROWTH_MIB * RESIDENT_PER_BYTE)
        self.assertEqual(mix.abuses.idle, set())
        self.assertEqual([each.failures for each in mix.crowds], [[], []])
        self.assertEqual([each.tally["Disconnected"] for each in mix.residents.all], [0, 0])
