import L from "leaflet";

import type { Explorer } from "../explorer.js";
import { pause, until } from "./lifetime.js";

const PIXELS = 256;

/** A picture, and the square of a tile that it fills, in widths of the tile from its top left. */
export interface Piece {
  url: string;
  x: number;
  y: number;
  size: number;
}

export function wholeTile(url: string): Piece[] {
  return [{ url, x: 0, y: 0, size: 1 }];
}

interface Tile {
  coords: L.Coords;
  stop: AbortController;
  refused: boolean;
  /** Settles when it has come, failed or been given up. */
  loaded?: Promise<unknown>;
}

/** Map tiles that count as loading, say why they failed, and are asked for until they come. */
export class ServerTiles extends L.GridLayer {
  readonly #tiles = new Map<HTMLElement, Tile>();

  constructor(
    private readonly app: Explorer,
    private readonly piecesOf: (coords: L.Coords) => Piece[],
    options: L.GridLayerOptions,
  ) {
    super({ updateWhenZooming: false, updateWhenIdle: false, keepBuffer: 1, ...options });
    this.on("tileunload", ({ tile }: L.TileEvent) => {
      this.#tiles.get(tile)?.stop.abort();
      this.#tiles.delete(tile);
    });
  }

  /** Shows the layer until `signal` is aborted. */
  showOn(map: L.Map, signal: AbortSignal): this {
    this.addTo(map);
    const stopListening = this.app.client.on("connected", () => this.refresh());
    // What may pass is tried again unasked. Any other refusal gets a new chance with each move.
    const retry = (): void => this.#reload(({ refused }) => refused);
    map.on("moveend", retry);
    until(signal, stopListening, () => map.off("moveend", retry).removeLayer(this));
    return this;
  }

  /** Fetches tiles again. Each keeps its old picture until the new one is here. */
  refresh(wanted: (coords: L.Coords) => boolean = () => true): void {
    this.#reload(({ coords }) => wanted(coords));
  }

  /** Fetches them all again after any edit, until `signal` is aborted. */
  followEdits(signal: AbortSignal): void {
    this.app.editWatch.watch(signal, async () => {
      await this.#loaded();
      this.refresh();
      await this.#loaded();
    });
  }

  /** Fetches them all again and again, with no sign of loading, until `signal` is aborted. */
  async keepFresh(restMs: number, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await this.#loaded();
      await pause(restMs, signal).catch(() => undefined);
      if (!document.hidden) this.#reload(({ refused }) => !refused, true);
    }
  }

  protected override createTile(coords: L.Coords, done: L.DoneCallback): HTMLElement {
    const canvas = document.createElement("canvas");
    canvas.addEventListener("load", () => done(undefined, canvas), { once: true });
    this.#load(canvas, coords);
    return canvas;
  }

  async #loaded(): Promise<void> {
    await Promise.all([...this.#tiles.values()].flatMap(({ loaded }) => loaded ?? []));
  }

  #reload(wanted: (tile: Tile) => boolean, quietly = false): void {
    for (const [canvas, tile] of this.#tiles) {
      if (wanted(tile)) this.#load(canvas as HTMLCanvasElement, tile.coords, quietly);
    }
  }

  #load(canvas: HTMLCanvasElement, coords: L.Coords, quietly = false): void {
    this.#tiles.get(canvas)?.stop.abort();
    const tile: Tile = { coords, stop: new AbortController(), refused: false };
    this.#tiles.set(canvas, tile);
    const drawn = this.#draw(canvas, this.piecesOf(coords), tile.stop.signal);
    tile.loaded = drawn.catch(() => (tile.refused = true));
    if (!quietly) this.app.run(() => drawn);
  }

  async #draw(canvas: HTMLCanvasElement, pieces: Piece[], signal: AbortSignal): Promise<void> {
    const pictures = await Promise.all(pieces.map(({ url }) => this.app.http.picture(url, signal)));
    signal.throwIfAborted();
    canvas.width = canvas.height = PIXELS;
    const pen = canvas.getContext("2d");
    pieces.forEach(({ x, y, size }, i) => {
      const square = [x * PIXELS, y * PIXELS, size * PIXELS, size * PIXELS] as const;
      if (i > 0) pen?.clearRect(...square);
      if (pictures[i]) pen?.drawImage(pictures[i], ...square);
    });
    canvas.dispatchEvent(new Event("load"));
  }
}
