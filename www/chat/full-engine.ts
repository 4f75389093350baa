// panel.html shows a review only plainly, and reads few dialects. For those it asks the server for the full engine.

import { fields, reasonOf, text } from "../json.js";
import { needsFullWidget } from "../needs.js";
import { TIMED_OUT, within } from "../waiting.js";
import type { Rpc } from "./rpc.js";
import type { Widget } from "./widget.js";

const URI = "ui://askpanel/panel-full.html";
/** After this, the person gets the plain review. */
const WAIT_SECONDS = 8;

export class FullEngine {
  readonly #widget: Widget;
  readonly #rpc: Rpc;
  #page: Promise<string> | undefined;
  #adopting: Promise<void> | undefined;
  #hasSettled = false;

  constructor(widget: Widget, rpc: Rpc) {
    this.#widget = widget;
    this.#rpc = rpc;
  }

  /** Starts to fetch it, as for a request that is sure to need it. */
  prefetch(): void {
    if (!this.#widget.adoptEngineOf) return;
    // Hosts serve requests that they do not advertise, so it is simply tried.
    this.#page ??= this.#rpc.request("resources/read", { uri: URI }).then(({ result, error }) => {
      const page = Array.isArray(result?.contents) ? text(fields(result.contents[0]).text) : undefined;
      if (page === undefined) throw new Error(reasonOf(error ?? "it has no text"));
      return page;
    });
    this.#page.catch(() => undefined);
  }

  /** Nothing if the request can be shown now. Else it resolves once the full engine runs, or is not to be had. */
  awaitedFor(request: string, dialect: string | undefined): Promise<void> | undefined {
    if (this.#hasSettled || !this.#widget.adoptEngineOf || !needsFullWidget(request, dialect)) return undefined;
    this.prefetch();
    return (this.#adopting ??= this.#adopt()
      .catch((error: unknown) => {
        console.warn(`askpanel: could not read ${URI} (${reasonOf(error)}); serve it for the full review`);
      })
      .then(() => {
        this.#hasSettled = true;
      }));
  }

  async #adopt(): Promise<void> {
    const page = this.#page && (await within(WAIT_SECONDS, this.#page));
    if (page === TIMED_OUT || page === undefined) throw new Error("no answer came");
    await this.#widget.adoptEngineOf?.(page);
  }
}
