// The round of one tool call, and what to show for it.

import type { Delivery, Payload } from "../host.js";
import { asJson, type Fields, text } from "../json.js";
import type { Status } from "../stage.js";
import { deliver } from "./apps-delivery.js";
import type { Rpc } from "./rpc.js";
import { bodyOf, isGone, refusalOf } from "./tool-result.js";
import type { ViewState } from "./view-state.js";
import { TIMED_OUT, TOOL_SECONDS, within } from "./waiting.js";
import { type Envelope, showProblems, SUBMIT_TOOL, type Widget } from "./widget.js";

/** How long the form waits to learn whether it was answered before. A later reply still counts. */
const STATE_SECONDS = 1;
const REQUEST_SECONDS = 10;

export class AppsRound {
  isToolAdvertised = false;

  readonly #widget: Widget;
  readonly #rpc: Rpc;
  readonly #viewState: ViewState;
  readonly #submitTool: string;
  #request: unknown;
  #dialect: string | undefined;
  /** What the server said of the round: `{pending, token, tier, answers}`. */
  #state: Fields | undefined;
  #hasForm = false;
  /** The stage shows how the round ended, and nothing that comes late may replace that. */
  #isOver = false;

  constructor(widget: Widget, rpc: Rpc, viewState: ViewState, envelope?: Envelope) {
    this.#widget = widget;
    this.#rpc = rpc;
    this.#viewState = viewState;
    this.#submitTool = envelope?.submitTool ?? SUBMIT_TOOL;
    this.#request = envelope?.request;
    this.#dialect = envelope?.dialect;
    this.#state = envelope && { token: envelope.token };
  }

  get #isAnswered(): boolean {
    return this.#state?.pending === false || this.#viewState.wasSent;
  }

  takeInput(input: Fields): void {
    this.#request ??= input.askSet ?? ("questions" in input ? input : undefined);
    this.#show();
    // A host may be asking the person to allow the call. A result that comes later still counts.
    setTimeout(() => {
      if (!this.#state) this.#complain("the host has passed on no result for these questions");
    }, TOOL_SECONDS * 1000);
  }

  async takeResult(result: Fields): Promise<void> {
    // Hosts repeat themselves, and that must not clear the form.
    if (this.#state || this.#isOver) return;
    const { stage } = this.#widget;
    const [state, refusal] = [bodyOf(result), refusalOf(result)];
    if (refusal || (state.tier ?? "apps") !== "apps") {
      this.#isOver = true;
      if (refusal) showProblems(this.#widget, refusal.errors);
      else stage.show({ status: state.pending === false ? "answered" : "elsewhere" });
      return;
    }
    this.#state = state;
    this.#request ??= state.askSet;
    await this.start();
  }

  cancel(): void {
    this.#close("cancelled");
  }

  /** Shows the round, first asking a server that offers `elicit_result` how it stands. */
  async start(): Promise<void> {
    const token = text(this.#state?.token);
    const asked = token !== undefined && this.#state?.pending !== false ? this.#askState(token) : Promise.resolve();
    await within(STATE_SECONDS, asked);
    this.#show();
    await within(REQUEST_SECONDS, asked);
    if (this.#request === undefined && !this.#isAnswered) this.#complain("the host did not pass the questions on");
  }

  async #askState(token: string): Promise<void> {
    const input = { token, waitMs: 0, ...(this.#request === undefined && { includeRequest: true }) };
    const { result = {} } = await this.#rpc.request("tools/call", { name: "elicit_result", arguments: input });
    const [state, refusal] = [bodyOf(result), refusalOf(result)];
    this.#request ??= state.request ?? state.askSet;
    if (state.pending === false) this.#state = { ...state, token };
    this.#show();
    if (isGone(refusal) && !this.#isAnswered) this.#close("expired");
  }

  #show(): void {
    const { stage } = this.#widget;
    if (!this.#state || this.#isOver) return;
    if (this.#request !== undefined && !this.#hasForm) {
      this.#hasForm = true;
      const token = text(this.#state.token);
      const deliver = (payload: Payload): Promise<Delivery> => this.#deliver(payload);
      stage.show(
        { request: asJson(this.#request), dialect: this.#dialect },
        { token, draftScope: token, inChat: true, deliver, ...this.#viewState.drafts },
      );
    }
    if (this.#isAnswered && !stage.shown?.recall(asJson(this.#state.answers))) {
      this.#hasForm = false;
      stage.show({ status: "answered" });
    }
  }

  #close(status: Status): void {
    if (!this.#isOver) this.#widget.stage.callOff(status);
    this.#isOver = true;
  }

  #complain(reason: string): void {
    if (!this.#isOver) showProblems(this.#widget, [`${reason}; ask for them as text`]);
  }

  async #deliver(payload: Payload): Promise<Delivery> {
    const route = {
      rpc: this.#rpc,
      tool: this.#submitTool,
      isAdvertised: this.isToolAdvertised,
      secrets: this.#widget.stage.shown?.secretIds() ?? [],
    };
    const attempt = deliver(route, payload).then((delivery) => {
      if (delivery.kind === "accepted") {
        this.#isOver = true;
        this.#viewState.markSent();
      }
      return delivery;
    });
    const delivery = await within(TOOL_SECONDS, attempt);
    if (delivery !== TIMED_OUT) return delivery;
    // The person may yet allow the call, and then the server has these answers.
    void attempt.then(({ kind }) => kind === "accepted" && this.#widget.stage.shown?.recall(asJson(payload.answers)));
    return { kind: "timeout", seconds: TOOL_SECONDS };
  }
}
