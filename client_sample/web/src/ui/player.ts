import type { App } from "../app.js";
import { field, form, h, icon } from "./dom.js";

const PLAYER_KEY = "farfield.player";
const TOKEN_KEY = "farfield.token";

/** Takes a token out of an address that ends in #token=…, so that nobody shares it by mistake. */
function takeTokenFromAddress(address: string): string | undefined {
  const token = /^#token=(.*)$/.exec(location.hash)?.[1];
  if (token === undefined) return undefined;
  history.replaceState(null, "", address);
  sessionStorage.setItem(TOKEN_KEY, token);
  return token;
}

/** A token lasts only as long as its tab. */
export function savedPlayer(): { player: string; token: string } {
  takeTokenFromAddress("#");
  return {
    player: localStorage.getItem(PLAYER_KEY) ?? "explorer",
    token: sessionStorage.getItem(TOKEN_KEY) ?? "",
  };
}

function playerOf(token: string): string | undefined {
  try {
    const base64 = (token.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/");
    const json = new TextDecoder().decode(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)));
    return String((JSON.parse(json) as { sub: string | number }).sub);
  } catch {
    return undefined; // the server will say what is wrong with it
  }
}

/** Who the player is. A new token renews the connection, and another player loads the page again. */
export function playerMenu({ client, notices }: App): HTMLElement {
  const saved = savedPlayer();
  const name = h("input", { value: saved.player, required: true, maxLength: 32 });
  const token = h("input", { type: "password", value: saved.token, autocomplete: "off" });
  const label = h("span", {}, saved.player);
  const status = h("p", {});
  const use = (text: string): void => {
    const same = text !== "" && playerOf(text) === client.welcome?.access?.player;
    if (same && client.state !== "closed") client.setToken((token.value = text));
    else location.reload();
  };
  const save = (): void => {
    localStorage.setItem(PLAYER_KEY, name.value.trim());
    sessionStorage.setItem(TOKEN_KEY, token.value.trim());
    use(token.value.trim());
  };
  addEventListener("hashchange", ({ oldURL }) => {
    const given = takeTokenFromAddress(oldURL);
    if (given !== undefined) use(given);
  });

  let shownSight: string | undefined;
  const show = (): void => {
    const access = client.welcome?.access;
    if (!access) return;
    const { player, role, requests, regionFrom, regionTo, expiresMs } = access;
    const until = expiresMs ? `, until ${new Date(Number(expiresMs)).toLocaleString()}` : "";
    if (expiresMs) label.textContent = player;
    status.textContent = `You have the role ${role}${until}.`;
    // The controls and pictures on the page are those of the access that it was loaded with.
    const sight = JSON.stringify([role, requests, regionFrom, regionTo]);
    if ((shownSight ??= sight) !== sight) location.reload();
  };
  client.on("connected", show);
  client.on("renewed", () => {
    show();
    notices.tell("The token is renewed.");
  });

  const menu = h(
    "details",
    { className: "player" },
    h("summary", { title: "Who you are" }, icon("player"), label),
    h(
      "div",
      { className: "panel" },
      form(
        save,
        status,
        field("Sign edits as", name),
        field("Or use a token", token),
        h("button", { className: "primary" }, "Reconnect"),
        h("a", { href: "v1" }, "This server's HTTP routes"),
      ),
    ),
  );
  client.on("disconnected", () => (menu.open ||= client.state === "closed"));
  return menu;
}
