// The round of one tool call, and what to show for it.

import { connectTo } from "../delivery/polling.js";
import { snapshotIn } from "../delivery/refusal.js";
import { ACCEPTED, type Delivery, type Payload, type RoundSnapshot } from "../host.js";
import { asJson, type Fields, text } from "../json.js";
import type { Status } from "../stage.js";
import { within } from "../waiting.js";
import { AppsServer, snapshotOf } from "./apps-server.js";
import { FullEngine } from "./full-engine.js";
import type { Rpc } from "./rpc.js";
import { bodyOf, refusalOf, TOOL_SECONDS } from "./tool-result.js";
import type { ViewState } from "./view-state.js";
import { type Envelope, showProblems, SUBMIT_TOOL, type Widget } from "./widget.js";

/** How long the form waits to learn whether it was answered before. A later reply still counts. */
const STATE_SECONDS = 1;
const REQUEST_SECONDS = 10;

/** The one line that stands for a round which is over, where there is nothing else to show. */
function statusOf({ withdrawn, roundStatus }: RoundSnapshot): Status {
  if (withdrawn === true || roundStatus === "withdrawn") return "cancelled";
  return roundStatus === "expired" || roundStatus === "asker-gone" ? "over" : "answered";
}

const hasAnswers = (snapshot: RoundSnapshot | undefined): boolean => Array.isArray(snapshot?.answers);

const requestIn = (input: Fields): unknown => input.askSet ?? ("questions" in input ? input : undefined);

export class AppsRound {
  hostCapabilities: Fields = {};

  readonly #widget: Widget;
  readonly #rpc: Rpc;
  readonly #viewState: ViewState;
  readonly #submitTool: string;
  readonly #fullEngine: FullEngine;
  #request: unknown;
  #dialect: string | undefined;
  /** The way to the server, once the round's token is known. */
  #route: { token: string | undefined; server: AppsServer } | undefined;
  #ending: RoundSnapshot | undefined;
  #allowWatching: (isAllowed: boolean) => void = () => undefined;
  readonly #mayWatch = new Promise<boolean>((resolve) => (this.#allowWatching = resolve));
  #isStreaming = false;
  #hasForm = false;
  /** The stage shows how the round ended, and nothing that comes late may replace that. */
  #isOver = false;

  constructor(widget: Widget, rpc: Rpc, viewState: ViewState, envelope?: Envelope) {
    this.#widget = widget;
    this.#rpc = rpc;
    this.#viewState = viewState;
    this.#fullEngine = new FullEngine(widget, rpc);
    this.#submitTool = envelope?.submitTool ?? SUBMIT_TOOL;
    this.#request = envelope?.request;
    this.#dialect = envelope?.dialect;
    if (envelope) this.#connect(envelope.token);
  }

  takePartialInput(input: Fields): void {
    if (this.#request !== undefined || this.#route || this.#isOver) return;
    this.#isStreaming = true;
    this.#widget.stage.stream(asJson(requestIn(input)), undefined, { inChat: true });
  }

  takeInput(input: Fields): void {
    // It is whole, and still cannot be sent until the result has brought its token.
    if (this.#isStreaming) this.takePartialInput(input);
    this.#request ??= requestIn(input);
    if (this.#request !== undefined) void this.#fullEngine.awaitedFor(asJson(this.#request), this.#dialect);
    this.#show();
    // A host may be asking the person to allow the call. A result that comes later still counts.
    setTimeout(() => {
      if (!this.#route) this.#complain("the host has passed on no result for these questions");
    }, TOOL_SECONDS * 1000);
  }

  async takeResult(result: Fields): Promise<void> {
    // Hosts repeat themselves, and that must not clear the form.
    if (this.#route || this.#isOver) return;
    const { stage } = this.#widget;
    const [state, refusal] = [bodyOf(result), refusalOf(result)];
    if (refusal || (state.tier ?? "apps") !== "apps") {
      this.#isOver = true;
      if (refusal) showProblems(this.#widget, refusal.errors);
      else stage.show({ status: state.pending === false ? "answered" : "elsewhere" });
      return;
    }
    this.#connect(text(state.token), text(state.reviewTool));
    if (state.reviewTool !== undefined) this.#fullEngine.prefetch();
    this.#request ??= state.askSet;
    const snapshot = snapshotIn(state);
    if (snapshot?.pending === false) this.#ending = snapshot;
    await this.start();
  }

  cancel(): void {
    if (!this.#isOver) this.#showEnding({ pending: false, withdrawn: true });
  }

  /** Shows the round, first asking a server that offers `elicit_result` how it stands. */
  async start(): Promise<void> {
    const asked = this.#askState();
    const isOpen = await within(STATE_SECONDS, asked);
    this.#show();
    // A host that was slow may be asking the person about each call, and is spared any more.
    this.#allowWatching(isOpen === true);
    await within(REQUEST_SECONDS, asked);
    if (this.#request === undefined && !this.#ending && !this.#viewState.wasSent) {
      this.#complain("the host did not pass the questions on");
    }
  }

  #connect(token: string | undefined, reviewTool?: string): void {
    const server = new AppsServer({
      rpc: this.#rpc,
      tool: this.#submitTool,
      reviewTool,
      token,
      capabilities: () => this.hostCapabilities,
      secrets: () => {
        const { stage } = this.#widget;
        return stage.shown ? stage.api.secretIds(stage.shown) : [];
      },
      onLateSnapshot: (snapshot) => {
        this.#widget.stage.shown?.applySnapshot(asJson(snapshot));
      },
    });
    this.#route = { token, server };
  }

  #handOver(server: AppsServer, payload: Payload): Promise<Delivery> {
    const message = server.messageFor(payload);
    this.#isOver = true;
    this.#viewState.markSent(message);
    void this.#tellModel(server, message);
    return Promise.resolve(ACCEPTED);
  }

  async #tellModel(server: AppsServer, message: string): Promise<void> {
    const isTold = await server.tellModel(message);
    if (isTold) this.#viewState.markSent();
    this.#offerResend(server, isTold ? undefined : message);
  }

  /** The person must not think that the model has answers of which it has heard nothing. */
  #offerResend(server: AppsServer, message: string | undefined): void {
    const { stage } = this.#widget;
    const resend = message === undefined ? undefined : () => void this.#tellModel(server, message);
    if (stage.shown) stage.api.offerResend(stage.shown, resend);
  }

  /** Returns whether the server says that the round is open. */
  async #askState(): Promise<boolean> {
    if (this.#route?.token === undefined || this.#ending) return false;
    const result = await this.#route.server.result(this.#request === undefined);
    const [{ request, askSet }, snapshot] = [bodyOf(result), snapshotOf(result)];
    this.#request ??= request ?? askSet;
    if (snapshot?.pending === false) this.#ending = snapshot;
    this.#show();
    return snapshot?.pending === true;
  }

  #show(): void {
    if (!this.#route || this.#isOver) return;
    const { token, server } = this.#route;
    const { stage } = this.#widget;
    if (this.#viewState.wasSent && !hasAnswers(this.#ending)) {
      this.#hasForm = false;
      stage.show({ status: "answered" });
      return;
    }
    if (this.#request !== undefined && !this.#hasForm) {
      const request = asJson(this.#request);
      const engine = this.#fullEngine.awaitedFor(request, this.#dialect);
      if (engine) {
        void engine.then(() => {
          this.#show();
        });
        return;
      }
      this.#hasForm = true;
      stage.show(
        { request, dialect: this.#dialect },
        {
          token,
          draftScope: token,
          inChat: true,
          ...connectTo(server, this.#mayWatch),
          handOver: (payload) => this.#handOver(server, payload),
          ...this.#viewState.drafts,
        },
      );
      this.#offerResend(server, this.#viewState.untold);
    }
    if (this.#ending) this.#showEnding(this.#ending);
  }

  /** Beside the form if it has answers or entries to show, and else in one line. */
  #showEnding(ending: RoundSnapshot): void {
    const { stage } = this.#widget;
    if ((this.#hasForm && hasAnswers(ending)) || stage.shown?.hasEntries()) stage.shown?.applySnapshot(asJson(ending));
    else stage.show({ status: statusOf(ending) });
    // Answers get their summary if the questions come later.
    this.#isOver = this.#hasForm || !hasAnswers(ending);
  }

  #complain(reason: string): void {
    if (!this.#isOver) showProblems(this.#widget, [`${reason}; ask for them as text`]);
  }
}
