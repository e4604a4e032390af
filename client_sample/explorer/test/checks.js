// What must hold of every screen, on every device.

import assert from "node:assert/strict";

import axe from "axe-core";

const PANELS = "header, .panel, .dock, .radar, .pad, .zoom, .scale, .hints, .banner, .toast";

/** Fails on any finding of axe-core. */
export async function assertAccessible(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  assert.deepEqual(
    violations.map(
      ({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 120)).join(" ")}`,
    ),
    [],
  );
}

/** No panel is over another or off the screen, and the header's controls are clear of each other. */
export async function assertLaidOut(page) {
  const faults = await page.evaluate((selector) => {
    const shown = (among) =>
      [...document.querySelectorAll(among)].filter((element) =>
        element.checkVisibility({ visibilityProperty: true }),
      );
    const nameOf = (element) => element.className || element.ariaLabel || element.tagName;
    const faultsAmong = (elements) =>
      elements.flatMap((one, i) => {
        const a = one.getBoundingClientRect();
        const scrolls = one.parentElement.closest(".panel");
        const off =
          a.left < 0 || a.top < 0 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1;
        if (scrolls && getComputedStyle(one).position !== "fixed") return [];
        const under = elements.slice(0, i).filter((other) => {
          const b = other.getBoundingClientRect();
          const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
          const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
          const inside =
            other.parentElement.closest(".panel") && getComputedStyle(other).position !== "fixed";
          return !inside && across > 1 && down > 1;
        });
        return [
          ...(off ? [`${nameOf(one)} is off the screen`] : []),
          ...under.map((other) => `${nameOf(one)} is over ${nameOf(other)}`),
        ];
      });
    return [selector, "header :is(a, button, summary, input, .status)"]
      .map(shown)
      .flatMap(faultsAmong);
  }, PANELS);
  assert.deepEqual(faults, []);
}
