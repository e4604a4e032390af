"""A resend is refused while the first copy is still on its way."""

import json
import subprocess

from harness import Peer, WorldTest, position, until
from postgres import PROGRAMS, Postgres
from tokens import SECRET, token
from web import Web, batch, rename

SHIP = {"target": "o-ship", "create": {"kind": "ship", "owner": "Ada", "position": position(1)}}
LATE = batch(rename("o-ship", "Late"), edit_id="late")


class Fences(WorldTest):
    def serve_with(self, *flags):
        return self.serve("--token-secret", SECRET, *flags)

    def two_nodes(self):
        self.postgres = Postgres()
        self.addCleanup(self.postgres.close)
        return [self.serve_with("--database", self.postgres.url) for _ in range(2)]

    def assert_a_late_copy_is_not_stored(self, second, get_first):
        ada = Peer(self, second, token=token("Ada"))
        self.assert_error(ada.ask(edit={**LATE, "resent": True}), "NOT_FOUND")
        self.assertEqual(ada.ask(edit=batch(SHIP)).edit_ack.first_sequence, 1)
        late = Peer(self, get_first(), token=token("Ada"))
        for copy in LATE, {**LATE, "resent": True}:
            reply = late.ask(edit=copy)
            self.assert_error(reply, "BUSY")
        # A sender that is still there can use the id again.
        again = late.ask(edit={**LATE, "fence": reply.error.fence})
        self.assertEqual(again.edit_ack.first_sequence, 2, again)
        self.assertEqual(late.ask(edit=LATE).edit_ack, again.edit_ack)

    def test_a_late_copy_is_not_stored_by_another_node(self):
        first, second = self.two_nodes()
        self.assert_a_late_copy_is_not_stored(second, lambda: first)

    def test_a_late_copy_is_not_stored_after_a_crash(self):
        server = self.serve_with()

        def restarted():
            server.kill()
            return self.serve_with()

        self.assert_a_late_copy_is_not_stored(server, restarted)

    def test_over_http(self):
        web = Web(self, self.serve_with(), {"Authorization": f"Bearer {token('Ada')}"})

        def post(body):
            answer = web.request("POST", "/v1/edits", json.dumps(body))
            return answer.status, json.loads(answer.body)

        self.assertEqual(post({**LATE, "resent": True})[0], 404)
        self.assertEqual(post(batch(SHIP))[0], 200)
        status, answer = post(LATE)
        self.assertEqual(status, 503)
        self.assertIn(answer["error"]["fence"], answer["error"]["message"])
        self.assertEqual(post({**LATE, "fence": answer["error"]["fence"]})[0], 200)

    def test_a_resend_from_out_of_reach_waits_for_a_commit_that_has_stalled(self):
        pilot = token("Ada", reach={"ly": 10})
        near, far = (Peer(self, node, token=pilot) for node in self.two_nodes())
        near.look(0, distance_ly=1)
        far.look(100, distance_ly=1)
        psql = subprocess.Popen([PROGRAMS / "psql", "-q", self.postgres.url], stdin=subprocess.PIPE)
        self.addCleanup(psql.wait)
        self.addCleanup(psql.stdin.close)

        def locks(which):
            return int(self.postgres.sql(f"SELECT count(*) FROM pg_locks WHERE {which}"))

        psql.stdin.write(b"BEGIN; LOCK farfield.news IN SHARE MODE;\n")
        psql.stdin.flush()
        until(lambda: locks("relation = 'farfield.news'::regclass AND mode = 'ShareLock'"))
        ship = batch(SHIP)
        near.send(edit=ship)
        until(lambda: locks("NOT granted") == 1)
        resend = far.send(edit={**ship, "resent": True})
        until(lambda: locks("NOT granted") == 2)
        psql.stdin.close()
        self.assertEqual(far.answer(resend).edit_ack.first_sequence, 1)

    def test_a_stored_batch_has_its_answer_before_the_avatar_is_back(self):
        server, pilot = self.serve_with(), token("Ada", reach={"ly": 10}, speed={"ly": 1})
        ship = batch(SHIP)
        stored = Peer(self, server, token=token("Ada")).ask(edit=ship)
        back = Peer(self, server, token=pilot)
        self.assertEqual(back.ask(edit={**ship, "resent": True}).edit_ack, stored.edit_ack)
        self.assertIn("published avatar", back.ask(edit=LATE).error.message)

    def test_a_resend_with_a_narrower_token_is_final_too(self):
        server = self.serve_with()
        wide = Peer(self, server, token=token("Ada"))
        narrow = Peer(self, server, token=token("Ada", operations=["destroy"]))
        ship = batch(SHIP)
        self.assertTrue(wide.ask(edit=ship).edit_ack.targets)
        self.assertEqual(narrow.ask(edit={**ship, "resent": True}).edit_ack.first_sequence, 1)
        self.assert_error(narrow.ask(edit={**LATE, "resent": True}), "FORBIDDEN")
        self.assert_error(wide.ask(edit=LATE), "BUSY")

    def test_a_heavy_batch_that_meets_a_fence_does_not_pay_twice(self):
        server = self.serve_with("--max-edits", "1")
        admin = Peer(self, server, token=token("Ada", "admin"))
        self.assert_error(admin.ask(edit={**LATE, "resent": True}), "NOT_FOUND")
        ada = Peer(self, server, token=token("Ada"))
        heavy = batch(SHIP, *[rename("o-ship", "Late")] * 200, edit_id="late")
        fence = ada.ask(edit=heavy).error.fence
        self.assertEqual(ada.ask(edit={**heavy, "fence": fence}).edit_ack.first_sequence, 1)

    def test_a_command_that_is_repeated_stops_its_earlier_copies_but_not_itself(self):
        server = self.serve()
        command = "edit", "--player=Ada", "--edit-id=late", "--id=o-ship", "--name=Late"
        self.assert_fails(server.command(*command), "o-ship")
        ada = Peer(self, server, player="Ada")
        self.assertTrue(ada.ask(edit=batch(SHIP)).edit_ack.targets)
        self.assert_error(ada.ask(edit=LATE), "BUSY")
        self.assertEqual(json.loads(server.ask(*command))["first_sequence"], "2")
