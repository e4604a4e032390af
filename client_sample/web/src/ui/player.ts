import { field, form, h, icon } from "./dom.js";

const PLAYER_KEY = "farfield.player";

export function savedPlayer(): { player: string } {
  return { player: localStorage.getItem(PLAYER_KEY) ?? "explorer" };
}

/** Who edits are signed as. It is part of the handshake, so a change loads the page again. */
export function playerMenu(): HTMLElement {
  const { player } = savedPlayer();
  const name = h("input", { value: player, required: true, maxLength: 32 });
  const save = (): void => {
    localStorage.setItem(PLAYER_KEY, name.value.trim());
    location.reload();
  };
  return h(
    "details",
    { className: "player" },
    h("summary", { title: "Who you are" }, icon("player"), h("span", {}, player)),
    h(
      "div",
      { className: "panel" },
      form(
        save,
        field("Sign edits as", name),
        h("button", { className: "primary" }, "Reconnect"),
        h("a", { href: "v1" }, "This server's HTTP routes"),
      ),
    ),
  );
}
