// A server that takes `{token, answers}` at a submit URL.

import { ACCEPTED, type Delivery, type Payload, type RoundSnapshot } from "../host.js";
import { fields, type Fields, tryParse } from "../json.js";
import type { Server } from "./polling.js";
import { deliveryFor, reasonsIn, snapshotFor, snapshotIn, timeoutAfter } from "./refusal.js";

export const TIMEOUT_SECONDS = 20;

export interface Endpoint {
  /** Absolute, or relative to the page. */
  url: string;
  headers?: HeadersInit | undefined;
  /** Whether a request to the page's own origin has its cookies. */
  withCookies: boolean;
  /** Whether a request is to outlive its page. */
  keepalive?: boolean;
}

interface Reply {
  response: Response;
  text: string;
  body: Fields;
}

type NoReply = "network" | "timeout";

export async function call(
  endpoint: Endpoint,
  seconds: number,
  body?: string,
  gone?: AbortSignal,
): Promise<Reply | NoReply> {
  const deadline = new AbortController();
  const timer = setTimeout(() => {
    deadline.abort();
  }, seconds * 1000);
  try {
    const headers = new Headers(endpoint.headers);
    if (body && !headers.has("content-type")) headers.set("content-type", "application/json");
    const response = await fetch(endpoint.url, {
      ...(body && { method: "POST", body }),
      headers,
      keepalive: endpoint.keepalive ?? false,
      credentials: endpoint.withCookies ? "same-origin" : "omit",
      signal: gone ? AbortSignal.any([deadline.signal, gone]) : deadline.signal,
    });
    const text = (await response.text()).trim();
    return { response, text, body: fields(tryParse(text)) };
  } catch {
    return deadline.signal.aborted ? "timeout" : "network";
  } finally {
    clearTimeout(timer);
  }
}

function deliveryOf({ response, text, body }: Reply): Delivery {
  if (!response.ok) return deliveryFor(response.status, reasonsIn(body));
  // A login page or a catch-all route answers 200 too.
  if (text.startsWith("<")) return { kind: "unconfirmed", cause: "web-page" };
  if (text.startsWith("{") && tryParse(text) === undefined) return { kind: "unconfirmed", cause: "network" };
  const isRefusal = body.ok === false || (body.ok !== true && Boolean(body.error));
  // Only the spec's own `errors` find fault with the answers.
  return isRefusal ? deliveryFor(Array.isArray(body.errors) ? 422 : response.status, reasonsIn(body)) : ACCEPTED;
}

/**
 * A 307 or 308 passes the answers on, and any other redirect drops them and becomes a GET. `fetch` does not tell
 * which it followed. So the same address is fetched: if a GET is not answered alike, the reply was to the post.
 */
async function wasToPost({ response, body }: Reply, endpoint: Endpoint): Promise<boolean> {
  // The page's headers were meant for its own submit URL.
  const probe = await call({ url: response.url, withCookies: endpoint.withCookies }, TIMEOUT_SECONDS);
  if (typeof probe === "string") return body.ok === true && Array.isArray(body.answers);
  return (body.ok === true && probe.body.ok !== true) || [404, 405].includes(probe.response.status);
}

export class HttpServer implements Server {
  readonly #endpoint: () => Endpoint | undefined;
  readonly #token: string | undefined;
  /** Until a round was seen open, a 404 may mean that the server has no such route. */
  #hasResultRoute = false;
  /** The last that was heard of, from a server that counts the changes to a round. */
  protected revision: number | undefined;
  /** Whether the last question found nothing to connect to. */
  protected isUnreachable = false;

  /** Without an endpoint, every delivery is taken as done. */
  constructor(endpoint: () => Endpoint | undefined, token: string | undefined) {
    this.#endpoint = endpoint;
    this.#token = token;
  }

  async send(payload: Payload): Promise<Delivery> {
    const endpoint = this.#endpoint();
    if (!endpoint) return ACCEPTED;
    const reply = await call(endpoint, TIMEOUT_SECONDS, payload.json ?? JSON.stringify(payload));
    if (reply === "timeout") return timeoutAfter(TIMEOUT_SECONDS);
    if (reply === "network") return { kind: "unconfirmed", cause: "network" };
    const delivery = deliveryOf(reply);
    if (!reply.response.redirected || delivery.kind === "refused") return delivery;
    const isAcknowledged = delivery.kind === "accepted" && (await wasToPost(reply, endpoint));
    // A refusal with the spec's `{ok: false}` is the server's own word, wherever it came from.
    return isAcknowledged || reply.body.ok === false ? delivery : { kind: "unconfirmed", cause: "redirect" };
  }

  /** Only a submit URL like askpanel's own has a known route beside it for this. */
  async fetchSnapshot(holdSeconds: number, gone: AbortSignal): Promise<RoundSnapshot | undefined> {
    const endpoint = this.#endpoint();
    const base = endpoint && /^((?:[^?#]*\/)?elicit\/)submit$/.exec(endpoint.url)?.[1];
    if (!endpoint || !base || !this.#token) return undefined;
    const url = `${base}result/${encodeURIComponent(this.#token)}?watchMs=${String(holdSeconds * 1000)}${this.query()}`;
    const reply = await call({ ...endpoint, url }, holdSeconds + 5, undefined, gone);
    this.isUnreachable = reply === "network";
    if (typeof reply === "string" || reply.response.redirected) return undefined;
    const { response, body } = reply;
    this.#hasResultRoute ||= body.pending === true;
    if (typeof body.revision === "number") this.revision = Math.max(body.revision, this.revision ?? 0);
    if (response.ok) return snapshotIn(body);
    const isTrusted = body.ok === false && (response.status === 410 || this.#hasResultRoute);
    return isTrusted ? snapshotFor(response.status, body) : undefined;
  }

  protected query(): string {
    return this.revision === undefined ? "" : `&after=${String(this.revision)}`;
  }
}
