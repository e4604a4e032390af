"""Tokens from a studio's own sign-in, which signs with keys of its own."""

import base64
import hashlib
import hmac
import json
import time
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from harness import BUILD, FARFIELD, PATIENCE_S, Process
from tokens import TokenTest, bearer, token

ISSUER = "https://id.game.example"
AUDIENCE = "https://world.game.example"


def pem(key):
    form = serialization.PublicFormat.SubjectPublicKeyInfo
    return key.public_key().public_bytes(serialization.Encoding.PEM, form)


def encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


class Provider(Process):
    def __init__(self, test, algorithm, port=0):
        script = BUILD / "tests" / "e2e" / "provider" / "provider.js"
        super().__init__(test, "node", script, str(port), algorithm)
        while not (line := self.line()).startswith("issuer "):
            continue
        self.issuer = line.split()[1]
        self.port = int(self.issuer.rpartition(":")[2])

    def token(self, account, audience=AUDIENCE):
        body = urlencode({"grant_type": "client_credentials", "resource": audience}).encode()
        login = {
            "Authorization": "Basic " + base64.b64encode(f"{account}:password".encode()).decode()
        }
        with build_opener(ProxyHandler({})).open(
            Request(f"{self.issuer}/token", body, login)
        ) as answer:
            return json.load(answer)["access_token"]


class SignIn(TokenTest):
    def access(self, text):
        """The player and role, or else the refusal, once the server can tell."""
        give_up = time.monotonic() + PATIENCE_S
        while (answer := self.web.get("/v1/access", bearer(text))).status == 503:
            self.assertLess(time.monotonic(), give_up)
            time.sleep(0.1)
        body = json.loads(answer.body)
        return (body["player"], body["role"]) if answer.status == 200 else body["error"]["message"]

    def test_a_real_provider_works_unchanged_through_its_rotations_and_outages(self):
        provider = Provider(self, "RS256")
        self.start(
            *("--token-issuer", provider.issuer, "--token-audience", AUDIENCE),
            *("--token-player-claim", "account.name", "--token-role-claim", "realm_access.roles"),
            *("--token-role", "player=edit", "--token-role", "moderator=admin"),
        )
        for algorithm in ("ES256", "EdDSA", None):
            ada = provider.token("ada")
            self.assertEqual(self.access(ada), ("player-ada", "edit"))
            self.assertEqual(self.access(provider.token("mod")), ("player-mod", "admin"))
            self.peer(ada).edit(self.star, rename={"name": "Haven"})
            self.assertIn("aud", self.access(provider.token("ada", "https://shop.game.example")))
            unused = provider.token("mod")
            provider.kill()
            self.assertEqual(self.access(unused), ("player-mod", "admin"))
            if algorithm:
                provider = Provider(self, algorithm, provider.port)
                self.assertEqual(self.access(provider.token("ada")), ("player-ada", "edit"))
                self.assertIn("retired", self.access(ada))

    def test_each_algorithm_from_a_key_file_and_nothing_that_the_key_did_not_sign(self):
        for algorithm, make in {
            "RS256": lambda: rsa.generate_private_key(65537, 2048),
            "ES256": lambda: ec.generate_private_key(ec.SECP256R1()),
            "EdDSA": ed25519.Ed25519PrivateKey.generate,
        }.items():
            key, file = make(), self.folder / "key.pem"
            file.write_bytes(b"The old one:\r\n" + pem(make()) + b"The new one:\r\n" + pem(key))
            self.start("--token-issuer", ISSUER, "--token-key-file", file)

            def issued(key=key, **claims):
                claims = {"iss": ISSUER, "aud": "farfield", **claims}
                return token("Ada", secret=key, algorithm=algorithm, **claims)

            self.assertEqual(self.access(issued()), ("Ada", "edit"))
            self.assertEqual(self.access(issued(role=None)), ("Ada", "read"))
            self.assertEqual(self.access(issued(world="Azeroth")), ("Ada", "edit"))
            for claims, reason in (
                ({"iss": "https://other.example"}, "iss"),
                ({"iss": None}, "iss"),
                ({"aud": None}, "aud"),
                ({"lifetime": -5}, "expired"),
                ({"world": "0123456789abcdef"}, "another world"),
                ({"key": make()}, "not signed"),
            ):
                self.assertIn(reason, self.access(issued(**claims)))

            header, _, signature = issued().split(".")
            admin = issued(role="admin").split(".")[1]
            self.assertIn("not signed", self.access(f"{header}.{admin}.{signature}"))
            self.assertIn("not signed", self.access(f"{header}.{admin}."))
            self.assertIn("alg", self.access(encoded(b'{"alg":"none"}') + f".{admin}."))
            text = encoded(b'{"alg":"HS256"}') + f".{admin}"
            forged = encoded(hmac.digest(pem(key), text.encode(), hashlib.sha256))
            self.assertIn("not signed", self.access(f"{text}.{forged}"))
            self.server.stop()

    def test_a_token_cannot_bring_its_own_key(self):
        ours, theirs = (rsa.generate_private_key(65537, 2048) for _ in range(2))
        jwks = [
            json.loads(jwt.algorithms.RSAAlgorithm.to_jwk(k.public_key())) for k in (ours, theirs)
        ]
        file = self.folder / "keys.json"
        file.write_text("\ufeff" + json.dumps({"keys": [{"kty": "oct", "k": "AA"}, jwks[0]]}))
        self.start("--token-issuer", ISSUER, "--token-key-file", file)
        claims = {"sub": "Ada", "iss": ISSUER, "aud": "farfield", "exp": time.time() + 99}
        self.assertEqual(self.access(jwt.encode(claims, ours, "RS256")), ("Ada", "read"))
        self.assertIn(
            "not signed", self.access(jwt.encode(claims, theirs, "RS256", {"jwk": jwks[1]}))
        )

    def test_settings_that_would_not_be_safe_are_refused_at_the_start(self):
        weak, private = self.folder / "weak.pem", self.folder / "private.pem"
        key = rsa.generate_private_key(65537, 1024)
        weak.write_bytes(pem(key))
        form = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        private.write_bytes(key.private_bytes(serialization.Encoding.PEM, *form))
        issuer = "--token-issuer", ISSUER
        for flags, reason in (
            (("--token-key-file", weak), "--token-issuer"),
            ((*issuer, "--token-key-file", weak), "2048 bits"),
            ((*issuer, "--token-key-file", private), "pubout"),
            (("--token-issuer", "ftp://127.0.0.1/"), "https"),
            ((*issuer, "--token-key-file", weak, "--token-default-role", "admin"), "everyone"),
        ):
            serve = FARFIELD, "serve", "--data", self.data, "--port=0", "--http-port=0"
            self.assert_fails((*serve, *flags), reason)
