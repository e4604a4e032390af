"""Runs release 1.0's own tests, with its own clients, against today's server.

    clients.py GENERATORS TODAYS_FARFIELD

The first is the version of the worlds' generators. The modules that it imports are the release's,
and so PYTHONPATH must lead to those.
"""

import os
import sys
import tempfile
import unittest
from pathlib import Path
from unittest.mock import patch

RELEASED_BUILD = Path(os.environ["FARFIELD_RELEASED_BUILD"])
TOPICS = (
    "access backup bad_input city crowd edit hidden http_protocol http_query limits load log "
    "ownership programs python_example queries region story surface system"
)
GAINED = "it wants no field or route that the release lacked"
# Each is by the start of its name. Quotes are from CHANGELOG.md.
LEFT_OUT = {
    "taking_a_district_reaches_a_watcher": GAINED,
    "info_and_look_ups_are_those_of_the_command_line": GAINED,
    "with_no_anonymous_role_only_the_open_routes": GAINED,
    "the_worlds_own_secret_lasts": '"Tokens from `farfield token` name their world"',
    "a_full_port_says_so": '"an idle HTTP connection is closed when the port is full"',
    "large_uploads_are_bounded_together": '"Clients with no token share an account"',
    "few_file_descriptors_mean_fewer_seats": '"Some seats are kept for tokens"',
    "after_a_storm_of_teleports": '"A view keeps a chunk a little past its range"',
    "compaction_under_a_server_stops_growth": "a hash of each compacted batch's id now stays",
    "installed_programs_run_elsewhere": "it would install the release's server",
}
# It wants a line's number in a settings file, to which the step to version 1 adds lines.
LEFT_OUT_OF_VERSION_1 = {"mistakes_are_named": "its settings have been edited"}
FENCED = "region_test.", "a_token_may_be_limited_to_kinds_of_request"


def flattened(suite):
    for test in suite:
        yield from flattened(test) if isinstance(test, unittest.TestSuite) else [test]


def fence(test):
    """Shuts out clients with no token, and gives one to the test's own requests."""
    from tokens import bearer, token
    from web import Web

    send, set_up = Web.send, test.setUp

    def send_with_token(web, method, path, body=None, headers=None, **query):
        send(web, method, path, body, headers or bearer(token("tester", "admin")), **query)

    def fenced_set_up():
        test.enterContext(patch.dict(os.environ, FENCED="1"))
        test.enterContext(patch.object(Web, "send", send_with_token))
        set_up()

    test.setUp = fenced_set_up


def their_tests(left_out):
    names = [f"{topic}_test" for topic in TOPICS.split()]
    for test in flattened(unittest.defaultTestLoader.loadTestsFromNames(names)):
        for start, reason in left_out.items():
            if f".test_{start}" in test.id():
                test.setUp = lambda test=test, reason=reason: test.skipTest(reason)
        if any(part in test.id() for part in FENCED):
            fence(test)
        yield test


def main(generators, farfield):
    with tempfile.TemporaryDirectory(prefix="farfield-") as build:
        programs = Path(build, "bin")
        programs.mkdir()
        (programs / "farfield").symlink_to(Path(__file__).resolve().with_name("upgraded.py"))
        for name in ("farfield-client", "tiny_game"):
            (programs / name).symlink_to(RELEASED_BUILD / "bin" / name)
        # The release's harness reads this as it is imported.
        os.environ.update(FARFIELD_BUILD=build, GENERATORS=generators, TODAYS_FARFIELD=farfield)
        suite = unittest.TestSuite(
            their_tests(LEFT_OUT | (LEFT_OUT_OF_VERSION_1 if generators == "1" else {}))
        )
        suite.addTests(unittest.defaultTestLoader.loadTestsFromName("libraries_test"))
        return unittest.TextTestRunner(verbosity=2).run(suite).wasSuccessful()


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
