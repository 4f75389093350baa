import type { AskRequest, Options } from "./options.js";
import type { Answer, Problem, Submission } from "./types.js";

export interface Responder {
  /**
   * Makes the panel wait for this promise before it says "Sent". A rejection keeps the answers and
   * shows its reason. Call it while the event is being dispatched.
   */
  respondWith(delivery: PromiseLike<unknown>): void;
}

/** Each event has its data in `detail`, and also on itself. */
export type PanelEvent<Data> = CustomEvent<Data> & Data;

export interface AskPanelEventMap {
  /** The person submitted. */
  "ask-submit": PanelEvent<Submission & Responder>;
  /** The person changed something. `answers` has the asks that are answered, skipped or put off. */
  "ask-change": PanelEvent<{ answers: Answer[] }>;
  /** The request cannot be shown. */
  "ask-error": PanelEvent<{ errors: Problem[]; reply?: unknown }>;
}

/** `<ask-panel>`. Each option is a property, and but for `onSubmit` and `signal` a kebab-case attribute. */
export interface AskPanelElement extends HTMLElement, Omit<Options, "lang"> {
  /** Setting it starts afresh only if its content differs. */
  request?: AskRequest | undefined;
}

declare global {
  interface HTMLElementTagNameMap {
    "ask-panel": AskPanelElement;
  }

  interface GlobalEventHandlersEventMap {
    "ask-submit": AskPanelEventMap["ask-submit"];
    "ask-change": AskPanelEventMap["ask-change"];
    "ask-error": AskPanelEventMap["ask-error"];
  }
}
