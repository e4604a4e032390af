import { coversTile, type Surface } from "@farfield/client";

import type { Explorer } from "../explorer.js";
import { watchEditedChunks } from "../surface/edited_chunks.js";
import { clamp } from "../ui/format.js";
import { Latest, until } from "../ui/lifetime.js";
import { BUILDINGS_RANGE_TILES, BUILDINGS_REACH_TILES } from "./buildings.js";
import type { Descent } from "./descent.js";
import type { Viewpoint } from "./viewpoint.js";

// What is streamed round the middle of the picture, so that the server tells of edits there.
const MOST_VIEW_TILES = 192;
// From farther away than this, a tile is too small to see.
const STREAMING_RANGE_TILES = 800;
const LANDMARKS_RANGE_TILES = 300;

/** Keeps the stream, the buildings and the names at the place where the camera comes to rest. */
export class Footing {
  readonly #raising = new Latest();
  #view: Viewpoint | undefined;

  /** `onchange` hears that there is something new to show. It all ends with `signal`. */
  constructor(
    private readonly app: Explorer,
    private readonly descent: Descent,
    private readonly surface: Surface,
    signal: AbortSignal,
    private readonly onchange: () => void,
  ) {
    watchEditedChunks(app, surface.planet, signal, (chunks) => {
      for (const chunk of chunks) descent.markEdited(chunk);
      if (!signal.aborted) this.#raiseBuildings(true);
    });
    const stopListening = app.client.on("viewComplete", () => {
      this.#raiseBuildings(false);
      onchange();
    });
    until(signal, stopListening, () => this.#raising.stop());
    if (!app.may("settlements")) return;
    const fetchNames = async (): Promise<void> => {
      await descent.fetchSettlements(signal);
      await this.#fetchLandmarks(true);
    };
    app.run(fetchNames);
    app.editWatch.watch(signal, fetchNames);
  }

  /** Whether the stream has been asked for this planet's tiles. */
  get landed(): boolean {
    return this.#view !== undefined;
  }

  moveTo(view: Viewpoint): void {
    this.#view = view;
    const { planet, height } = this.surface;
    const { x, y } = this.descent.tileAt(view);
    const reach = clamp(Math.ceil(2 * this.#rangeTiles), BUILDINGS_REACH_TILES, MOST_VIEW_TILES);
    const distanceTiles = this.#rangeTiles > STREAMING_RANGE_TILES ? 0 : reach;
    const at = { x, y: clamp(y, 0, height - 1) };
    this.app.client.setView({ surface: { planet, at, distanceTiles } });
    this.#raiseBuildings(false);
    this.app.run(() => this.#fetchLandmarks(false));
  }

  get #rangeTiles(): number {
    return this.#view ? this.#view.range / this.descent.tileSize(this.#view) : Infinity;
  }

  #raiseBuildings(changed: boolean): void {
    const { app, descent } = this;
    if (changed) descent.buildings.stale = true;
    if (!this.#view || this.#rangeTiles > BUILDINGS_RANGE_TILES || !app.client.viewComplete) return;
    const [middle, signal] = [descent.tileAt(this.#view), this.#raising.next()];
    app.run(() => descent.buildings.raise(middle, signal).then(this.onchange));
  }

  /** Those of the settlement in the middle of the picture. */
  async #fetchLandmarks(changed: boolean): Promise<void> {
    const { settlements } = this.descent;
    const near = this.#rangeTiles < LANDMARKS_RANGE_TILES && this.#view;
    const middle = near && this.descent.tileAt(near);
    const here = settlements.all.filter(
      ({ area }) => middle && area && coversTile(area, middle.x, middle.y, this.surface.width),
    );
    await settlements.fetchDetails(here, changed);
    this.onchange();
  }
}
