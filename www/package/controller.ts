// Keeps one element's panel in step with its properties.

import { type Endpoint, HttpServer } from "../delivery/http.js";
import { connectTo } from "../delivery/polling.js";
import { ACCEPTED, type Delivery, type Host, type Payload } from "../host.js";
import { asJson, contentOf, fields, reasonOf, text, tryParse } from "../json.js";
import { preloadLexers } from "../lexers/lexers.js";
import { type Needs, needsOf } from "../needs.js";
import { Stage } from "../stage.js";
import { loadStyle, type Style } from "../style.js";
import { warmUp } from "../warm-up.js";
import type { AskPanelElement, AskPanelEventMap } from "./element-types.js";
import { hooksOf } from "./hooks.js";
import { keepKeysIn } from "./keys.js";
import { canChat, isFull, type Loaded, loadEngine } from "./load.js";
import { isSame, type Round } from "./round.js";
import type { Answer, Closure, Report, Submission } from "./types.js";

/**
 * `all` keeps the page's inherited styles out, and lets its custom properties in. The panel's columns follow its
 * width, so its content gives it none. The grid makes the one that it is given here a wish, and not a demand.
 */
const HOST_STYLES = `:host{all:initial;display:block;visibility:inherit}:host([hidden]){display:none}
:host>div{display:grid;grid-template-columns:minmax(200px,1fr)}
.askpanel{contain-intrinsic-inline-size:560px}.askpanel[data-quick]{contain-intrinsic-inline-size:400px}`;

const sheets = new WeakMap<Document, Map<Loaded, CSSStyleSheet>>();

/** One sheet for all of an engine's panels in a document. Unlike a `<style>`, it needs no `unsafe-inline`. */
function sheetFor(owner: Document, engine: Loaded): CSSStyleSheet {
  const own = sheets.get(owner) ?? new Map<Loaded, CSSStyleSheet>();
  let sheet = own.get(engine);
  if (!sheet) {
    sheets.set(owner, own.set(engine, (sheet = new (owner.defaultView ?? window).CSSStyleSheet())));
    sheet.replaceSync(HOST_STYLES + engine.api.stylesheet());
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

/** As JSON. A whole submission will do for its answers. */
function answersOf({ answers }: AskPanelElement): string | undefined {
  const given: unknown = typeof answers === "string" ? tryParse(answers) : answers;
  return given === undefined ? undefined : asJson(fields(given).answers ?? given);
}

/** Whether its request may be only the start of one. */
const isPartial = ({ streaming, closed }: AskPanelElement): boolean => Boolean(streaming) || closed === "cut-off";

/** The errors with which `fetch` says that no reply came. */
function isLostOnTheWay(error: unknown): boolean {
  return error instanceof Error && ["TypeError", "NetworkError", "TimeoutError", "AbortError"].includes(error.name);
}

type Handlers = Pick<AskPanelElement, "onSubmit" | "submitUrl" | "headers">;

const answered = (answers: string): string => `{"pending":false,"answers":${answers}}`;

export class Controller {
  readonly #element: AskPanelElement;
  readonly #shadow: ShadowRoot;
  readonly #mount = document.createElement("div");
  #shown: { engine: Loaded; stage: Stage } | undefined;
  /** The round that shows, and the one that was last asked for. They differ while an engine loads. */
  #round: Round | undefined;
  #wanted: Round | undefined;
  /** The content of the answers that this round has handed to the page. */
  #handed: string | undefined;
  /** Once the person has changed something, a new `answers` is an echo of that, or comes too late. */
  #isTouched = false;
  #prefilled: string | undefined;
  /** Why the round that shows was closed. */
  #closure: Closure | undefined;
  /** The element's, when the round that shows was last its own. */
  #handlers: Handlers | undefined;
  /** Rounds that another has replaced while they were open, with the handlers that their `cancel` goes to. */
  readonly #replaced = new WeakMap<Round, Handlers>();
  #signal: AbortSignal | undefined;
  #dismissing: (() => void) | undefined;
  #updates = 0;

  constructor(element: AskPanelElement) {
    this.#element = element;
    this.#shadow = element.attachShadow({ mode: "open" });
    this.#shadow.append(this.#mount);
    keepKeysIn(this.#mount);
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
    const { request, dialect, draftKey, mode, theme, strings, signal, closed } = element;
    const isWanted = element.isConnected && (request !== undefined || isPartial(element)) && !signal?.aborted;
    this.#signal?.removeEventListener("abort", this.update);
    this.#signal = isWanted ? signal : undefined;
    this.#signal?.addEventListener("abort", this.update);
    if (!isWanted) {
      if (!this.#round) hooksOf(element).onGone?.();
      this.#shown?.stage.shown?.dismiss();
      this.#free();
      return;
    }

    // Nothing leads out of a closed round, so the question opens again as a new one.
    if (this.#closure && !closed) this.#free();
    const json = asJson(request);
    const name = dialect === undefined ? undefined : asJson(dialect);
    const answers = answersOf(element);
    const round = this.#roundFor(json, answers);
    const current = this.#round;
    const isForChat = (element.streaming ?? element.readonly ?? answers ?? closed) !== undefined;
    // The base engine knows nothing of earlier answers, and cannot fold.
    const isOnBase = this.#shown !== undefined && !canChat(this.#shown.engine);
    const needsLarger = isOnBase && isForChat && (!this.#isTouched || (round.summary ?? closed) !== undefined);
    const isSameRound = current?.isStreaming === false && isSame(current, round);
    // A form that is made read-only must not take the person's entries with it.
    const isCutShort =
      isSameRound &&
      current.summary === undefined &&
      round.summary !== undefined &&
      this.#handed === undefined &&
      this.#isTouched &&
      this.#shown?.stage.shown?.hasEntries() === true;
    const isKept = isCutShort || (isSameRound && this.#canKeepPanel(current, round) && !needsLarger);
    const wantsMore = isForChat || Boolean(draftKey) || (mode ?? "all") !== "all";
    const needs = (): Needs => needsOf(json, { dialect: name, isStreaming: round.isStreaming, wantsMore });
    // A stream that is no questionnaire after all changes engine before anything is entered.
    const isOutgrown = (): boolean =>
      this.#shown !== undefined && !isFull(this.#shown.engine) && !this.#isTouched && needs().engine === "full";
    const goesOn = current?.isStreaming === true && round.summary === undefined && !isOutgrown();
    this.#wanted = round;
    if (current?.isStreaming === false && !isSameRound && this.#handlers) this.#dismiss(current, this.#handlers);
    // The old form must not be submitted to the new round's handlers.
    if (!isKept && !goesOn) this.#free();
    this.#handlers = { onSubmit: element.onSubmit, submitUrl: element.submitUrl, headers: element.headers };
    const loading = this.#shown?.engine ?? this.#load(needs());
    const language = { strings, lang: inheritedLang(element), isOwnLang: element.lang !== "" };
    const [first, style] = await Promise.all([loading, loadStyle({ theme: text(theme), ...language })]);

    /** Returns whether that was all. A smaller engine may leave the request to the full one. */
    const showOn = (engine: Loaded): boolean => {
      if (!isLatest()) return true;
      const stage = this.#stageOn(engine, style);
      stage.restyle(style);
      if (isKept && engine === first) {
        current.summary = round.summary;
        if (isCutShort) stage.shown?.applySnapshot(answered(answers ?? "[]"));
      } else if (round.isStreaming) {
        if (json !== current?.json || !goesOn) stage.stream(json, name, this.#hostOfPanel());
        this.#round = round;
        this.#close(stage, closed);
        return true;
      } else {
        const report = stage.show({ request: json, dialect: name }, this.#host(round));
        if (!report) return false;
        this.#round = round;
        this.#report(report, () => (name === undefined ? undefined : engine.api.refusal(json, name)));
        this.#isTouched ||= !report.ok;
      }
      if (isForChat && canChat(engine)) this.#showAnswers(engine, stage, answers, round.summary !== undefined);
      if (canChat(engine)) this.#close(stage, closed);
      return stage.shown !== undefined;
    };
    if (!showOn(first)) showOn(await loadEngine());
  }

  #close(stage: Stage, closure: Closure | undefined): void {
    if (closure) stage.close(closure);
    this.#closure = closure;
  }

  /** Only a reply that this very call causes goes to the old handlers. */
  #dismiss(round: Round, handlers: Handlers): void {
    this.#dismissing = () => this.#replaced.set(round, handlers);
    this.#shown?.stage.shown?.dismiss();
    this.#dismissing = undefined;
  }

  #roundFor(json: string, answers: string | undefined): Round {
    const { dialect, mode, token, draftKey, readonly } = this.#element;
    const summary = readonly ? contentOf(answers ?? "[]") : undefined;
    const round = { json, others: JSON.stringify([dialect, mode, token, draftKey]), isStreaming: false, summary };
    // A page may say so of every message while any is arriving.
    const isWhole = this.#round?.isStreaming === false && isSame(this.#round, round);
    return { ...round, isStreaming: isPartial(this.#element) && !readonly && !isWhole };
  }

  /** A page that makes the panel read-only with its own answers must not take focus or a failure away. */
  #canKeepPanel(current: Round, { summary }: Round): boolean {
    return current.summary === summary || (current.summary === undefined && summary === this.#handed);
  }

  #report({ ok, errors, warnings }: Report, refusal: () => unknown): void {
    for (const { path, message } of warnings) console.warn(`askpanel: ${path}${path && ": "}${message}`);
    const reply = ok ? undefined : refusal();
    if (!ok) this.#dispatch("ask-error", reply === undefined ? { errors } : { errors, reply });
  }

  #showAnswers({ api }: Loaded, stage: Stage, answers = "[]", isReadonly: boolean): void {
    const isNews = answers !== this.#prefilled && !this.#isTouched;
    this.#prefilled = answers;
    const isForeign = isNews && !(stage.shown && api.matchesAnswers(stage.shown, answers));
    if (isForeign) this.#reportForeignAnswers(stage, isReadonly);
    if (!stage.shown) return;
    if (isReadonly) api.fold(stage.shown);
    if (!isNews) return;
    if (isReadonly) stage.shown.applySnapshot(answered(answers));
    else api.prefill(stage.shown, answers);
  }

  #reportForeignAnswers(stage: Stage, isReadonly: boolean): void {
    const message = "these answers are not to this request; pass the `answers` of its submission";
    if (isReadonly) {
      // A smaller engine shows no problems, and leaves all of this to the full one.
      if (!stage.show({ problems: [`answers: ${message}`] })) return;
      this.#dispatch("ask-error", { errors: [{ path: "", message }] });
    } else {
      console.warn(`askpanel: some of ${message}`);
    }
  }

  #load(needs: Needs): Promise<Loaded> {
    const loading = loadEngine(needs.engine);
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
    this.#shown = this.#round = this.#handed = this.#prefilled = this.#closure = undefined;
    this.#isTouched = false;
  }

  readonly #onTrap = (cause: Error): void => {
    this.#shown?.engine.showTrap(this.#mount, cause);
    this.#dispatch("ask-error", { errors: [{ path: "", message: `the engine has stopped: ${cause.message}` }] });
  };

  /** All that a panel needs while its request is streaming. */
  #hostOfPanel(): Partial<Host> {
    const onChange = (answers: Answer[]): void => {
      this.#isTouched = true;
      this.#dispatch("ask-change", { answers });
    };
    return { ownsPage: false, mode: text(this.#element.mode), onChange };
  }

  #host(round: Round): Partial<Host> {
    const element = this.#element;
    const { draftKey } = element;
    const token = element.token === undefined ? undefined : asJson(element.token);
    const endpoint = (): Endpoint | undefined => {
      this.#dismissing?.();
      const { submitUrl, headers } = this.#replaced.get(round) ?? element;
      const given = headers instanceof Headers ? [...headers] : Object.entries(fields(headers));
      const texts = given.filter((header): header is [string, string] => typeof header[1] === "string");
      return submitUrl ? { url: String(submitUrl), headers: texts, withCookies: true } : undefined;
    };
    // The server hears first, so that the page never acts on answers that were then refused.
    const line = {
      ...connectTo(new HttpServer(endpoint, token)),
      handOver: (payload: Payload) => this.#handOver(payload, round),
    };
    const { onAnsweredElsewhere, onLeave } = hooksOf(element);
    return {
      ...this.#hostOfPanel(),
      ...(round.summary === undefined && line),
      onGone: () => {
        line.onGone();
        if (!element.isConnected) hooksOf(element).onGone?.();
      },
      token,
      draftScope: draftKey && round.summary === undefined ? JSON.stringify([draftKey, element.token]) : undefined,
      ...(onLeave && { canLeave: true, onLeave }),
      onAnsweredElsewhere: (payload) => onAnsweredElsewhere?.({ reply: payload.answers, ...payload }),
    };
  }

  async #handOver(payload: Payload, round: Round): Promise<Delivery> {
    // While a post was under way, the page may have moved on. Its handlers now expect other answers.
    const [replaced, element] = [this.#replaced.get(round), this.#element];
    if (!replaced && (!isSame(this.#wanted ?? round, round) || element.signal?.aborted)) return ACCEPTED;
    if (!replaced) [this.#handed, this.#isTouched] = [contentOf(asJson(payload.answers)), true];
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
      await (replaced ?? element).onSubmit?.(submission);
      // A page that has a handler for each round may listen for the new round's reply alone.
      if (replaced && replaced.onSubmit !== element.onSubmit) return ACCEPTED;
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
