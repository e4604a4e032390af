import { DesignerView } from "./designer/designer_view.js";
import { Explorer, type View } from "./explorer.js";
import { FlightView } from "./flight/flight_view.js";
import { GalaxyView } from "./galaxy/galaxy_view.js";
import { GlobeView } from "./globe/globe_view.js";
import { Address, Given } from "./link/address.js";
import { adoptToken, tokenSource } from "./link/identity.js";
import { EditsMenu } from "./shell/edits_menu.js";
import { HoldingsMenu } from "./shell/holdings_menu.js";
import { PlayerMenu } from "./shell/player.js";
import { Roster } from "./shell/roster.js";
import { SearchBox } from "./shell/search.js";
import { SurfaceView } from "./surface/surface_view.js";
import { SystemView } from "./system/system_view.js";
import { focusPicture, h, icon } from "./ui/dom.js";
import { words } from "./ui/format.js";
import { Latest } from "./ui/lifetime.js";

const SCREENS = {
  galaxy: GalaxyView,
  flight: FlightView,
  system: SystemView,
  globe: GlobeView,
  surface: SurfaceView,
  designer: DesignerView,
};
type Screen = keyof typeof SCREENS;
// A screen with no tab of its own, and the one that it comes under.
const UNDER: Record<string, Screen> = { globe: "surface" };
// Other players see nobody who is on these.
const UNSEEN: Screen[] = ["galaxy", "globe", "designer"];

function isScreen(name: string): name is Screen {
  return Object.hasOwn(SCREENS, name);
}

/** The page: its header, and the screen that the address names. Only main.ts imports it. */
export class App {
  readonly #address = new Address();
  readonly #explorer: Explorer;
  readonly #edits: EditsMenu;
  readonly #player: PlayerMenu;
  readonly #heading = h(
    "div",
    { className: "unseen", role: "heading", ariaLevel: "1" },
    "Farfield",
  );
  readonly #tabs = new Map<string, HTMLElement>();
  readonly #views = new Map<Screen, View>();
  readonly #visit = new Latest();

  constructor() {
    const linked = this.#address.takeToken();
    const tell = (text: string): void => this.#explorer.notices.tell(text);
    const signedIn = linked ? adoptToken(linked.token, tell) : Promise.resolve();
    this.#explorer = new Explorer(this.#address, tokenSource(signedIn));
    this.#explorer.run(() => signedIn);
    this.#edits = new EditsMenu(this.#explorer);
    this.#player = new PlayerMenu(this.#explorer, () => this.#edits.reloadPage());
  }

  start(): void {
    const { stage, dock, inspector, notices, went } = this.#explorer;
    stage.append(this.#heading, dock.element, inspector.element, notices.element);
    document.body.append(this.#header(), stage);
    addEventListener("error", ({ message }) => notices.fail(message));
    addEventListener("unhandledrejection", ({ reason }) => notices.fail(reason));
    addEventListener("hashchange", ({ oldURL }) => this.#follow(oldURL));
    went.on(() => {
      this.#route();
      this.#keepFocus();
    });
    this.#routeOnceConnected();
  }

  #header(): HTMLElement {
    for (const name of Object.keys(SCREENS).filter((screen) => !UNDER[screen])) {
      const title = words(name);
      const link = { href: `#${name}`, title, ariaLabel: title };
      this.#tabs.set(name, h("a", link, icon(name), h("span", {}, title)));
    }
    return h(
      "header",
      {},
      h("span", { className: "brand" }, icon("logo"), h("span", {}, "Farfield")),
      h("nav", { ariaLabel: "Screens" }, ...this.#tabs.values()),
      this.#edits.element,
      new SearchBox(this.#explorer).element,
      this.#explorer.notices.status,
      new Roster(this.#explorer).element,
      new HoldingsMenu(this.#explorer).element,
      this.#player.element,
    );
  }

  // An address that comes with a token is opened as that token's player.
  #follow(before: string): void {
    const linked = this.#address.takeToken(before);
    if (!linked) {
      this.#route();
      return;
    }
    this.#explorer.run(async () => {
      const stays = await this.#player.signIn(linked.token, !linked.alone);
      if (stays && !linked.alone) this.#route();
    });
  }

  #routeOnceConnected(): void {
    let first: string | undefined;
    this.#explorer.client.on("connected", ({ world }) => {
      const history = `${world?.worldId ?? ""} ${world?.historyEpoch ?? ""} ${world?.galaxyRevision ?? ""}`;
      if (first === undefined) this.#route();
      // Every picture and name on the page is then of a world that is gone.
      if ((first ??= history) !== history) this.#edits.reloadPage();
    });
    this.#explorer.client.on("revised", () => this.#edits.reloadPage());
  }

  #route(): void {
    const app = this.#explorer;
    if (!app.client.welcome) return;
    const signal = this.#visit.next();
    const { screen: named, params } = this.#address.read();
    const screen = isScreen(named) ? named : "galaxy";
    if (named && screen !== named) app.notices.fail(`There is no screen called "${named}".`);
    this.#address.enter(screen);
    app.inspector.hide();
    app.company.following.stop();
    if (UNSEEN.includes(screen)) app.company.leave();
    this.#heading.textContent = document.title = `${words(screen)} · Farfield`;
    for (const [other, tab] of this.#tabs)
      tab.ariaCurrent = other === (UNDER[screen] ?? screen) ? "page" : null;
    for (const [other, view] of this.#views) view.element.hidden = other !== screen;
    const given = new Given(params, (error) => app.notices.fail(error));
    try {
      const shown = this.#viewOf(screen).show(given, signal);
      app.run(() => Promise.resolve(shown));
    } catch (error) {
      app.notices.fail(error);
    }
  }

  #viewOf(screen: Screen): View {
    const known = this.#views.get(screen);
    if (known) return known;
    const view = new SCREENS[screen](this.#explorer);
    this.#views.set(screen, view);
    this.#explorer.inspector.element.after(view.element);
    return view;
  }

  // The control that led to a screen has often gone with the last one.
  #keepFocus(): void {
    const focused = document.activeElement;
    if (focused !== document.body && focused?.getClientRects().length) return;
    focusPicture();
  }
}
