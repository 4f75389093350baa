// What a host keeps for this widget between mounts, where it offers to.
// Format 1 is `{v: 1, key, draft}` while the form is open, and `{v: 1, sent: true, untold?}` after.

import type { Host } from "../host.js";
import { fields, type Fields, text } from "../json.js";
import type { Rpc } from "./rpc.js";
import { within } from "../waiting.js";

const FORMAT_VERSION = 1;
const SAVE_SECONDS = 1;

export class ViewState {
  readonly #rpc: Rpc;
  #state: Fields = {};
  #maxBytes = 0;
  #lastSave: Promise<unknown> = Promise.resolve();

  constructor(rpc: Rpc) {
    this.#rpc = rpc;
  }

  open(capability: unknown, saved: unknown): void {
    const { maxBytes, readOnly } = fields(capability);
    if (typeof maxBytes === "number" && readOnly !== true) this.#maxBytes = maxBytes;
    if (fields(saved).v === FORMAT_VERSION) this.#state = fields(saved);
  }

  /** The only sign of an earlier answer where the server has no `elicit_result`. */
  get wasSent(): boolean {
    return this.#state.sent === true;
  }

  readonly drafts: Pick<Host, "loadDraft" | "saveDraft"> = {
    loadDraft: (key) => (this.#state.key === key ? text(this.#state.draft) : undefined),
    saveDraft: (key, draft) => {
      return !this.wasSent && this.#save(draft === undefined ? {} : { key, draft });
    },
  };

  /** The message for the model, until the host has taken it. */
  get untold(): string | undefined {
    return text(this.#state.untold);
  }

  markSent(untold?: string): void {
    // With no room for the message, it must still be known that the answers went.
    if (untold === undefined || !this.#save({ sent: true, untold })) this.#save({ sent: true });
  }

  settled(): Promise<unknown> {
    return within(SAVE_SECONDS, this.#lastSave);
  }

  /** Returns whether the host is asked to keep it. */
  #save(state: Fields): boolean {
    this.#state = { v: FORMAT_VERSION, ...state };
    if (this.#maxBytes === 0) return false;
    // An older draft must not stand in for one that is too large.
    const fits = new TextEncoder().encode(JSON.stringify(this.#state)).length <= this.#maxBytes;
    this.#lastSave = this.#rpc.request("ui/set-view-state", { state: fits ? this.#state : null });
    return fits;
  }
}
