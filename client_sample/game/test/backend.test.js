// The backend's rules, through its routes.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as ff from "@farfield/client";

import { eventually } from "../../typescript/test/server.js";
import { post, serve, survey } from "./rig.js";

async function signIn(t, { url, shipOf }, name) {
  const { token, world } = await post(`${url}sign-in`, { name, password: "sesame" });
  const client = new ff.Client({ server: world, token });
  t.after(() => client.close());
  return {
    client,
    token,
    order: (order, id = client.newEditId()) => post(`${url}order`, { id, ...order }, token),
    /** A ship's first place may be anywhere, and a jump is taken once it could have been flown. */
    async goTo({ x, y }) {
      const position = { x: String(x), y: String(y), z: "0" };
      const place = { frame: "surface", id: "spawn", position };
      await eventually(async () => {
        client.publish({ place });
        const seen = (await shipOf(name))?.place.position;
        return seen && Math.hypot(seen.x - x, seen.y - y) < 0.01;
      });
    },
    async holds() {
      const [hold] = (await client.objects({ owner: name, kinds: ["hold"] })).objects;
      return ["ore", "credits"].map((key) => Number(ff.integerOf(hold, key)));
    },
  };
}

async function refused(answer, status, why) {
  const { status: given, error } = await answer;
  assert.match(error ?? "it was done", why);
  assert.equal(given, status);
}

test("a name belongs to its first password, which no player can read", async (t) => {
  const game = await serve(t);
  const knock = (name, password) => post(`${game.url}sign-in`, { name, password });
  const race = await Promise.all([knock("Zoë 李", "first"), knock("Zoë 李", "second")]);
  assert.deepEqual(race.map(({ status }) => status).sort(), [200, 401]);
  const password = race[0].status === 200 ? "first" : "second";
  assert.equal((await knock(" Zoë 李".normalize("NFD"), password)).player, "Zoë 李");
  for (const name of ["", "group:red", "<b>", "a\nb", "x".repeat(17), 7])
    await refused(knock(name, "sesame"), 400, /A name is/);
  await refused(knock("Ada", "abc"), 400, /A password/);

  const { client } = await signIn(t, game, "Ada");
  const { objects } = await client.objects({ kinds: ["account"] });
  assert.deepEqual(
    objects.map(({ properties }) => properties),
    [{}, {}, {}],
  );
});

test("orders keep to the rules, and outlast the backend", async (t) => {
  let game = await serve(t);
  const [ada, bob] = [await signIn(t, game, "Ada"), await signIn(t, game, "Bob")];
  const { deposit, water } = await survey(game.admin);
  const middle = ff.middleOf(deposit);
  const mine = { verb: "mine", target: deposit.id, ore: 5 };

  const route = `${game.url}order`;
  await refused(post(route, { id: "a", ...mine }, `${ada.token}x`), 401, /Sign in/);
  await refused(post(route, "{", ada.token), 400, /JSON/);
  await refused(post(route, { id: "x".repeat(5000) }, ada.token), 413, /4096/);
  await refused(ada.order({ verb: "steal" }), 400, /"verb"/);
  for (const ore of [-5, 0, 6, 1.5, "5"]) await refused(ada.order({ ...mine, ore }), 400, /"ore"/);
  await refused(ada.order(mine), 403, /not landed/);

  await ada.goTo({ x: middle.x + 6.1, y: middle.y });
  await refused(ada.order(mine), 403, /out of reach/);
  await ada.goTo({ x: middle.x + 3, y: middle.y });
  const first = await ada.order(mine, "first");
  assert.deepEqual(await ada.order(mine, "first"), first);
  const rest = await Promise.all(Array.from({ length: 9 }, () => ada.order(mine)));
  assert.equal(rest.filter(({ status }) => status === 409).length, 2);
  assert.deepEqual(await ada.holds(), [40, 500]);

  const found = { verb: "found", x: middle.x + 5, y: middle.y };
  await refused(ada.order({ ...found, x: middle.x }), 403, /too near a deposit/);
  assert.equal((await ada.order(found)).status, 200);
  await refused(ada.order({ ...found, y: found.y - 4 }), 409, /300 credits/);
  const [{ id: target }] = (await ada.client.objects({ kinds: ["base"] })).objects;
  await refused(ada.order({ ...mine, target }), 400, /not a deposit/);
  await refused(ada.order({ verb: "sell", target, ore: 1, price: 4 }), 403, /yourself/);
  assert.equal((await ada.order({ verb: "unload", target, ore: 30 })).status, 200);

  await bob.goTo({ x: middle.x + 3, y: middle.y });
  await refused(bob.order({ ...found, y: found.y - 4 }), 403, /another player's land/);
  await refused(bob.order({ verb: "unload", target, ore: 1 }), 403, /not yours/);
  await refused(bob.order({ verb: "buy", target, ore: 10, price: 1 }), 409, /price has changed/);
  await refused(bob.order({ verb: "buy", target, ore: 31, price: 4 }), 409, /lack/);
  await bob.order({ verb: "buy", target, ore: 10, price: 4 });
  await bob.order({ verb: "sell", target, ore: 4, price: 4 });
  assert.deepEqual(
    [await ada.holds(), await bob.holds()],
    [
      [10, 234],
      [6, 466],
    ],
  );

  assert.equal((await game.stop()).status, 0);
  game = await serve(t, game.data);
  const again = await signIn(t, game, "Ada");
  await again.goTo(middle);
  assert.deepEqual(await again.order(mine, "first"), first);
  assert.deepEqual(await again.holds(), [10, 234]);

  const { order, goTo } = await signIn(t, game, "Cy");
  await goTo(water);
  await refused(order({ verb: "found", ...water }), 403, /dry land/);
});
