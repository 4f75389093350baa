// Delivers one round's answers, and finds out what is true of it when a reply leaves doubt.

import { ACCEPTED, type Delivery, type Ending, type Host, type Payload } from "../host.js";
import { asJson, contentOf, type Fields } from "../json.js";
import { within } from "../waiting.js";

/** How long a server may hold a question about its round, to answer as soon as the round ends. */
const HOLD_SECONDS = 25;
/** The least time between two such questions. */
const PACE_SECONDS = { visible: 3, hidden: 20 };
/** A server that has never said how the round stands is asked no more often than this. */
const MOST_TRIES = 2;
/** A post whose connection broke may still be on its way to the disk. */
const SETTLE_SECONDS = 1;

export type Standing = "open" | "unknown" | Ending;

export interface Server {
  send(payload: Payload): Promise<Delivery>;
  /** How the round stands. It never rejects, and may stop early once the panel is `gone`. */
  ask(holdSeconds: number, gone: AbortSignal): Promise<Standing>;
}

/** Reads a server's `{pending, answers, withdrawn}`. */
export function standingIn({ pending, answers, withdrawn }: Fields): Standing {
  if (pending !== false) return pending === true ? "open" : "unknown";
  if (Array.isArray(answers)) return { kind: "answered", json: asJson(answers) };
  return { kind: "closed", cause: withdrawn === true ? "withdrawn" : "used" };
}

const never = new Promise<never>(() => undefined);

export class Courier {
  readonly #server: Server;
  readonly #onTaken: (payload: Payload) => Promise<Delivery>;
  readonly #gone = new AbortController();
  /** Each payload that was sent, by the content of its answers. */
  readonly #tried = new Map<string, Payload>();
  /** The content of the answers that the server has taken from here. */
  #taken: string | undefined;
  /** Whether `onTaken` has succeeded for them. */
  #isHandedOver = false;
  #sending: Promise<unknown> = Promise.resolve();
  #ending: Ending | undefined;
  #announce: (ending: Ending | undefined) => void = () => undefined;
  readonly #ended = new Promise<Ending | undefined>((resolve) => (this.#announce = resolve));

  /** `onTaken` runs once the server has the answers. If it fails, a retry runs it again and sends nothing. */
  constructor(server: Server, onTaken: (payload: Payload) => Promise<Delivery> = () => Promise.resolve(ACCEPTED)) {
    this.#server = server;
    this.#onTaken = onTaken;
  }

  /** Its part of a host. Unless told otherwise, it watches the round for as long as the panel shows. */
  host(watches = true): Pick<Host, "deliver" | "ending" | "onGone"> {
    return {
      deliver: (payload) => (this.#sending = this.#deliver(payload)),
      ending: () => {
        if (watches) void this.watch();
        return this.#news();
      },
      onGone: () => {
        this.#gone.abort();
        this.#announce(undefined);
      },
    };
  }

  /** Takes note of how the round stands. */
  hear(standing: Standing): void {
    if (typeof standing !== "string") this.#announce((this.#ending ??= standing));
  }

  /** Keeps asking how the round stands, until it is over. */
  async watch(): Promise<void> {
    let [tries, wasOpen] = [0, false];
    while ((wasOpen || tries++ < MOST_TRIES) && !this.#ending && !this.#taken && !this.#gone.signal.aborted) {
      const paced = pause(this.#gone.signal);
      const standing = await this.#ask(wasOpen ? HOLD_SECONDS : 0);
      // Having seen it open, go straight on to a question that is held.
      const isFirstSight = !wasOpen && standing === "open";
      wasOpen ||= isFirstSight;
      if (!isFirstSight) await paced;
    }
  }

  async #ask(holdSeconds: number): Promise<Standing> {
    const standing = this.#ending ?? (await this.#server.ask(holdSeconds, this.#gone.signal));
    this.hear(standing);
    return this.#ending ?? standing;
  }

  async #deliver(payload: Payload): Promise<Delivery> {
    const content = contentOf(asJson(payload.answers));
    if (this.#taken !== content) {
      this.#tried.set(content, payload);
      // The news that the round has answers may come though the reply never does.
      const answered = this.#ended.then((ending) => (ending?.kind === "answered" ? ending : never));
      const delivery = await this.#confirmed(await Promise.race([this.#server.send(payload), answered]));
      if (delivery.kind === "answered" && contentOf(delivery.json) !== content) return this.#passOn(delivery);
      if (delivery.kind !== "answered" && delivery.kind !== "accepted") return delivery;
      this.#taken = content;
    }
    return this.#handOver(payload);
  }

  async #handOver(payload: Payload): Promise<Delivery> {
    const delivery = await this.#onTaken(payload);
    this.#isHandedOver = delivery.kind === "accepted";
    return delivery;
  }

  /** What a reply comes to, once the server was asked about any doubt in it. */
  async #confirmed(delivery: Delivery): Promise<Delivery> {
    // Then an open round would prove nothing.
    if (delivery.kind === "unconfirmed" && delivery.mayYetArrive) return this.#ending ?? delivery;
    if (delivery.kind !== "unconfirmed" && delivery.kind !== "closed") return delivery;
    let standing = await this.#ask(0);
    // Something on the way has spoken for the server.
    if (standing === "open" && delivery.kind === "closed") return { kind: "failed", cause: "network" };
    if (standing === "open" && delivery.kind === "unconfirmed") {
      await within(SETTLE_SECONDS, this.#ended);
      standing = await this.#ask(0);
      if (standing === "open") return { ...delivery, kind: "failed" };
    }
    return typeof standing === "string" ? delivery : standing;
  }

  async #news(): Promise<Delivery | undefined> {
    const ending = await this.#ended;
    await this.#sending;
    return ending && !this.#taken ? this.#passOn(ending) : undefined;
  }

  /** If the round's answers are those of an earlier attempt from here, that attempt has succeeded after all. */
  async #passOn(ending: Ending): Promise<Delivery> {
    const content = ending.kind === "answered" ? contentOf(ending.json) : "";
    const payload = this.#tried.get(content);
    if (!payload || this.#isHandedOver) return ending;
    this.#taken = content;
    const delivery = await this.#handOver(payload);
    return delivery.kind === "accepted" ? ending : delivery;
  }
}

/** The wait between two questions. Coming back to the tab ends it, and so does the panel going. */
async function pause(gone: AbortSignal): Promise<void> {
  const done = new AbortController();
  const turned = new Promise((resolve) => {
    document.addEventListener("visibilitychange", resolve, { signal: done.signal });
    gone.addEventListener("abort", resolve, { signal: done.signal });
  });
  await within(PACE_SECONDS[document.visibilityState], turned);
  done.abort();
}
