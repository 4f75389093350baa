// Keeps one element's panel in step with its properties.

import { Courier } from "../delivery/courier.js";
import { type Endpoint, HttpServer } from "../delivery/http.js";
import { ACCEPTED, type Delivery, type Host, type Payload } from "../host.js";
import { asJson, fields, reasonOf, text } from "../json.js";
import { preloadLexers } from "../lexers/lexers.js";
import { Stage } from "../stage.js";
import { loadStyle, type Style } from "../style.js";
import type { AskPanelElement, AskPanelEventMap } from "./element-types.js";
import { hooksOf } from "./hooks.js";
import { type Loaded, loadBaseEngine, loadEngine } from "./load.js";
import { type Needs, needsOf } from "./needs.js";
import { isSame, type Round } from "./round.js";
import type { Submission } from "./types.js";
import { warmUp } from "./warm-up.js";

/** `all` keeps the page's inherited styles out, and lets its custom properties in. */
const HOST_STYLES = ":host{all:initial;display:block;visibility:inherit}:host([hidden]){display:none}";

const sheets = new WeakMap<Document, Map<Loaded, CSSStyleSheet>>();

/** One sheet for all of an engine's panels in a document. Unlike a `<style>`, it needs no `unsafe-inline`. */
function sheetFor(owner: Document, engine: Loaded): CSSStyleSheet {
  const own = sheets.get(owner) ?? new Map<Loaded, CSSStyleSheet>();
  let sheet = own.get(engine);
  if (!sheet) {
    sheets.set(owner, own.set(engine, (sheet = new (owner.defaultView ?? window).CSSStyleSheet())));
    sheet.replaceSync(HOST_STYLES + engine.styles);
  }
  return sheet;
}

/** The `lang` in force at an element, through any shadow roots. */
function inheritedLang(element: Element): string | undefined {
  const root = element.getRootNode();
  return (
    element.closest("[lang]:not([lang=''])")?.getAttribute("lang") ??
    (root instanceof ShadowRoot ? inheritedLang(root.host) : undefined)
  );
}

/** The errors with which `fetch` says that no reply came. */
function isLostOnTheWay(error: unknown): boolean {
  return error instanceof Error && ["TypeError", "NetworkError", "TimeoutError", "AbortError"].includes(error.name);
}

export class Controller {
  readonly #element: AskPanelElement;
  readonly #shadow: ShadowRoot;
  readonly #mount = document.createElement("div");
  #shown: { engine: Loaded; stage: Stage } | undefined;
  /** The round that shows, and the one that was last asked for. They differ while an engine loads. */
  #round: Round | undefined;
  #wanted: Round | undefined;
  #signal: AbortSignal | undefined;
  #updates = 0;

  constructor(element: AskPanelElement) {
    this.#element = element;
    this.#shadow = element.attachShadow({ mode: "open" });
    this.#shadow.append(this.#mount);
  }

  /** Acts after the current task's changes are all made, so that moving the element loses nothing. */
  readonly update = (): void => {
    const update = ++this.#updates;
    const isLatest = (): boolean => update === this.#updates;
    Promise.resolve()
      .then(() => (isLatest() ? this.#apply(isLatest) : undefined))
      .catch((error: unknown) => {
        const message = `askpanel could not start: ${reasonOf(error)}`;
        // A trap has been shown and reported already.
        if (this.#shown?.engine.trap.cause) return;
        if (!this.#round) this.#mount.textContent = message;
        this.#dispatch("ask-error", { errors: [{ path: "", message }] });
      });
  };

  async #apply(isLatest: () => boolean): Promise<void> {
    const element = this.#element;
    const { request, dialect, token, draftKey, mode, theme, strings, signal } = element;
    const isWanted = element.isConnected && request !== undefined && !signal?.aborted;
    this.#signal?.removeEventListener("abort", this.update);
    this.#signal = isWanted ? signal : undefined;
    this.#signal?.addEventListener("abort", this.update);
    if (!isWanted) {
      this.#shown?.stage.shown?.dismiss();
      this.#free();
      return;
    }

    const json = asJson(request);
    const name = dialect === undefined ? undefined : asJson(dialect);
    const round = { json, others: JSON.stringify([dialect, mode, token, draftKey]) };
    const isNew = !this.#round || !isSame(this.#round, round);
    this.#wanted = round;
    // The old form must not be submitted to the new round's handlers.
    if (isNew) this.#free();
    const loading = this.#shown?.engine ?? this.#load(needsOf(json, name, mode, draftKey));
    const language = { strings, lang: inheritedLang(element), isOwnLang: element.lang !== "" };
    const [first, style] = await Promise.all([loading, loadStyle({ theme: text(theme), ...language })]);

    /** Returns whether that was all. The base engine may leave the request to the full one. */
    const showOn = (engine: Loaded): boolean => {
      if (!isLatest()) return true;
      const stage = this.#stageOn(engine, style);
      stage.restyle(style);
      if (!isNew) return true;
      const report = stage.show({ request: json, dialect: name }, this.#host(round));
      if (!report) return false;
      this.#round = round;
      const { ok, errors, warnings } = report;
      for (const { path, message } of warnings) console.warn(`askpanel: ${path}${path && ": "}${message}`);
      const reply: unknown = ok || name === undefined ? undefined : engine.api.refusal(json, name);
      if (!ok) this.#dispatch("ask-error", reply === undefined ? { errors } : { errors, reply });
      return true;
    };
    if (!showOn(first)) showOn(await loadEngine());
  }

  #load(needs: Needs): Promise<Loaded> {
    const loading = needs.isPlain ? loadBaseEngine() : loadEngine();
    preloadLexers(needs);
    warmUp(this.#shadow, needs);
    return loading;
  }

  #stageOn(engine: Loaded, style: Style): Stage {
    const sheet = sheetFor(this.#element.ownerDocument, engine);
    if (this.#shadow.adoptedStyleSheets[0] !== sheet) this.#shadow.adoptedStyleSheets = [sheet];
    if (this.#shown?.engine !== engine) {
      this.#free();
      this.#mount.replaceChildren();
      engine.trap.listeners.add(this.#onTrap);
      this.#shown = { engine, stage: new Stage(engine, this.#mount, style) };
    }
    return this.#shown.stage;
  }

  #free(): void {
    this.#shown?.engine.trap.listeners.delete(this.#onTrap);
    this.#shown?.stage.clear();
    this.#shown = this.#round = undefined;
  }

  readonly #onTrap = (cause: Error): void => {
    this.#shown?.engine.showTrap(this.#mount, cause);
    this.#dispatch("ask-error", { errors: [{ path: "", message: `the engine has stopped: ${cause.message}` }] });
  };

  #host(round: Round): Partial<Host> {
    const element = this.#element;
    const { draftKey, mode } = element;
    const token = element.token === undefined ? undefined : asJson(element.token);
    const endpoint = (): Endpoint | undefined => {
      const { submitUrl, headers } = element;
      const given = headers instanceof Headers ? [...headers] : Object.entries(fields(headers));
      const texts = given.filter((header): header is [string, string] => typeof header[1] === "string");
      return submitUrl ? { url: String(submitUrl), headers: texts, withCookies: true } : undefined;
    };
    // The server hears first, so that the page never acts on answers that were then refused.
    const courier = new Courier(new HttpServer(endpoint, token), (payload) => this.#handOver(payload, round));
    const { onRecall, onLeave } = hooksOf(element);
    return {
      ...courier.host(),
      ownsPage: false,
      mode: text(mode),
      token,
      draftScope: draftKey ? JSON.stringify([draftKey, element.token]) : undefined,
      ...(onLeave && { canLeave: true, onLeave }),
      onRecall: (payload) => onRecall?.({ reply: payload.answers, ...payload }),
      onChange: (answers) => {
        if (this.#round === round) this.#dispatch("ask-change", { answers });
      },
    };
  }

  async #handOver(payload: Payload, round: Round): Promise<Delivery> {
    // While a post was under way, the page may have moved on. Its handlers now expect other answers.
    if (!isSame(this.#wanted ?? round, round) || this.#element.signal?.aborted) return ACCEPTED;
    const submission: Submission = { reply: payload.answers, ...payload };
    const responses: PromiseLike<unknown>[] = [];
    let isDispatching = true;
    const respondWith = (response: PromiseLike<unknown>): void => {
      if (!isDispatching) throw new DOMException("call respondWith before the listener returns", "InvalidStateError");
      responses.push(response);
    };
    // What a listener throws is not thrown on, only reported to the window.
    const thrown: unknown[] = [];
    const noteError = ({ error, message }: ErrorEvent): number => thrown.push(error ?? message);
    try {
      await this.#element.onSubmit?.(submission);
      window.addEventListener("error", noteError);
      // Not enumerable, so that `detail` is a plain Submission to JSON and to structured cloning.
      this.#dispatch("ask-submit", Object.defineProperty({ ...submission }, "respondWith", { value: respondWith }));
      window.removeEventListener("error", noteError);
      isDispatching = false;
      if (thrown.length > 0) throw thrown[0];
      await Promise.all(responses);
      return ACCEPTED;
    } catch (error) {
      // After a post, the server has the answers whatever the page makes of them.
      const kind = this.#element.submitUrl || isLostOnTheWay(error) ? "unconfirmed" : "failed";
      return { kind, cause: "reason", detail: reasonOf(error) };
    }
  }

  #dispatch(name: keyof AskPanelEventMap, detail: object): void {
    const event = new CustomEvent(name, { detail, bubbles: true, composed: true });
    this.#element.dispatchEvent(Object.defineProperties(event, Object.getOwnPropertyDescriptors(detail)));
  }
}
