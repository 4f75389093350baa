// Keeps one element's panel in step with its properties.

import type { Stage } from "#glue";

import { asJson, fields, reasonOf, text, tryParse } from "../json.js";
import { preloadLexers } from "../lexers/lexers.js";
import { type Delivery, type Payload, prepareStyle, wiring } from "../stage.js";
import type { AskPanelElement, AskPanelEventMap } from "./element-types.js";
import { loadEngine } from "./load.js";
import { warmFonts } from "./warm-fonts.js";
import type { Report, Submission } from "./types.js";

/** `all` keeps the page's inherited styles out, and lets its custom properties in. */
const HOST_STYLES = ":host{all:initial;display:block;visibility:inherit}:host([hidden]){display:none}";

const sheets = new WeakMap<Document, CSSStyleSheet>();

/** One sheet for all panels of a document. Unlike a `<style>`, it needs no `unsafe-inline`. */
function sheetFor(owner: Document, styles: string): CSSStyleSheet {
  let sheet = sheets.get(owner);
  if (!sheet) {
    sheets.set(owner, (sheet = new (owner.defaultView ?? window).CSSStyleSheet()));
    sheet.replaceSync(HOST_STYLES + styles);
  }
  return sheet;
}

/** The same for the same content, whatever its spacing or its order of keys. */
function contentOf(json: string): string {
  const sorted = (_: string, value: unknown): unknown =>
    value === fields(value) && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(fields(value)).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  try {
    return JSON.stringify(tryParse(json) ?? json, sorted);
  } catch {
    // Nested too deeply; the engine will say so.
    return json;
  }
}

/** What makes one round another than the last: its request, and its dialect, mode, token and draft key. */
interface Round {
  json: string;
  others: string;
}

function isSame(one: Round, other: Round): boolean {
  return one.others === other.others && (one.json === other.json || contentOf(one.json) === contentOf(other.json));
}

/** The `lang` in force at an element, through any shadow roots. */
function inheritedLang(element: Element): string | undefined {
  const root = element.getRootNode();
  return (
    element.closest("[lang]:not([lang=''])")?.getAttribute("lang") ??
    (root instanceof ShadowRoot ? inheritedLang(root.host) : undefined)
  );
}

export class Controller {
  readonly #element: AskPanelElement;
  readonly #shadow: ShadowRoot;
  readonly #mount = document.createElement("div");
  #stage: Stage | undefined;
  #round: Round | undefined;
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
        if (!this.#stage) this.#mount.textContent = message;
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
      this.#stage?.dismiss();
      this.#stage?.free();
      this.#stage = this.#round = undefined;
      return;
    }

    const loading = loadEngine();
    const style = { theme: text(theme), strings, lang: inheritedLang(element), isOwnLang: element.lang !== "" };
    const json = asJson(request);
    preloadLexers(json);
    warmFonts(this.#shadow);
    const [{ api, isWasm, styles }, applyStyle] = await Promise.all([loading, prepareStyle(style)]);
    if (!isLatest()) return;
    // Moving to another document empties this.
    if (this.#shadow.adoptedStyleSheets.length === 0)
      this.#shadow.adoptedStyleSheets = [sheetFor(element.ownerDocument, styles)];
    if (!this.#stage) this.#mount.replaceChildren();
    applyStyle((this.#stage ??= new api.Stage(this.#mount, isWasm)), this.#mount);

    const round = { json, others: JSON.stringify([dialect, mode, token, draftKey]) };
    if (this.#round && isSame(this.#round, round)) return;
    this.#round = round;
    const ends = wiring({
      ownsPage: false,
      mode: text(mode),
      token: token === undefined ? undefined : asJson(token),
      draftScope: draftKey ? JSON.stringify([draftKey, token]) : undefined,
      endpoint: () => {
        const { submitUrl, headers } = element;
        const headersJson = asJson(headers instanceof Headers ? Object.fromEntries(headers) : headers);
        return submitUrl ? { url: String(submitUrl), headersJson, withCookies: true } : undefined;
      },
      deliver: (payload) => this.#deliver(payload, round),
      onChange: (answers) => {
        this.#dispatch("ask-change", { answers });
      },
    });
    const name = dialect === undefined ? undefined : asJson(dialect);
    const { ok, errors, warnings } = this.#stage.showRequest(json, name, ends) as Report;
    for (const { path, message } of warnings) console.warn(`askpanel: ${path}${path && ": "}${message}`);
    const reply: unknown = ok || name === undefined ? undefined : api.refusal(json, name);
    if (!ok) this.#dispatch("ask-error", reply === undefined ? { errors } : { errors, reply });
  }

  async #deliver(payload: Payload, round: Round): Promise<Delivery> {
    // While a post was under way, the page may have moved on. Its handlers now expect other answers.
    if (!isSame(this.#round ?? round, round) || this.#element.signal?.aborted) return { kind: "accepted" };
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
      return { kind: "accepted" };
    } catch (error) {
      return { kind: "failed", text: reasonOf(error) };
    }
  }

  #dispatch(name: keyof AskPanelEventMap, detail: object): void {
    const event = new CustomEvent(name, { detail, bubbles: true, composed: true });
    this.#element.dispatchEvent(Object.defineProperties(event, Object.getOwnPropertyDescriptors(detail)));
  }
}
