"""A node that has lost its database, and the players who are on it."""

import json
import signal
import time

from harness import Peer, WorldTest, position, until
from postgres import Postgres
from relay import Relay
from tokens import SECRET, token
from web import Web, batch, rename

# Past the half second for which a batch outlives its sender, and the 4 s of silence.
AFTER_HANGING_UP_S, AFTER_SILENCE_S = 0.6, 4.5
# Past the 10 s for which a frame is kept.
AFTER_A_FRAME_S = 11.5


class CutOff(WorldTest):
    def setUp(self):
        super().setUp()
        self.postgres = Postgres()
        self.addCleanup(self.postgres.close)
        self.relay = Relay(self, self.postgres.port)
        self.node = self.serve_on(self.relay.url(self.postgres.url))
        self.admin = token("root", role="admin")
        self.headers = {"Authorization": f"Bearer {self.admin}"}
        self.late = batch(rename("o-ship", "Late"))

    def serve_on(self, url):
        return self.serve("--database", url, "--token-secret", SECRET)

    def assert_a_refusal_is_final(self, send_first_copy):
        """The batch is refused on another node, and would fit by the time that this one is back."""
        other = Peer(self, self.serve_on(self.postgres.url), token=self.admin)
        last = Peer(self, self.node, token=self.admin)
        self.relay.cut()
        send_first_copy()
        self.assert_error(other.ask(edit=self.late), "NOT_FOUND")
        ship = {"kind": "ship", "position": position(0)}
        self.assertTrue(
            other.ask(edit=batch({"target": "o-ship", "create": ship})).edit_ack.targets
        )
        self.relay.mend("resume")
        self.node.popen.send_signal(signal.SIGCONT)
        time.sleep(AFTER_HANGING_UP_S)
        # One account's batches are taken in order, so this follows the first copy.
        reply = last.ask(edit=batch(rename("o-ship", "Last")))
        self.assertEqual(reply.edit_ack.first_sequence, 2, reply)

    def test_it_drops_the_batch_of_a_stream_that_has_hung_up(self):
        first = Peer(self, self.node, token=self.admin)

        def send():
            first.send(edit=self.late)
            first.ask(ping={})
            first.close()
            time.sleep(AFTER_HANGING_UP_S)

        self.assert_a_refusal_is_final(send)

    def test_it_drops_the_batch_of_a_request_that_has_hung_up(self):
        first = Web(self, self.node, self.headers)

        def send():
            first.send("POST", "/v1/edits", json.dumps(self.late))
            time.sleep(AFTER_HANGING_UP_S)
            first.connection.close()
            time.sleep(AFTER_HANGING_UP_S)

        self.assert_a_refusal_is_final(send)

    def test_it_drops_a_batch_that_came_while_it_was_frozen(self):
        first = Peer(self, self.node, token=self.admin)

        def send():
            self.node.popen.send_signal(signal.SIGSTOP)
            first.send(edit=self.late)
            time.sleep(AFTER_SILENCE_S)
            first.close()

        self.assert_a_refusal_is_final(send)

    def test_it_turns_back_a_batch_whose_sender_may_have_gone_unnoticed(self):
        first = Peer(self, self.node, token=self.admin)

        def send():
            first.send(edit=self.late)
            first.ask(ping={})
            time.sleep(AFTER_SILENCE_S)

        self.assert_a_refusal_is_final(send)
        self.assert_error(first.answer(first.last_id - 1), "BUSY")
        self.assertEqual(first.ask(edit=self.late).edit_ack.first_sequence, 3)

    def assert_avatars_walk_on(self, start_outage, rests_s):
        walker = Peer(self, self.node, token=token("Ada"))
        witness = Peer(self, self.node, token=self.admin)

        def walks_to(x):
            place = {"frame": "surface", "id": "spawn", "position": position(x, 100)}
            walker.send(publish={"entities": [{"kind": "walker", "place": place}]})
            walker.ask(ping={})
            self.assertEqual([reply.error for reply in walker.log if reply.HasField("error")], [])
            found = witness.ask(locate={"player": "Ada"}).entities.entities
            return found and float(found[0].place.position.x) == x

        until(lambda: walks_to(0))
        start_outage()
        for step, rest_s in enumerate(rests_s, 1):
            time.sleep(rest_s)
            until(lambda: walks_to(step))

    def test_its_avatars_walk_on_while_the_database_is_silent(self):
        self.assert_avatars_walk_on(self.relay.cut, [AFTER_A_FRAME_S / 20] * 20)
        self.relay.mend("resume")

    def test_its_avatars_rest_and_walk_on_while_the_database_is_down(self):
        self.assert_avatars_walk_on(self.postgres.crash, [AFTER_A_FRAME_S, 0.5, 1.5, 0.5])
        self.postgres.start()
