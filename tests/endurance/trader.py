"""A sender of batches, which resends what had no answer, as it must, and some that had one."""

import random
from collections import Counter

from dealer import GROUPS, PLAYERS, Dealer
from farfield.v1 import world_pb2
from harness import Peer
from tokens import token

TRADERS = (*PLAYERS, "backend0", "backend1", "backend2")
REFUSALS = ("CONFLICT", "NOT_FOUND", "FORBIDDEN", "TOO_LARGE")
# After these the batch must be sent again.
DELAYS = ("STORAGE", "BUSY", "RATE_LIMITED")
DAY_S = 86_400


class Trader:
    def __init__(self, name, ledger, seed):
        self.name, self.ledger, self.dice = name, ledger, random.Random(f"{seed} {name}")
        self.dealer = Dealer(name, ledger.market, self.dice)
        role = "edit" if name in PLAYERS else "admin"
        self.token = token(name, role, lifetime=DAY_S, groups=GROUPS.get(name))
        self.unanswered, self.done, self.tally = {}, [], Counter()
        # For each unanswered batch that has been sent: the fence that it last met, or 0.
        self.fences = {}

    def connect(self, test, server):
        return Peer(test, server, token=self.token)

    def deal(self):
        while len(self.unanswered) < 3:
            resends = self.done and self.dice.random() < 0.1
            batch = self.dice.choice(self.done) if resends else self.dealer.batch()
            self.unanswered[batch.edit_id] = batch

    def send(self, *peers):
        """Sends all that is unanswered on each connection, and then reads all the answers."""
        stored = self.unanswered.keys() & self.ledger.entries.keys()
        copies = {edit_id: self._copy(batch) for edit_id, batch in self.unanswered.items()}
        requests = [
            {peer.send(edit=copies[key]): batch for key, batch in self.unanswered.items()}
            for peer in peers
        ]
        barred = set()
        refusals = Counter()
        for peer, batches in zip(peers, requests):
            while batches:
                reply = peer.receive()
                if reply.error.fatal:
                    raise EOFError(reply.error.message)
                if reply.HasField("revised"):
                    continue
                batch = batches.pop(reply.request_id)
                if reply.HasField("edit_ack"):
                    assert batch.edit_id not in barred, f"a refusal was not final:\n{batch}"
                    self._acknowledge(batch, reply.edit_ack)
                    continue
                code = world_pb2.ErrorCode.Name(reply.error.code).removeprefix("ERROR_CODE_")
                self.tally[code] += 1
                if reply.error.fence and batch.edit_id in self.fences:
                    self.fences[batch.edit_id] = reply.error.fence
                if code not in DELAYS:
                    assert code in REFUSALS, f"{batch}\n{reply}"
                    assert batch.edit_id not in stored, f"a resend was refused:\n{batch}\n{reply}"
                    refusals[batch.edit_id] += 1
                    if copies[batch.edit_id].resent:
                        assert batch.edit_id not in self.ledger.entries, f"it is stored:\n{batch}"
                        self.tally["fenced"] += 1
                        barred.add(batch.edit_id)
                    if batch.edit_id in barred or refusals[batch.edit_id] == len(peers):
                        self._forget(batch)
            peer.log.clear()

    def _copy(self, batch):
        copy = type(batch)(resent=batch.edit_id in self.fences)
        copy.fence = self.fences.setdefault(batch.edit_id, 0)
        copy.MergeFrom(batch)
        return copy

    def _forget(self, batch):
        self.unanswered.pop(batch.edit_id, None)
        self.fences.pop(batch.edit_id, None)

    def _acknowledge(self, batch, ack):
        if batch.edit_id in self.ledger.entries:
            self.tally["resent"] += 1
        else:
            self.done.append(batch)
        self.ledger.enter(self.name, batch, ack)
        self._forget(batch)
