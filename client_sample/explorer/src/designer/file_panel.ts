import { BackOff } from "@farfield/client";

import type { Explorer } from "../explorer.js";
import { HttpError, urlOf } from "../link/http.js";
import { button, fill, h, iconButton, section } from "../ui/dom.js";
import { count, sentence } from "../ui/format.js";
import { Latest, pause } from "../ui/lifetime.js";
import { type Catalogue, type LandmarkType, readCatalogue, writeCatalogue } from "./catalogue.js";
import type { Draft, Drafts } from "./drafts.js";
import { type Fault, faultOf } from "./judge.js";

const MAX_FILE_BYTES = 4 << 20;
const DRAWING_MS = 300;
const REPLACE = "The browser has no room to keep the catalogue that is here. Replace it?";

function describe({ fileName, changedMs, catalogue }: Draft): [title: string, note: string] {
  const when = new Date(changedMs).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
  const names = catalogue.types.map(({ name }) => name).join(", ");
  return [names || fileName, `${fileName}, ${when}`];
}

function whyUnchecked(error: unknown): string {
  return error instanceof HttpError ? error.message : "the server does not answer";
}

/** Loads and saves the designer's catalogue, says what a server would refuse, and lists drafts. */
export class FilePanel {
  /** What the server makes of the catalogue. */
  readonly verdict = h("div", { className: "faults", role: "status" });
  readonly #file = h("input", { type: "file", accept: ".toml,text/plain", hidden: true });
  readonly #others = h("ul", { className: "drafts" });
  readonly draftList = section("Other drafts", this.#others);
  readonly controls = [
    h(
      "div",
      { className: "actions" },
      button("Load", () => this.#file.click()),
      button("Save", () => this.app.run(() => this.#save()), "primary"),
    ),
    button("Start from this world's", () => this.app.run(() => this.#loadWorld())),
    h(
      "p",
      { className: "note" },
      "Name the file as surface.landmarks in a world's settings. Comments are not kept.",
    ),
    this.#file,
  ];
  readonly #judging = new Latest();
  #judged = "";

  constructor(
    private readonly app: Explorer,
    private readonly drafts: Drafts,
    private readonly editor: { reopen(): void; open(type: LandmarkType): void },
  ) {
    this.#file.onchange = () => app.run(() => this.#load());
  }

  /** To be called after any change. */
  show(): void {
    this.showDrafts();
    const { catalogue } = this.drafts.current;
    const text = writeCatalogue(catalogue);
    if (text === this.#judged) return;
    this.#judged = text;
    this.app.run(() => this.#judge(catalogue, text, this.#judging.next()));
  }

  showDrafts(): void {
    const { others } = this.drafts;
    this.draftList.hidden = others.length === 0;
    fill(this.#others, ...others.map((draft) => this.#row(draft)));
  }

  #row(draft: Draft): HTMLElement {
    const [title, note] = describe(draft);
    const onclick = (): void => this.#replace(() => this.drafts.open(draft));
    const remove = (): void => {
      if (!confirm(`Delete the draft "${title}"?`)) return;
      this.drafts.delete(draft);
      this.showDrafts();
    };
    return h(
      "li",
      {},
      h("button", { type: "button", onclick }, h("span", {}, title), h("small", {}, note)),
      iconButton("close", `Delete the draft ${title}`, remove),
    );
  }

  async #judge(catalogue: Catalogue, text: string, signal: AbortSignal): Promise<void> {
    const backOff = new BackOff(DRAWING_MS, 8000);
    for (;;) {
      await pause(backOff.nextMs(), signal);
      try {
        this.#showFault(await faultOf(catalogue, text, this.app.client.token, signal));
        return;
      } catch (error) {
        signal.throwIfAborted();
        fill(this.verdict, h("p", {}, sentence(`Not checked: ${whyUnchecked(error)}`)));
        if (error instanceof HttpError && !error.mayPass) return;
      }
    }
  }

  #showFault(fault: Fault | undefined): void {
    const type = fault?.type;
    fill(
      this.verdict,
      fault && h("p", {}, sentence(fault.why)),
      type && button(`Show ${type.name || "it"}`, () => this.editor.open(type), "plain"),
    );
  }

  async #save(): Promise<void> {
    const { catalogue, fileName } = this.drafts.current;
    const text = writeCatalogue(catalogue);
    const fault = await faultOf(catalogue, text, this.app.client.token).catch((error: unknown) => {
      throw new Error(
        `Not saved, as it could not be checked: ${whyUnchecked(error)}. The draft is kept.`,
      );
    });
    if (fault) throw new Error(`Not saved, as a server would refuse it: ${fault.why}`);
    const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
    h("a", { href, download: fileName }).click();
    URL.revokeObjectURL(href);
  }

  async #load(): Promise<void> {
    const file = this.#file.files?.[0];
    this.#file.value = "";
    if (!file) return;
    if (file.size > MAX_FILE_BYTES) throw new Error(`The file ${file.name} is larger than 4 MiB.`);
    let catalogue: Catalogue;
    try {
      const decoder = new TextDecoder("utf-8", { fatal: true });
      catalogue = readCatalogue(decoder.decode(await file.arrayBuffer()));
    } catch (error) {
      throw new Error(`Could not load ${file.name}: ${(error as Error).message}`);
    }
    this.#start(catalogue, file.name, file.name);
  }

  async #loadWorld(): Promise<void> {
    const planet = await this.app.somePlanet();
    if (!planet) throw new Error("There is no planet near here to take a catalogue from.");
    const url = urlOf(`v1/surfaces/${encodeURIComponent(planet)}/catalogue`);
    const { toml } = await this.app.http.json<{ toml: string }>(url);
    this.#start(readCatalogue(toml), "landmarks.toml", "this world");
  }

  #start(catalogue: Catalogue, fileName: string, source: string): void {
    const kept = this.drafts.current.untouched ? "" : ". What was here is under Other drafts.";
    this.#replace(() => {
      const word = this.drafts.atRisk ? "" : kept;
      this.drafts.start(catalogue, fileName);
      this.app.notices.tell(
        `Loaded ${count(catalogue.types.length, "type")} from ${source}${word}`,
      );
    });
  }

  #replace(change: () => void): void {
    if (this.drafts.atRisk && !confirm(REPLACE)) return;
    change();
    this.#judged = "";
    this.editor.reopen();
  }
}
