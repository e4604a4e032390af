// The panels round the picture.

import { BASE_CREDITS, creditsIn, HOLD_ORE, ORE_WORTH, oreIn } from "../rules.js";
import { actionsFor, hintFor } from "./actions.js";
import { element, h } from "./dom.js";
import { colourOf } from "./paint.js";
import type { Pilot } from "./pilot.js";

const RANKED = 5;

function write(id: string, text: string): void {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

export class Hud {
  // What each list was last built from, so that a button stays put while it is being clicked.
  readonly #shown = new Map<string, string>();

  constructor(private readonly pilot: Pilot) {
    element("hud", HTMLElement).hidden = false;
  }

  update(): void {
    const { pilot } = this;
    const { ship } = pilot;
    write("place", ship.surface?.name ?? "Open space");
    write("ore", `${ship.ore} / ${HOLD_ORE}`);
    write("credits", String(ship.credits));
    write("hint", hintFor(pilot));
    write("notice", pilot.notice);
    element("gauge", HTMLMeterElement).value = ship.ore / HOLD_ORE;
    this.#list("actions", actionsFor(pilot), ({ key, label }) => {
      const button = h("button", h("kbd", key), label);
      button.classList.toggle("main", key === "E");
      button.onclick = () =>
        actionsFor(pilot)
          .find((action) => action.key === key)
          ?.run();
      return button;
    });
    this.#list("ranking", this.#ranking(), ({ player, score }) => {
      const dot = h("i");
      dot.style.background = colourOf(player);
      const row = h("li", dot, h("span", player), h("b", String(score)));
      row.classList.toggle("own", player === ship.player);
      return row;
    });
  }

  /** The first few, and this player. */
  #ranking(): { player: string; score: number }[] {
    const { holds, bases, ship } = this.pilot;
    const scores = new Map(holds.map((hold) => [hold.owner, creditsIn(hold)]));
    for (const base of bases)
      scores.set(
        base.owner,
        (scores.get(base.owner) ?? 0) + BASE_CREDITS + ORE_WORTH * oreIn(base),
      );
    return [...scores]
      .map(([player, score]) => ({ player, score }))
      .sort((a, b) => b.score - a.score)
      .filter(({ player }, rank) => rank < RANKED || player === ship.player);
  }

  #list<Item>(id: string, items: Item[], build: (item: Item) => HTMLElement): void {
    const summary = JSON.stringify(items);
    if (this.#shown.get(id) !== summary)
      element(id, HTMLElement).replaceChildren(...items.map(build));
    this.#shown.set(id, summary);
  }
}
