// An element in which the engine shows one thing at a time.

import type { Handle } from "#glue";

import type { Engine } from "./engine.js";
import { rememberFocus } from "./focus.js";
import { BARE_HOST, type Host } from "./host.js";
import type { Closure, Report } from "./package/types.js";
import type { Style } from "./style.js";

/** Why there is no form: it is on its way, on another tier, or over. */
export type Status = "loading" | "elsewhere" | "answered" | "cancelled" | "over" | "cut-off";

/** The Rust side is crates/engine/src/content.rs. */
export type Content =
  /** `hasSettled` is for a streaming request, whose last ask counts once it has stood still. */
  | { request: string; dialect: string | undefined; hasSettled?: boolean }
  /** The standalone page, with the text of its request slot. */
  | { page: string }
  | { problems: string[] }
  | { status: Status };

/** A streaming request is read no more often than this. */
const STREAM_PACE_MS = 50;
/** A model that is writing an ask does not pause for this long. */
const SETTLE_MS = 400;

export class Stage {
  #engine: Engine;
  readonly #element: HTMLElement;
  #style: Style;
  #fullScreen: [isOn: boolean, toggle: (() => void) | undefined] | undefined;
  #shown: Handle | undefined;
  /** What `#shown` was made from, or last extended by. */
  #latest: [Content, Partial<Host>] | undefined;
  /** While a request is streaming: what shows its latest version, and the timers that call that. */
  #stream: { read: (hasSettled: boolean) => void; soon?: number | undefined; settled?: number } | undefined;

  constructor(engine: Engine, element: HTMLElement, style: Style) {
    this.#engine = engine;
    this.#element = element;
    this.#style = style;
  }

  get api(): Engine["api"] {
    return this.#engine.api;
  }

  /** Goes on with another engine. It shows the same content anew, with what was entered. */
  switchTo(engine: Engine): void {
    const entries = this.#shown && this.api.entries(this.#shown);
    this.#keepingFocus(() => {
      const latest = this.#shown && this.#latest;
      this.#shown?.free();
      this.#engine = engine;
      this.#shown = latest && this.#mount(...latest);
      if (this.#shown && entries) this.api.takeEntries(this.#shown, entries);
    });
  }

  get shown(): Handle | undefined {
    return this.#shown;
  }

  /** Returns the report on a request, or nothing if the engine cannot show it. */
  show(content: Content, host: Partial<Host> = {}): Report | undefined {
    const goesOn = this.#stream !== undefined && "request" in content;
    this.#endStream();
    if (goesOn) {
      if (!this.#continue(content, host)) return undefined;
    } else {
      this.clear();
      this.#shown = this.#mount(content, host);
    }
    return this.#shown?.report as Report | undefined;
  }

  /** Shows the asks of a request that have arrived whole. `show` ends that, and keeps what was entered. */
  stream(request: string, dialect: string | undefined, host: Partial<Host> = {}): void {
    const read = (hasSettled: boolean): void => {
      this.#continue({ request, dialect, hasSettled }, { ...host, isStreaming: true });
    };
    if (!this.#stream) {
      this.show({ status: "loading" });
      read(false);
    }
    const stream = Object.assign((this.#stream ??= { read }), { read });
    stream.soon ??= window.setTimeout(() => {
      stream.soon = undefined;
      stream.read(false);
    }, STREAM_PACE_MS);
    clearTimeout(stream.settled);
    stream.settled = window.setTimeout(read, SETTLE_MS, true);
  }

  /** Ends the round without answers. What has arrived of a streaming request stays, with what was entered. */
  close(closure: Closure): void {
    const wasStreaming = this.#stream !== undefined;
    this.#stream?.read(false);
    this.#endStream();
    if (this.#shown && !this.api.close(this.#shown, closure) && wasStreaming) this.show({ status: "cut-off" });
  }

  clear(): void {
    this.#endStream();
    this.#shown?.free();
    this.#shown = undefined;
  }

  #endStream(): void {
    clearTimeout(this.#stream?.soon);
    clearTimeout(this.#stream?.settled);
    this.#stream = undefined;
  }

  #mount(content: Content, host: Partial<Host>): Handle | undefined {
    const { api, isWasm } = this.#engine;
    const handle = api.mount(this.#element, content, { ...BARE_HOST, ...host }, { ...this.#style, isWasm });
    if (handle) this.#latest = [content, host];
    if (handle && this.#fullScreen) api.offerFullScreen(handle, ...this.#fullScreen);
    return handle;
  }

  /**
   * Asks that are only added leave the rest as it is. After any other change, a new panel takes over.
   * Returns whether the engine has taken the content.
   */
  #continue(content: Content, host: Partial<Host>): boolean {
    const [earlier, { api }] = [this.#shown, this.#engine];
    if (earlier && api.extend(earlier, content, { ...BARE_HOST, ...host })) {
      if (this.#latest && "request" in this.#latest[0]) this.#latest = [content, host];
      return true;
    }
    this.#keepingFocus(() => {
      this.#shown = this.#mount(content, host) ?? earlier;
      if (!earlier || !this.#shown || this.#shown === earlier) return;
      api.inherit(this.#shown, earlier);
      earlier.free();
    });
    return this.#shown !== earlier;
  }

  #keepingFocus(rebuild: () => void): void {
    const giveFocusBack = rememberFocus(this.#element);
    rebuild();
    // The engine renders in a microtask, and fills its text fields in the next.
    queueMicrotask(() => {
      queueMicrotask(giveFocusBack);
    });
  }

  /** Changes theme and language. What was entered stays, and so does focus. */
  restyle(style: Style): void {
    this.#style = style;
    if (this.#shown) this.#keepingFocus(() => this.#shown?.restyle(style));
  }

  /** Shows the full-screen button, or without `toggle` hides it. */
  offerFullScreen(isOn: boolean, toggle: (() => void) | undefined): void {
    this.#fullScreen = [isOn, toggle];
    if (this.#shown) this.#engine.api.offerFullScreen(this.#shown, isOn, toggle);
  }
}
