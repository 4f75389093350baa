// The round of one tool call: what to show for it, and how its answers get to the server and the model.

import { asJson, fields, type Fields, reasonOf, text } from "../json.js";
import { type Delivery, type Payload, wiring } from "../stage.js";
import { METHOD_NOT_FOUND, type Reply, type Rpc } from "./rpc.js";
import { bodyOf, deliveryOf, refusalOf } from "./tool-result.js";
import type { ViewState } from "./view-state.js";
import { TIMED_OUT, TOOL_SECONDS, within } from "./waiting.js";
import { type Envelope, showProblems, SUBMIT_TOOL, type Widget } from "./widget.js";

/** How long the form waits to learn whether it was answered before. A later reply still counts. */
const STATE_SECONDS = 1;
const MESSAGE_SECONDS = 10;
const GONE = [404, 410];

export class AppsRound {
  readonly #widget: Widget;
  readonly #rpc: Rpc;
  readonly #viewState: ViewState;
  readonly #envelope: Envelope | undefined;
  #request: unknown;
  /** What the server said of the round: `{pending, token, tier, answers}`. */
  #state: Fields | undefined;
  #hasForm = false;

  constructor(widget: Widget, rpc: Rpc, viewState: ViewState, envelope?: Envelope) {
    this.#widget = widget;
    this.#rpc = rpc;
    this.#viewState = viewState;
    this.#envelope = envelope;
    this.#request = envelope?.request;
    this.#state = envelope && { token: envelope.token };
  }

  get #isAnswered(): boolean {
    return this.#state?.pending === false || this.#viewState.wasSent;
  }

  takeInput(input: Fields): void {
    this.#request ??= input.askSet;
    this.#show();
  }

  async takeResult(result: Fields): Promise<void> {
    // Hosts repeat themselves, and that must not clear the form.
    if (this.#state) return;
    const refusal = refusalOf(result);
    if (refusal) {
      showProblems(this.#widget, refusal.errors);
      return;
    }
    const state = bodyOf(result);
    if ((state.tier ?? "apps") !== "apps") {
      this.#widget.stage.showStatus(this.#widget.api.Status[state.pending === false ? "Answered" : "Elsewhere"]);
      return;
    }
    this.#state = state;
    this.#request ??= state.askSet;
    await this.start();
  }

  cancel(): void {
    this.#widget.stage.close(this.#widget.api.Status.Cancelled);
  }

  /** Shows the round, first asking a server that offers `elicit_result` how it stands. */
  async start(): Promise<void> {
    const token = text(this.#state?.token);
    const asked = token !== undefined && this.#state?.pending !== false ? this.#askState(token) : Promise.resolve();
    await within(STATE_SECONDS, asked);
    this.#show();
    await within(MESSAGE_SECONDS, asked);
    if (this.#request === undefined && !this.#isAnswered) {
      showProblems(this.#widget, ["the host did not pass the questions on; ask for them as text"]);
    }
  }

  async #askState(token: string): Promise<void> {
    const { api, stage } = this.#widget;
    const wantsRequest = this.#request === undefined ? { includeRequest: true } : {};
    const { result } = await this.#callTool("elicit_result", { token, waitMs: 0, ...wantsRequest });
    const [state, refusal] = [bodyOf(fields(result)), refusalOf(fields(result))];
    this.#request ??= state.request ?? state.askSet;
    if (state.pending === false) this.#state = { ...state, token };
    this.#show();
    if (refusal && GONE.includes(refusal.status)) stage.close(api.Status.Expired);
  }

  #show(): void {
    const { api, stage } = this.#widget;
    if (!this.#state) return;
    if (this.#request !== undefined && !this.#hasForm) {
      this.#hasForm = true;
      const token = text(this.#state.token);
      const ends = { token, draftScope: token, inChat: true, ...this.#viewState.drafts };
      stage.showRequest(asJson(this.#request), wiring({ ...ends, deliver: (payload) => this.#deliver(payload) }));
    }
    if (this.#isAnswered && !stage.recall(asJson(this.#state.answers))) {
      this.#hasForm = false;
      stage.showStatus(api.Status.Answered);
    }
  }

  #callTool(name: string, input: object): Promise<Reply> {
    return this.#rpc.request("tools/call", { name, arguments: input });
  }

  /** Hosts serve calls that they do not advertise, so each way is simply tried. */
  async #deliver(payload: Payload): Promise<Delivery> {
    const tool = this.#envelope?.submitTool ?? SUBMIT_TOOL;
    const reply = payload.token === undefined ? undefined : await within(TOOL_SECONDS, this.#callTool(tool, payload));
    if (reply === TIMED_OUT) return { kind: "timeout", seconds: TOOL_SECONDS };
    if (reply?.error && reply.error.code !== METHOD_NOT_FOUND) return { kind: "failed", text: reasonOf(reply.error) };
    const delivery = reply?.result && deliveryOf(reply.result);
    if (delivery && delivery.kind !== "accepted") return delivery;

    const told = this.#tellModel(payload);
    if (!delivery && !(await told)) return { kind: "no-way-back" };
    this.#viewState.markSent();
    return { kind: "accepted" };
  }

  /** The model sees no tool call of ours. This text counts as the person's, so none of the request's goes in. */
  async #tellModel(payload: Payload): Promise<boolean> {
    const content = [{ type: "text", text: `I answered in the panel.\n${JSON.stringify(payload)}` }];
    const reply = await within(MESSAGE_SECONDS, this.#rpc.request("ui/message", { role: "user", content }));
    return reply !== TIMED_OUT && !reply.error && reply.result.isError !== true;
  }
}
