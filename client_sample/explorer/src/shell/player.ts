import { type Access, ErrorCode } from "@farfield/client";

import type { Explorer } from "../explorer.js";
import { adoptToken, forgetToken, savedName, savedToken, saveName } from "../link/identity.js";
import { button, field, form, h, icon } from "../ui/dom.js";
import { menu } from "./menu.js";

function accessText({ role, expiresMs, regionFrom }: Access): string {
  const until = expiresMs ? `, until ${new Date(Number(expiresMs)).toLocaleString()}` : "";
  return `You have the role ${role}${regionFrom ? " in one region" : ""}${until}.`;
}

function regionOf(access: Access | undefined): string {
  return JSON.stringify([access?.regionFrom, access?.regionTo]);
}

/** The controls and pictures on the page are those of the access that it was loaded with. */
function visibilityOf(access: Access): string {
  const { player, role, requests, groups, operations, kinds } = access;
  return JSON.stringify([player, role, requests, groups, operations, kinds, regionOf(access)]);
}

/** Who the player is. A new token renews the connection, and another player loads the page again. */
export class PlayerMenu {
  readonly #label = h("span", {}, savedName());
  readonly #status = h("p", {}, "Not connected yet.");
  readonly #name = h("input", { value: savedName(), required: true, maxLength: 32 });
  readonly #token = h("input", { type: "password", autocomplete: "off" });
  readonly #signOut = button("Sign out", () => {
    forgetToken();
    this.reloadPage();
  });
  readonly element = menu(
    "player",
    h("summary", { title: "Who you are" }, icon("player"), this.#label),
    form(
      () => this.#submit(),
      this.#status,
      field("Sign edits as", this.#name),
      field("Or use a token", this.#token),
      h(
        "div",
        { className: "actions" },
        h("button", { className: "primary" }, "Reconnect"),
        this.#signOut,
      ),
      h("a", { href: "v1" }, "This server's HTTP routes"),
    ),
  );
  #shownVisibility: string | undefined;

  constructor(
    private readonly app: Explorer,
    private readonly reloadPage: () => void,
  ) {
    const { client, notices } = app;
    client.on("connected", () => this.#showAccess());
    client.on("renewed", () => {
      this.#showAccess();
      notices.tell("The token is renewed.");
    });
    client.on("disconnected", ({ code }) => {
      if (code !== ErrorCode.UNAUTHENTICATED) return;
      this.#showAccess();
      this.#status.textContent = "The server needs a token that it has not refused.";
      // A page that shows nothing yet has nothing else to offer.
      if (!client.welcome) this.element.open = true;
    });
    notices.signInWanted.on(() => {
      this.element.open = true;
      this.#token.focus();
    });
    this.#showAccess();
  }

  /**
   * A token that the server refuses changes nothing. Resolves to whether this page carries on.
   * `placeGiven` says that the address came with the token, and is not just where the player was.
   */
  async signIn(token: string, placeGiven: boolean): Promise<boolean> {
    const { client, address, notices } = this.app;
    const next = await adoptToken(token, (text) => notices.tell(text)).catch((error: unknown) =>
      notices.fail(error),
    );
    if (!next) return true;
    this.#token.value = "";
    this.element.open = false;
    const now = client.welcome?.access;
    const renews = !now || (now.expiresMs > 0n && visibilityOf(now) === visibilityOf(next));
    if (renews && client.state !== "closed") {
      client.setToken(token);
      return true;
    }
    // Where the player was is most likely outside a new region.
    if (!placeGiven && next.regionFrom && regionOf(now) !== regionOf(next)) address.forgetPlace();
    this.reloadPage();
    return false;
  }

  #submit(): void {
    const token = this.#token.value.trim();
    if (token) {
      this.app.run(() => this.signIn(token, false));
      return;
    }
    if (!this.#name.disabled) saveName(this.#name.value.trim() || "explorer");
    this.reloadPage();
  }

  #showAccess(): void {
    const access = this.app.client.welcome?.access;
    this.#signOut.hidden = !(this.#name.disabled = savedToken() !== "");
    if (!access) return;
    const { player, expiresMs } = access;
    if (expiresMs) this.#label.textContent = this.#name.value = player;
    this.#status.textContent = accessText(access);
    // A restart may have changed what a client with no token may do.
    if ((this.#shownVisibility ??= visibilityOf(access)) !== visibilityOf(access))
      this.reloadPage();
  }
}
