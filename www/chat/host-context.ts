// Fits the widget to its host: theme, fonts, locale, time zone, size and display mode.

import { fields, type Fields, text } from "../json.js";
import { loadStyle } from "../style.js";
import type { Rpc } from "./rpc.js";
import { watchHeight, type Widget } from "./widget.js";

/** Above this, a set is large enough to be offered the full screen. */
const TALL_PX = 640;

const COLORS = {
  "--ap-host-surface": "--color-background-primary",
  "--ap-host-text": "--color-text-primary",
  "--ap-host-muted": "--color-text-secondary",
  "--ap-host-hairline": "--color-border-tertiary",
};
const FONTS = { "--askpanel-font": "--font-sans", "--askpanel-font-mono": "--font-mono" };

export class HostContext {
  readonly #widget: Widget;
  readonly #rpc: Rpc;
  readonly #fonts = document.createElement("style");
  #context: Fields = {};
  #height = 0;
  #reportedHeight = 0;

  constructor(widget: Widget, rpc: Rpc) {
    this.#widget = widget;
    this.#rpc = rpc;
  }

  async start(context: Fields): Promise<void> {
    document.head.append(this.#fonts);
    await this.merge(context);
    watchHeight(this.#widget, (height) => {
      this.#height = height;
      this.#fit();
    });
  }

  /** A change names only what changed. */
  async merge(change: Fields): Promise<void> {
    const context = (this.#context = { ...this.#context, ...change });
    this.#paint();
    this.#fit();
    const style = await loadStyle({ lang: text(context.locale), timeZone: text(context.timeZone) });
    if (context === this.#context) this.#widget.stage.restyle(style);
  }

  #paint(): void {
    const { theme, styles, safeAreaInsets } = this.#context;
    const variables = fields(fields(styles).variables);
    const { style } = document.documentElement;
    style.setProperty("--ap-host-scheme", theme === "light" || theme === "dark" ? theme : null);
    // One of these without the other could put dark text on a dark surface.
    const hasPair = Boolean(variables["--color-background-primary"] && variables["--color-text-primary"]);
    for (const [ours, theirs] of Object.entries({ ...COLORS, ...FONTS })) {
      style.setProperty(ours, hasPair || ours in FONTS ? (text(variables[theirs]) ?? null) : null);
    }
    for (const side of ["top", "right", "bottom", "left"]) {
      const inset = fields(safeAreaInsets)[side];
      style.setProperty(`--ap-safe-${side}`, typeof inset === "number" && inset > 0 ? `${inset}px` : null);
    }
    const fonts = text(fields(fields(styles).css).fonts) ?? "";
    if (fonts !== this.#fonts.textContent) this.#fonts.textContent = fonts;
  }

  #fit(): void {
    const { displayMode, availableDisplayModes: modes, containerDimensions } = this.#context;
    const { height: fixed, maxHeight } = fields(containerDimensions);
    const room = [fixed, maxHeight].find((size) => typeof size === "number") ?? Infinity;
    const isFull = displayMode === "fullscreen";
    document.documentElement.dataset.chat = isFull ? "fullscreen" : "inline";

    const isOffered = Array.isArray(modes) && modes.includes("fullscreen");
    const isWorthIt = isFull || this.#height > Math.min(room, TALL_PX);
    const toggle = (): void => void this.#requestMode(isFull ? "inline" : "fullscreen");
    this.#widget.stage.offerFullScreen(isFull, isOffered && isWorthIt ? toggle : undefined);

    // Where the host fixes the height, the page scrolls inside it.
    const height = Math.min(this.#height, room);
    if (!isFull && fixed === undefined && height !== this.#reportedHeight) {
      this.#rpc.notify("ui/notifications/size-changed", { height: (this.#reportedHeight = height) });
    }
  }

  async #requestMode(mode: string): Promise<void> {
    const { result } = await this.#rpc.request("ui/request-display-mode", { mode });
    if (result?.mode) await this.merge({ displayMode: result.mode });
  }
}
