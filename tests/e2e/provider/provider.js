// A studio's own sign-in: an OpenID provider that knows nothing of Farfield.
// Usage: node provider.js PORT ALGORITHM. Each start draws a new key, as a rotation does.
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { createServer } from "node:http";

import Provider from "oidc-provider";

const [port, alg] = process.argv.slice(2);
const pair = {
  RS256: () => generateKeyPairSync("rsa", { modulusLength: 2048 }),
  ES256: () => generateKeyPairSync("ec", { namedCurve: "P-256" }),
  EdDSA: () => generateKeyPairSync("ed25519"),
}[alg]();

const server = createServer().listen(Number(port), "127.0.0.1", () => {
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(issuer, {
    jwks: { keys: [{ ...pair.privateKey.export({ format: "jwk" }), kid: randomUUID() }] },
    clients: ["ada", "mod"].map((id) => ({
      client_id: id,
      client_secret: "password",
      grant_types: ["client_credentials"],
      id_token_signed_response_alg: alg,
      redirect_uris: [],
      response_types: [],
    })),
    extraTokenClaims: (_, { clientId }) => ({
      region: "eu-west",
      account: { name: `player-${clientId}` },
      realm_access: { roles: clientId === "mod" ? ["player", "moderator"] : ["player", "admin"] },
    }),
    features: {
      clientCredentials: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: () => ({
          scope: "",
          accessTokenFormat: "jwt",
          jwt: { sign: { alg } },
        }),
      },
    },
  });
  server.on("request", provider.callback());
  console.log(`issuer ${issuer}`);
});
