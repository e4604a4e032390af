// Plays tests/client_sample/conversations, whose README gives the format.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";

import { create, fromBinary, fromJson, toBinary, toJson } from "@bufbuild/protobuf";
import * as ff from "@farfield/client";

import { SOURCE } from "./server.js";

const FOLDER = join(SOURCE, "tests/client_sample/conversations");
const TICK_MS = 50;
const FLAT_TILES = {
  height_steps: Array(4096).fill(0),
  ground_runs: [0, 4096],
  cover_runs: [0, 4096],
};

const read = (file) => JSON.parse(readFileSync(join(FOLDER, file), "utf8"));
const common = read("common.json");
const json = (schema, message) => toJson(schema, message, { useProtoFieldName: true });
const errorJson = ({ code, message }) => ({ code: `ERROR_CODE_${ff.ErrorCode[code]}`, message });
const keyText = ({ key }) => [key.tier, key.x, key.y, key.z].join();
const isObject = (value) => value?.constructor === Object;

function merged(base, patch) {
  if (!isObject(base) || !isObject(patch)) return patch;
  const entries = Object.entries(patch).map(([key, value]) => [key, merged(base[key], value)]);
  return { ...base, ...Object.fromEntries(entries) };
}

function matches(expected, actual, variables) {
  if (expected === null || actual === undefined) return expected === null && actual === undefined;
  if (typeof expected === "string" && expected.startsWith("$")) {
    if (!variables.has(expected) && ![...variables.values()].includes(actual))
      variables.set(expected, actual);
    return variables.get(expected) === actual;
  }
  if (typeof expected !== "object") return expected === actual;
  if (Array.isArray(expected) ? expected.length !== actual.length : !isObject(actual)) return false;
  return Object.entries(expected).every(([key, value]) => matches(value, actual[key], variables));
}

function chunkJson(chunk) {
  let stars = 0;
  chunk.forEach(chunk.corner, () => ++stars);
  const inOrder = (schema, map) =>
    [...map].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, value]) => json(schema, value));
  return {
    key: keyText(chunk),
    revision: String(chunk.revision),
    stars,
    objects: inOrder(ff.ObjectSchema, chunk.edited),
    tiles: inOrder(ff.EditedTileSchema, chunk.editedTiles),
  };
}

const nameOf = ({ player, id }) => `${player}/${id}`;
const byName = (a, b) => (nameOf(a) < nameOf(b) ? -1 : 1);
const inSteps = (facing) => facing.map((angle) => Math.round((angle * 2048) / Math.PI));
const inThousandths = (vector) => vector.map((number) => Math.round(1000 * number) / 1000);

function entityJson(entity) {
  return { ...json(ff.EntitySchema, entity), facing: inSteps(entity.facing) };
}

/** The game, the server and the clock of one client. */
class Runner {
  #nowMs = 0;
  #tick;
  #socket;
  #unpaidBytes = 0;
  #giveToken;
  #seen = { sent: [], events: [], results: [] };
  #cancels = new Map();
  #variables = new Map([["$flat_tiles", FLAT_TILES]]);

  constructor(t, { options: { token, renews, ...options } = {}, upkeep }) {
    const { credit_bytes: creditBytes, max_pending: maxPending, ...unknown } = options;
    assert.deepEqual(unknown, {});
    this.upkeep = upkeep;
    t.mock.method(performance, "now", () => this.#nowMs);
    t.mock.method(globalThis, "setInterval", (tick) => void (this.#tick = tick));
    const first = [token];
    const source = () => {
      if (first.length > 0) return first.pop();
      this.#seen.events.push({ token_due: {} });
      return new Promise((resolve) => (this.#giveToken = resolve));
    };
    this.client = new ff.Client({
      server: "http://localhost",
      token: renews ? source : token,
      creditBytes,
      maxPending,
      openSocket: () => this.#open(),
    });
    const details = {
      disconnected: errorJson,
      error: errorJson,
      chunk: keyText,
      dropped: keyText,
      entered: nameOf,
      left: nameOf,
      signal: (signal) => json(ff.SignalSchema, signal),
    };
    for (const name of [
      ...Object.keys(details),
      "connected",
      "changes",
      "surface",
      "renewed",
      "revised",
    ]) {
      this.client.on(name, (value) =>
        this.#seen.events.push({ [name]: details[name]?.(value) ?? {} }),
      );
    }
    this.client.on("viewComplete", () => this.#seen.events.push({ view_complete: {} }));
    this.client.on("stateChanged", (seen) =>
      this.#seen.events.push({ state_changed: nameOf(seen) }),
    );
    this.client.on("missedSignals", () => this.#seen.events.push({ missed_signals: {} }));
  }

  async play(steps) {
    for (const step of steps) {
      if (step.play) {
        await this.play(common.parts[step.play]);
        continue;
      }
      const { sent = [], events = [], results = [], state = {}, as, by_page, ...action } = step;
      assert.equal(Object.keys(action).length, 1, `not one action: ${JSON.stringify(action)}`);
      await this.#act(action, as, by_page);
      await settle();
      const actual = { ...this.#seen, state: this.#state() };
      this.#seen = { sent: [], events: [], results: [] };
      assert.ok(
        matches({ sent, events, results, state }, actual, this.#variables),
        `${JSON.stringify(step)} gave ${JSON.stringify(actual)}`,
      );
    }
  }

  async #act(action, name, byPage) {
    if (action.set_view) this.client.setView(fromJson(ff.ViewSchema, action.set_view));
    else if (action.set_token) this.#setToken(action.set_token);
    else if (action.publish) this.client.publish(fromJson(ff.EntitySchema, action.publish));
    else if (action.withdraw) this.client.withdraw(action.withdraw.id, action.withdraw.player);
    else if (action.watch) this.client.watch(fromJson(ff.WatchSchema, action.watch));
    else if (action.signal) this.#signal(action.signal);
    else if (action.look) this.#look(action.look);
    else if (action.request) this.#request(action.request, name, byPage);
    else if (action.cancel) this.#cancels.get(action.cancel)();
    else if (action.server) this.#say(action.server);
    else if (action.hang_up) this.#socket.onclose();
    else if (action.wait_ms) await this.#wait(action.wait_ms);
    else assert.fail(`unknown action: ${JSON.stringify(action)}`);
  }

  #signal(signal) {
    if (!this.client.signal(fromJson(ff.SignalSchema, signal)))
      this.#seen.results.push({ dropped: {} });
  }

  #look({ time_ms: timeMs, from }) {
    const bearingOf = (seen) => {
      const bearing = seen.from(fromJson(ff.AnchorSchema, from), [0n, 0n, 0n], timeMs);
      if (!bearing) return {};
      const [offset, velocity] = [bearing.offset, bearing.velocity].map(inThousandths);
      return { offset, velocity, facing: inSteps(bearing.facing) };
    };
    for (const seen of [...this.client.entities()].sort(byName))
      this.#seen.results.push(from ? bearingOf(seen) : entityJson(seen.at(timeMs)));
  }

  #setToken(token) {
    this.client.setToken(token);
    this.#giveToken?.(token);
  }

  #request(message, to, byPage) {
    const { body } = fromJson(ff.ClientMessageSchema, message);
    const give = (reply) => {
      const answer = create(ff.ServerMessageSchema, { body: reply });
      this.#seen.results.push({ to, ...json(ff.ServerMessageSchema, answer) });
    };
    const fail = (error) => {
      if (error.name !== "AbortError") this.#seen.results.push({ to, error: errorJson(error) });
    };
    if (body.case === "follow") {
      const onRecords = (records) => give({ case: "logPage", value: { records } });
      this.#cancels.set(to, this.client.follow(body.value, onRecords, fail));
      return;
    }
    const stop = new AbortController();
    this.#cancels.set(to, () => stop.abort());
    this.client
      .request(body, { signal: stop.signal, onPage: byPage && give })
      .then((replies) => replies.forEach(give), fail);
  }

  #say(given) {
    const message = JSON.parse(JSON.stringify(given), (_, v) => this.#variables.get(v) ?? v);
    if (message.welcome) message.welcome = merged(common.welcome, message.welcome);
    const data = toBinary(ff.ServerMessageSchema, fromJson(ff.ServerMessageSchema, message));
    this.#unpaidBytes += data.length;
    this.#socket.onmessage({ data });
  }

  async #wait(ms) {
    for (const endMs = this.#nowMs + ms; this.#nowMs < endMs;) {
      await settle();
      this.#nowMs += TICK_MS;
      this.#tick();
    }
  }

  #open() {
    this.#unpaidBytes = 0;
    this.#socket = { send: (bytes) => this.#hear(bytes), close() {} };
    queueMicrotask(() => this.#socket.onopen());
    return this.#socket;
  }

  #hear(bytes) {
    const message = json(ff.ClientMessageSchema, fromBinary(ff.ClientMessageSchema, bytes));
    if (message.credit) {
      this.#variables.set("$unpaid", String(this.#unpaidBytes));
      this.#unpaidBytes = 0;
    }
    if (this.upkeep || !(message.ping || message.credit)) this.#seen.sent.push(message);
    else if (message.ping) queueMicrotask(() => this.#say({ pong: {} }));
  }

  #state() {
    const { state, viewComplete, welcome } = this.client;
    const chunks = [...this.client.chunks()].map(chunkJson);
    chunks.sort((a, b) => (a.key < b.key ? -1 : 1));
    const entities = [...this.client.entities()]
      .sort(byName)
      .map((seen) => entityJson(seen.newest()));
    const [role, now_ms] = [welcome?.access.role, Math.round(this.client.nowMs)];
    return { state, view_complete: viewComplete, role, chunks, entities, now_ms };
  }
}

const files = readdirSync(FOLDER).filter((file) => /^(?!common\.).*\.json$/.test(file));
assert.ok(files.length > 0);
for (const file of files) {
  for (const { name, steps, options, upkeep, ...unknown } of read(file)) {
    test(`${file}: ${name}`, (t) => {
      assert.deepEqual(unknown, {});
      assert.ok(steps.length > 0);
      return new Runner(t, { options, upkeep }).play(steps);
    });
  }
}
