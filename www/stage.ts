// An element in which the engine shows one thing at a time.

import type { Handle } from "#glue";

import type { Engine } from "./engine.js";
import { BARE_HOST, type Host } from "./host.js";
import type { Report } from "./package/types.js";
import { rememberFocus, type Style } from "./style.js";

/** Why there is no form: it is on its way, on another tier, or over. */
export type Status = "loading" | "elsewhere" | "answered" | "cancelled" | "over";

/** The Rust side is crates/engine/src/content.rs. */
export type Content =
  | { request: string; dialect: string | undefined }
  /** The standalone page, with the text of its request slot. */
  | { page: string }
  | { problems: string[] }
  | { status: Status };

export class Stage {
  readonly #engine: Engine;
  readonly #element: HTMLElement;
  #style: Style;
  #fullScreen: Parameters<Handle["offerFullScreen"]> | undefined;
  #shown: Handle | undefined;

  constructor(engine: Engine, element: HTMLElement, style: Style) {
    this.#engine = engine;
    this.#element = element;
    this.#style = style;
  }

  get shown(): Handle | undefined {
    return this.#shown;
  }

  /** Returns the report on a request, or nothing if the engine cannot show it. */
  show(content: Content, host: Partial<Host> = {}): Report | undefined {
    this.clear();
    const { api, isWasm } = this.#engine;
    this.#shown = api.mount(this.#element, content, { ...BARE_HOST, ...host }, { ...this.#style, isWasm });
    if (this.#fullScreen) this.#shown?.offerFullScreen(...this.#fullScreen);
    return this.#shown?.report as Report | undefined;
  }

  clear(): void {
    this.#shown?.free();
    this.#shown = undefined;
  }

  /** Changes theme and language. What was entered stays, and so does focus. */
  restyle(style: Style): void {
    this.#style = style;
    if (!this.#shown) return;
    const giveFocusBack = rememberFocus(this.#element);
    this.#shown.restyle(style);
    // The engine renders in a microtask, and fills its text fields in the next.
    queueMicrotask(() => {
      queueMicrotask(giveFocusBack);
    });
  }

  /** Shows the full-screen button, or without `toggle` hides it. */
  offerFullScreen(isOn: boolean, toggle: (() => void) | undefined): void {
    this.#fullScreen = [isOn, toggle];
    this.#shown?.offerFullScreen(isOn, toggle);
  }
}
