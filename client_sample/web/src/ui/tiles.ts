import L from "leaflet";

import { type App, until } from "../app.js";

/** Map tiles that count as loading, say why they failed, and are fetched again after an outage. */
export class ServerTiles extends L.GridLayer {
  readonly #tiles = new Map<HTMLElement, { coords: L.Coords; stop: AbortController }>();

  constructor(
    private readonly app: App,
    private readonly urlOf: (coords: L.Coords) => string,
    options: L.GridLayerOptions,
  ) {
    super({ updateWhenZooming: false, keepBuffer: 1, ...options });
    this.on("tileunload", ({ tile }: L.TileEvent) => {
      this.#tiles.get(tile)?.stop.abort();
      this.#tiles.delete(tile);
    });
  }

  /** Shows the layer until `signal` is aborted. */
  showOn(map: L.Map, signal: AbortSignal): this {
    this.addTo(map);
    const stopListening = this.app.client.on("connected", () => this.refresh());
    until(signal, stopListening, () => this.remove());
    return this;
  }

  /** Fetches tiles again. Each keeps its old picture until the new one is here. */
  refresh(wanted: (coords: L.Coords) => boolean = () => true): void {
    for (const [tile, { coords }] of this.#tiles) {
      if (wanted(coords)) this.#load(tile as HTMLCanvasElement, coords);
    }
  }

  protected override createTile(coords: L.Coords, done: L.DoneCallback): HTMLElement {
    const tile = document.createElement("canvas");
    tile.addEventListener("load", () => done(undefined, tile), { once: true });
    this.#load(tile, coords);
    return tile;
  }

  #load(tile: HTMLCanvasElement, coords: L.Coords): void {
    this.#tiles.get(tile)?.stop.abort();
    const stop = new AbortController();
    this.#tiles.set(tile, { coords, stop });
    this.app.run(async () => {
      try {
        const response = await this.app.fetch(this.urlOf(coords), stop.signal);
        const picture = await createImageBitmap(await response.blob());
        stop.signal.throwIfAborted();
        [tile.width, tile.height] = [picture.width, picture.height];
        tile.getContext("2d")?.drawImage(picture, 0, 0);
        tile.dispatchEvent(new Event("load"));
      } catch (error) {
        // That is how fetch reports a lost connection, which has its own notice.
        if (!(error instanceof TypeError)) throw error;
      }
    });
  }
}
