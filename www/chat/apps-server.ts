// How an MCP Apps widget reaches the server, and then the model.

import type { Server } from "../delivery/polling.js";
import { snapshotFor, snapshotIn } from "../delivery/refusal.js";
import { ACCEPTED, type Delivery, type Payload, type RoundSnapshot } from "../host.js";
import { asJson, contentOf, type Fields, reasonOf } from "../json.js";
import { TIMED_OUT, within } from "../waiting.js";
import { hasFiles, withoutBytes } from "./attachments.js";
import { METHOD_NOT_FOUND, type Rpc } from "./rpc.js";
import { bodyOf, deliveryOf, refusalOf, TOOL_SECONDS, TOOL_TIMEOUT } from "./tool-result.js";

const MESSAGE_SECONDS = 10;
const STATE_SECONDS = 5;
/** The code with which the MCP SDK gives up on a call. */
const REQUEST_TIMEOUT = -32001;

export interface Route {
  rpc: Rpc;
  tool: string;
  /** For a review: the tool that shows it and takes its answers, which the model cannot call. */
  reviewTool: string | undefined;
  token: string | undefined;
  /** What the host said that it can do. */
  capabilities: () => Fields;
  /** The asks whose answers must stay out of the chat. */
  secrets: () => string[];
  /** Hears of a call that succeeded after it was given up on. */
  onLateSnapshot: (snapshot: RoundSnapshot) => void;
}

/** How a result of `elicit_result` says that the round stands. */
export function snapshotOf(result: Fields): RoundSnapshot | undefined {
  const refusal = refusalOf(result);
  return refusal ? snapshotFor(refusal.status, bodyOf(result)) : snapshotIn(bodyOf(result));
}

export class AppsServer implements Server {
  readonly #route: Route;
  #hasToldModel = false;
  /** The answers that were sent with files, by what a result shows of them. */
  readonly #sentWhole = new Map<string, Payload["answers"]>();

  constructor(route: Route) {
    this.#route = route;
  }

  /** Calls `elicit_result`, which a server may lack. */
  async result(includeRequest = false): Promise<Fields> {
    const input = { token: this.#route.token, waitMs: 0, ...(includeRequest && { includeRequest }) };
    const name = this.#route.reviewTool ?? "elicit_result";
    const { result = {} } = await this.#route.rpc.request("tools/call", { name, arguments: input });
    return result;
  }

  /** No call is held, as a host may run a widget's calls one at a time. */
  async fetchSnapshot(): Promise<RoundSnapshot | undefined> {
    const result = this.#route.token === undefined ? TIMED_OUT : await within(STATE_SECONDS, this.result());
    const snapshot = result === TIMED_OUT ? undefined : snapshotOf(result);
    return (
      snapshot && { ...snapshot, answers: this.#sentWhole.get(contentOf(asJson(snapshot.answers))) ?? snapshot.answers }
    );
  }

  async send(payload: Payload): Promise<Delivery> {
    const { answers } = payload;
    if (hasFiles(answers)) this.#sentWhole.set(contentOf(asJson(withoutBytes(answers))), answers);
    const attempt = this.#attempt(payload);
    const delivery = await within(TOOL_SECONDS, attempt);
    if (delivery !== TIMED_OUT) return delivery;
    // The person may yet allow the call, and then the server has these answers.
    void attempt.then(({ kind }) => {
      if (kind === "accepted") this.#route.onLateSnapshot({ pending: false, answers });
    });
    return TOOL_TIMEOUT;
  }

  /** The model sees no tool call of ours. This text counts as the person's, so none of the request's goes in. */
  messageFor(payload: Payload): string {
    // A review's answers may hold all of a file that the model has not read.
    const isReview = this.#route.reviewTool !== undefined;
    const answers = isReview ? undefined : withoutBytes(this.#withoutSecrets(payload));
    const rest = isReview || hasFiles(payload.answers) ? ` elicit_result has my ${isReview ? "review" : "files"}.` : "";
    const json = JSON.stringify({ token: payload.token, answers });
    return `I answered in the panel.${rest}\n${json}`;
  }

  async tellModel(text: string): Promise<boolean> {
    if (this.#hasToldModel) return true;
    const content = [{ type: "text", text }];
    // With this, the model has the answers at the person's next message, whatever becomes of ours.
    if (this.#route.capabilities().updateModelContext)
      void this.#route.rpc.request("ui/update-model-context", { content });
    const reply = await within(MESSAGE_SECONDS, this.#route.rpc.request("ui/message", { role: "user", content }));
    return (this.#hasToldModel = reply !== TIMED_OUT && !reply.error && reply.result.isError !== true);
  }

  #withoutSecrets({ answers }: Payload): Payload["answers"] {
    const secrets = this.#route.secrets();
    return answers.filter(({ id, value }) => value === null || !secrets.includes(id));
  }

  /** Hosts serve calls that they do not advertise, so each way is simply tried. */
  async #attempt(payload: Payload): Promise<Delivery> {
    const { rpc, reviewTool, tool, capabilities } = this.#route;
    const name = reviewTool ?? tool;
    // From a host that did not say that it calls tools, an error may just be its way to say no.
    const isAdvertised = Boolean(capabilities().serverTools);
    const reply =
      payload.token === undefined ? undefined : await rpc.request("tools/call", { name, arguments: payload });
    if (reply?.result) return deliveryOf(reply.result);
    const failure = reply && reply.error.code !== METHOD_NOT_FOUND ? reasonOf(reply.error) : undefined;
    const fitsInChat =
      !reviewTool && this.#withoutSecrets(payload).length === payload.answers.length && !hasFiles(payload.answers);
    if (fitsInChat && (failure === undefined || !isAdvertised) && (await this.tellModel(this.messageFor(payload))))
      return ACCEPTED;
    if (failure === undefined) return { kind: "undeliverable" };
    // The host does not say whether the call failed on its way to the server, or on the way back.
    const mayYetArrive = reply?.error.code === REQUEST_TIMEOUT;
    return { kind: "unconfirmed", mayYetArrive, cause: "reason", detail: failure };
  }
}
