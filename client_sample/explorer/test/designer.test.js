import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { FARFIELD } from "../../typescript/test/server.js";
import { button, rig, settled } from "./browser.js";

const nameBox = (page) => page.getByLabel("Name", { exact: true });
const types = (page) => page.locator(".designer .list button span").allTextContents();
const drafts = (page) => page.locator(".drafts li span").allTextContents();

function load(page, text) {
  const file = { name: "mine.toml", mimeType: "text/plain", buffer: Buffer.from(text) };
  return page.locator("input[type=file]").setInputFiles(file);
}

async function refusedSave(page, why) {
  await button(page, "Save").click();
  await page.getByRole("alert").getByText(why).waitFor();
}

test("only what the server's reader takes is saved, and a world then takes it", async (t) => {
  const { server, visit } = await rig(t, "--anonymous", "read");
  const page = await visit("#designer");
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  const faults = page.locator(".faults");

  await nameBox(page).fill("Hospital");
  await faults.getByText("also in the built-in catalogue").waitFor();
  await refusedSave(page, "is repeated");

  const many = Array.from({ length: 125 }, (_, i) => `[[landmark]]\nname = "type ${i}"\n`);
  await load(page, `extend = true\n${many.join("")}`);
  await faults.getByText("128 types").waitFor();
  await refusedSave(page, "128 types");

  await load(page, '[[landmark]]\nname = "a"\n[[landmark]]\nname = "b"\nfootprint = ["#.#"]\n');
  await faults.getByText("is disconnected").waitFor();
  await button(page, "Show b").click();
  await page.getByRole("application").focus();
  for (const key of ["ArrowUp", "ArrowLeft", "Space"]) await page.keyboard.press(key);
  await faults.waitFor({ state: "hidden" });
  assert.equal(downloads.length, 0);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save").click(),
  ]);
  await download.saveAs(join(server.folder, download.suggestedFilename()));
  const settings = join(server.folder, "world.toml");
  await writeFile(settings, '[surface]\nlandmarks = "mine.toml"\n');
  const command = ["settlements", "--catalogue", "--config", settings];
  assert.match(execFileSync(FARFIELD, command).toString(), /name = "b"[^]*\n###\n/);

  await server.kill();
  await refusedSave(page, "could not be checked");
});

test("two windows that change one draft keep both, and say so", async (t) => {
  const { visit } = await rig(t);
  const first = await visit("#designer");
  await nameBox(first).fill("shared");
  const second = await visit("#designer", first);
  await settled(second);
  assert.deepEqual(await types(second), ["shared"]);
  await nameBox(first).fill("left");
  await second.locator(".drafts").getByText("left", { exact: true }).waitFor();
  await nameBox(second).fill("right");
  await second.getByText("Another window has changed this draft").waitFor();
  await first.locator(".drafts").getByText("right", { exact: true }).waitFor();
  for (const [page, own, other] of [
    [first, "left", "right"],
    [second, "right", "left"],
  ]) {
    await page.reload();
    await nameBox(page).waitFor();
    assert.deepEqual([await types(page), await drafts(page)], [[own], [other]]);
  }
});

test("a draft is kept when another catalogue is loaded, until it is deleted", async (t) => {
  const { visit } = await rig(t);
  const page = await visit("#designer");
  await nameBox(page).fill("precious");
  await page.reload();
  await button(page, "Start from this world's").click();
  await page.getByText("What was here is under Other drafts").waitFor();
  assert.ok((await types(page)).includes("hospital"));
  await button(page, /^precious/).click();
  assert.deepEqual([await types(page), await drafts(page)], [["precious"], []]);

  await load(page, "landmark = []");
  await page.getByText("Loaded 0 types").waitFor();
  await button(page, /^Delete the draft/).click();
  assert.deepEqual(await drafts(page), ["precious"]);
  page.once("dialog", (question) => question.accept());
  await button(page, /^Delete the draft/).click();
  assert.deepEqual(await drafts(page), []);
});

test("a draft is kept after it is saved, since the download may have been cancelled", async (t) => {
  const { visit } = await rig(t);
  const page = await visit("#designer");
  await nameBox(page).fill("precious");
  await Promise.all([page.waitForEvent("download"), button(page, "Save").click()]);
  await load(page, "landmark = []");
  await page.getByText("Loaded 0 types").waitFor();
  assert.deepEqual(await drafts(page), ["precious"]);
});

test("an earlier release's draft is taken over, and a full browser is reported", async (t) => {
  const { visit } = await rig(t);
  const page = await visit("#galaxy?zoom=3");
  await page.evaluate(() => {
    const type = { name: "old", min: 0, max: 1, prefer: "edge", length: 6, width: 5, rotate: true };
    const catalogue = { extend: true, types: [{ ...type, footprints: [["##"]] }] };
    localStorage.setItem("farfield.catalogue", JSON.stringify(catalogue));
    localStorage.setItem("farfield.draft.broken", "{");
  });
  await page.getByRole("link", { name: "Designer" }).click();
  await nameBox(page).waitFor();
  assert.deepEqual(await types(page), ["old"]);

  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; ++key) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await nameBox(page).fill("a much longer name than there is room for");
  await page.getByRole("alert").getByText("no room to keep this draft").waitFor();
  const [warning] = await Promise.all([
    page.waitForEvent("dialog"),
    page.close({ runBeforeUnload: true }),
  ]);
  assert.equal(warning.type(), "beforeunload");
  await warning.accept();
});
