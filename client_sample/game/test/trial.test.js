// The bots' trial passes with the game as it is, and fails once a rule is broken.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { start } from "./rig.js";

const trial = (breaks) => start(["--bots", "3", "--seconds", "4"], breaks).ended;

async function failures(...breaks) {
  const { status, output } = await trial(breaks);
  assert.equal(status, 1, output);
  return output.match(/^FAILED .*/gm).join("\n");
}

describe("a trial", { concurrency: true }, () => {
  it("exits with 0 when each cheat has been tried in vain, and the books balance", async () => {
    const { status, output } = await trial();
    assert.equal(status, 0, output);
    assert.equal(output.match(/^ok +Tries to .*: [1-9]\d*, of which 0 worked/gm).length, 4);
    assert.match(output, /^ok +Ore: ([1-9]\d*) left the ground, and players hold \1$/m);
    assert.equal(output.match(/^Killing the server/gm).length, 1);
  });

  it("names each cheat that the backend lets through", async () => {
    const failed = await failures(
      ["checkReach(ship, middle);", ""],
      ['[add(hold, "ore", -ore), ', '[add(hold, "ore", -ore, -1e3), '],
      ["{ player, asPlayer, resent", "{ player, resent"],
      ["`${player}:${orderId}`", "String(Math.random())"],
    );
    for (const cheat of ["mine from afar", "spend twice", "build on others' land", "replay old"])
      assert.match(failed, new RegExp(`Tries to ${cheat}`));
    assert.match(failed, /Claims that overlap/);
  });

  it("fails if a token lets a ship jump", async () => {
    const failed = await failures([", speed: TOP_SPEED }", " }"]);
    assert.match(failed, /^FAILED Tries to mine from afar[^\n]*$/);
  });

  it("fails if ore or credits come from nowhere, or an order is lost", async () => {
    const failed = await failures(
      ['add(target.id, "ore", ore)]', 'add(target.id, "ore", ore + 1)]'],
      ['"credits", credits)', '"credits", credits + 1)'],
      // Each new base is promised at a place in the log that no view will ever reach.
      ["String(firstSequence)", "String(firstSequence + (asPlayer ? 1000000n : 0n))"],
    );
    assert.match(failed, /^FAILED Ore: .*\nFAILED Credits: .*\nFAILED .* then lost: \d+$/);
  });

  it("refuses flags that make no sense, by name", async () => {
    for (const [flags, why] of [
      [["--bots", "1"], /--bots takes a whole number from 2 to 200/],
      [["--bots", "2", "--seconds", "soon"], /--seconds takes a whole number/],
      [["--bots", "2", "--data", "mine"], /takes neither --port nor --data/],
      [["--robots"], /--robots/],
    ]) {
      const { status, output } = await start(flags).ended;
      assert.equal(status, 2);
      assert.match(output, why);
    }
  });
});
