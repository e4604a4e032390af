// A page that was built with farfield-generate.wasm. scripts/build-libraries runs this.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fromBinary } from "@bufbuild/protobuf";
import { ServerMessageSchema } from "@farfield/client";

import { eventually } from "../../../typescript/test/server.js";
import { go, rig, settled, shownErrors, SMALL_WINDOW } from "../browser.js";

/** Opens Flight at the spawn, and notes the kinds of message that come. */
async function fly(t, flags, prepare) {
  const { server, visit, spawn } = await rig(t, ...flags);
  const page = await visit("#designer", SMALL_WINDOW);
  const heard = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) =>
      heard.push(fromBinary(ServerMessageSchema, payload).body.case),
    ),
  );
  if (prepare) await page.addInitScript(prepare);
  await page.reload();
  await go(page, "#flight");
  await page.locator(".view:not([hidden]) .labels > *").first().waitFor();
  await settled(page);
  return { server, page, spawn, heard, title: await page.locator(".status").getAttribute("title") };
}

test("where the server allows it, a worker makes the stars, and edits still arrive", async (t) => {
  const { server, page, spawn, heard, title } = await fly(t, ["--client-generation"]);
  assert.match(title, /This page generates/);
  assert.equal(page.workers().length, 1);
  assert.ok(heard.includes("generate") && !heard.includes("chunkContent"));
  await go(page, `#flight?to=${spawn.star}`);
  await server.edit({ target: spawn.star, rename: { name: "Haven" } });
  await page.locator(".labels").getByText("Haven").waitFor();
  assert.deepEqual(await shownErrors(page), []);
});

test("elsewhere the page is streamed to, and starts no worker", async (t) => {
  const { page, heard, title } = await fly(t, []);
  assert.deepEqual([title, page.workers()], ["", []]);
  await eventually(() => heard.includes("chunkContent"));
});

test("a browser that cannot run the worker is streamed to", async (t) => {
  const { page, heard, title } = await fly(t, ["--client-generation"], () => delete window.Worker);
  assert.equal(title, "");
  await eventually(() => heard.includes("generate") && heard.includes("chunkContent"));
  assert.deepEqual(await shownErrors(page), []);
});
