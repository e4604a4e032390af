import assert from "node:assert/strict";
import { test } from "node:test";

import { rename, rig, settled } from "./browser.js";

test("a token opens a closed server, pictures included, and can be renewed", async (t) => {
  const { server, visit } = await rig(t, "--anonymous", "none");
  const page = await visit("");
  await page.locator(".banner").getByText("needs a token").waitFor();
  const statuses = [];
  page.on(
    "response",
    (response) => response.url().includes("/maps/") && statuses.push(response.status()),
  );
  await page.getByLabel("Or use a token").fill(server.token("Ada"));
  await page.getByRole("button", { name: "Reconnect" }).click();
  await page.locator(".player summary").getByText("Ada").waitFor();
  await settled(page);
  assert.deepEqual([...new Set(statuses)], [200]);

  await page.getByRole("link", { name: "System" }).click();
  await rename(page, "Haven");
  const token = server.token("Ada", "--lifetime", "9000");
  await page.evaluate((hash) => (location.hash = hash), `token=${token}`);
  await page.getByText("The token is renewed").waitFor();
  assert.match(page.url(), /#system/);
  const { objects } = await server.get(`v1/find?name=Haven&access_token=${token}`);
  assert.equal(objects.length, 1);
});
