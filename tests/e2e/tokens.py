"""Tokens as a game's backend makes them: with a JWT library that is not the server's."""

import time

import jwt
from harness import Peer
from web import Web, WebSocketPeer, WebTest

SECRET = "a secret for the tests, of 32 bytes or more"


def token(player, role="edit", secret=SECRET, algorithm="HS256", lifetime=3600, **claims):
    claims = {"sub": player, "role": role, "exp": time.time() + lifetime, **claims}
    return jwt.encode({k: v for k, v in claims.items() if v is not None}, secret, algorithm)


def bearer(text):
    return {"Authorization": f"Bearer {text}"} if text else {}


class TokenTest(WebTest):
    def start(self, *flags, anonymous="read"):
        self.server = self.serve("--token-secret", SECRET, "--anonymous", anonymous, *flags)
        self.web = Web(self, self.server)
        self.admin = self.peer(token("backend", "admin"))
        self.spawn = self.admin.welcome.world.spawn
        self.star = self.spawn.star
        self.at = self.spawn.x, self.spawn.y, self.spawn.z

    def peer(self, text="", **hello):
        return Peer(self, self.server, token=text, **hello)

    def peers(self, text="", **hello):
        """One on TCP, and one on a WebSocket."""
        return [kind(self, self.server, token=text, **hello) for kind in (Peer, WebSocketPeer)]
