import { test } from "node:test";

import { eventually } from "../../typescript/test/server.js";
import { params, rig, settled } from "./browser.js";

test("clicks alone lead from the galaxy to a street", async (t) => {
  const { server, visit, spawn } = await rig(t);
  const page = await visit("");
  await page.locator(".label", { hasText: "Nebula" }).first().waitFor();
  await page.getByRole("button", { name: "Dust" }).click();
  await eventually(() => params(page).get("layer") === "dust");
  await page.mouse.click(700, 560);
  await page.locator(".position").getByText(/\d/).waitFor();
  await page.getByRole("searchbox").click();
  await page.getByRole("button", { name: "The spawn" }).click();
  await eventually(() => params(page).get("pick") === spawn.star);
  await page.getByRole("button", { name: "Open system" }).click();
  await page.getByRole("button", { name: "Land" }).click();
  await page.getByRole("button", { name: "Largest settlement" }).click();
  const [place] = (await server.get("v1/surfaces/spawn/settlements?brief&limit=1")).settlements;
  await page.getByRole("heading", { name: place.name }).waitFor();
  await settled(page);
  await page.getByRole("button", { name: "Zoom in" }).click();
  await eventually(() => Number(params(page).get("zoom")) >= 9);
  await settled(page);
  const box = await page.locator(".surface .map").boundingBox();
  await page.mouse.move(box.width / 2 + 1, box.y + box.height / 2 + 1);
  await page
    .locator(".underfoot")
    .getByText(new RegExp(`^${place.x}, ${place.y}: \\w+, \\w+, height`))
    .waitFor();
});
