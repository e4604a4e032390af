// Headless Chromium, with pages that keep a list of everything that went wrong in them.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";

import { chromium } from "playwright-core";

import { PATIENCE_MS, Server } from "../../typescript/test/server.js";

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

/** Waits until the explorer has nothing left to load. */
export function settled(page) {
  return page.waitForFunction(
    () => {
      const live = document.querySelector(".status")?.dataset.state === "live";
      window.quietPolls = live ? (window.quietPolls ?? 0) + 1 : 0;
      return window.quietPolls % 4 === 3;
    },
    undefined,
    { polling: 100 },
  );
}

export async function open(browser, server, hash, viewport = { width: 1100, height: 640 }) {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(PATIENCE_MS);
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (message) => {
    const expected = /Failed to load resource|WebSocket connection/.test(message.text());
    if (message.type() === "error" && !expected) page.faults.push(message.text());
  });
  page.on("request", (request) => {
    if (!request.url().startsWith(server.url)) page.faults.push(`loaded ${request.url()}`);
  });
  await page.goto(server.url + hash);
  return page;
}

export const MARKUP = "<img src=x onerror=alert(1)>";

/** A new world and browser. The test fails if a page throws, or loads anything from elsewhere. */
export async function rig(t, ...flags) {
  const [server, browser] = await Promise.all([Server.start(...flags), launch()]);
  const pages = [];
  t.after(async () => {
    await browser.close();
    await server.remove();
    assert.deepEqual(
      pages.flatMap(({ faults }) => faults),
      [],
    );
  });
  const visit = async (hash) => pages[pages.push(await open(browser, server, hash)) - 1];
  return { server, visit, spawn: (await server.get("v1/info")).spawn };
}

export function params(page) {
  return new URLSearchParams(page.url().split("?")[1]);
}

export async function rename(page, name) {
  await page.getByRole("button", { name: "Rename" }).click();
  await page.getByLabel("New name").fill(name);
  await page.keyboard.press("Enter");
}
