// Headless Chromium, with pages that keep a list of everything that went wrong in them.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

import { eventually, PATIENCE_MS, Server } from "../../typescript/test/server.js";

export const DESKTOP = { viewport: { width: 1100, height: 640 } };
// Software draws a smaller 3D picture sooner.
export const SMALL_WINDOW = { viewport: { width: 920, height: 500 } };
export const UPRIGHT = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };
export const SIDEWAYS = { ...UPRIGHT, viewport: { width: 700, height: 340 } };
const REST_MS = 150;
export const MARKUP = "<img src=x onerror=alert(1)>";

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

// A file's tests share one browser, since it is slow to start. Each has a profile of its own.
let shared;
let closing;

function takeBrowser() {
  clearTimeout(closing);
  return (shared ??= launch());
}

// Node 18 runs a file's own `after` only once nothing is left open, so the browser closes itself.
function releaseBrowser(browser) {
  closing = setTimeout(() => {
    shared = undefined;
    browser.close();
  }, 200);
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

/** `profile` is a browser's context. Pages of one profile share their storage, as windows do. */
export async function open(profile, server, hash) {
  const page = await profile.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (message) => {
    const expected = /Failed to load resource|WebSocket connection/.test(message.text());
    if (message.type() === "error" && !expected) page.faults.push(message.text());
  });
  page.on("request", (request) => {
    const own = [server.url, `blob:${server.url}`].some((url) => request.url().startsWith(url));
    if (!own) page.faults.push(`loaded ${request.url()}`);
  });
  // Toasts come and go, so the page keeps every error that it has shown.
  await page.addInitScript(() => {
    window.shownErrors = new Set();
    new MutationObserver(() => {
      for (const toast of document.querySelectorAll(".toast.error"))
        window.shownErrors.add(toast.textContent);
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto(server.url + hash);
  return page;
}

/**
 * A new world. `visit` opens a page in a new profile for a device, or in the profile of another
 * page. The test fails if a page throws, or loads anything from elsewhere.
 */
export async function rig(t, ...flags) {
  const [server, browser] = await Promise.all([Server.start(...flags), takeBrowser()]);
  const pages = [];
  t.after(async () => {
    await Promise.all(browser.contexts().map((profile) => profile.close()));
    await server.remove();
    releaseBrowser(browser);
    assert.deepEqual(
      pages.flatMap(({ faults }) => faults),
      [],
    );
  });
  const visit = async (hash, where = DESKTOP) => {
    const profile = where.context?.() ?? (await browser.newContext(where));
    return pages[pages.push(await open(profile, server, hash)) - 1];
  };
  return { server, visit, spawn: (await server.get("v1/info")).spawn };
}

export function params(page) {
  return new URLSearchParams(page.url().split("?")[1]);
}

export function shownErrors(page) {
  return page.evaluate(() => [...window.shownErrors]);
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: typeof name === "string" });
}

/** The name on the card. */
export function cardOf(page, name) {
  return page.getByRole("heading", { level: 2, name, exact: true });
}

/** What follows its star's name in that of a generated planet. */
export function numeralOf(planet) {
  const number = Number(planet.split(".p")[1]);
  const units = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
  return "X".repeat(number / 10) + units[number % 10];
}

/** The spawn's planet, in the list of its system's bodies. */
export function homeRow(page, spawn) {
  return button(page.locator(".list"), new RegExp(`^${numeralOf(spawn.planet)}\\b`)).first();
}

export function go(page, hash) {
  return page.evaluate((next) => (location.hash = next), hash);
}

export async function rename(page, name) {
  await button(page, "Rename").click();
  await page.getByLabel("New name").fill(name);
  await page.keyboard.press("Enter");
}

export async function search(page, text) {
  await page.getByRole("searchbox").fill(text);
  await page.keyboard.press("Enter");
}

export async function giveToken(page, token) {
  const box = page.getByLabel("Or use a token");
  if (!(await box.isVisible())) await page.locator(".player summary").click();
  await box.fill(token);
  await button(page, "Reconnect").click();
}

/** Waits until the page has no edit left to send. */
export function allSent(page) {
  return page.locator(".waiting").waitFor({ state: "hidden" });
}

/** The middle of the screen's picture. */
export async function middle(page) {
  const box = await page.locator(".view:not([hidden]) [role=application]").boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
}

/** Real touches. Each call takes the points that are down from then on. */
export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  const hand = {
    down: (...points) => send("touchStart", points),
    up: () => send("touchEnd", []),
    /** Each finger goes from the first point of its path to the second. They land in turn. */
    async sweep(...paths) {
      const at = (share) => paths.map(([a, b]) => a.map((v, i) => v + (b[i] - v) * share));
      for (let landed = 1; landed <= paths.length; ++landed)
        await hand.down(...at(0).slice(0, landed));
      for (let step = 1; step <= 4; ++step) await send("touchMove", at(step / 4));
      // Leaflet takes in a pinch only once a frame.
      await page.evaluate(
        () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
      );
      // A finger that lifts on the move is a fling, and Chromium takes the next tap for its brake.
      await sleep(REST_MS);
      await hand.up();
    },
    spread: ([x, y]) =>
      hand.sweep(
        [
          [x - 25, y],
          [x - 90, y],
        ],
        [
          [x + 25, y],
          [x + 90, y],
        ],
      ),
  };
  return hand;
}

/** Waits until the address has a parameter that is not `old`, and gives it. */
export function changed(page, name, old) {
  return eventually(() => params(page).get(name) !== old && params(page).get(name));
}
