// askpanel's own server, which has served the page. It keeps the draft, and can hand a round back to its agent.

import type { Host, RoundSnapshot } from "../host.js";
import { asJson } from "../json.js";
import { sleep } from "../waiting.js";
import { call, type Endpoint, HttpServer, TIMEOUT_SECONDS } from "./http.js";
import { snapshotFor, snapshotIn } from "./refusal.js";

/** A request that is to outlive its page may have 64 KiB, and a character up to three bytes. */
const MOST_KEPT_ALIVE = 20_000;
const SECOND_TRY_MS = 500;

export interface OwnRound {
  url: string;
  token: string;
  revision: number;
  /** Whether the server is the command that asks, so that the round ends with it. */
  isAsker: boolean;
}

export class OwnServer extends HttpServer {
  readonly #round: OwnRound;
  readonly #endpoint: Endpoint;
  /** Names this page, so that it hears of all entries but its own. */
  readonly #writer: string;
  /** Entries must not go to whoever has the port next. */
  #isGone = false;

  constructor(round: OwnRound) {
    const writer = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const endpoint = { url: round.url, withCookies: true, headers: { "askpanel-writer": writer } };
    super(() => endpoint, round.token);
    [this.#round, this.#endpoint, this.#writer, this.revision] = [round, endpoint, writer, round.revision];
  }

  protected override query(): string {
    return `${super.query()}&writer=${this.#writer}`;
  }

  /** A command that was killed could tell nobody. */
  override async fetchSnapshot(holdSeconds: number, gone: AbortSignal): Promise<RoundSnapshot | undefined> {
    const seemsGone = (): boolean => this.isUnreachable && this.#round.isAsker && navigator.onLine && !gone.aborted;
    const snapshot = await super.fetchSnapshot(holdSeconds, gone);
    if (snapshot?.revision !== undefined) this.#isGone = false;
    if (!seemsGone()) return snapshot;
    await sleep(SECOND_TRY_MS);
    const again = await super.fetchSnapshot(0, gone);
    this.#isGone ||= seemsGone();
    return seemsGone() ? { pending: false, roundStatus: "asker-gone", isPresumed: true } : again;
  }

  readonly host: Pick<Host, "saveEntries" | "handBack"> = {
    saveEntries: async (entries) => {
      if (this.#isGone) return undefined;
      const reply = await this.#post(`result/${encodeURIComponent(this.#round.token)}`, `{"entries":${entries}}`);
      const revision = typeof reply === "string" ? undefined : reply.body.revision;
      return typeof revision === "number" ? revision : undefined;
    },
    handBack: async () => {
      const reply = await this.#post("hand-back", asJson({ token: this.#round.token }));
      const snapshot =
        typeof reply === "string"
          ? undefined
          : (snapshotIn(reply.body) ?? snapshotFor(reply.response.status, reply.body));
      return snapshot && asJson(snapshot);
    },
  };

  #post(route: string, body: string): ReturnType<typeof call> {
    const url = this.#round.url.replace(/submit$/, route);
    return call({ ...this.#endpoint, url, keepalive: body.length < MOST_KEPT_ALIVE }, TIMEOUT_SECONDS, body);
  }
}
