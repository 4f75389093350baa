// A panel's line to its round's server, and how often that is asked. The engine decides what each reply means.

import type { Delivery, Host, Payload, RoundSnapshot } from "../host.js";
import { asJson } from "../json.js";
import { within } from "../waiting.js";

/** How long a server may hold a question about its round, to answer as soon as it has news. */
const HOLD_SECONDS = 25;
/** The least time between two such questions, unless the first brought news. */
const PACE_SECONDS = { visible: 3, hidden: 20 };
/** A server that has never said how the round stands is asked no more often than this. */
const MOST_TRIES = 2;
/** A command that seems gone may only be out of reach. In time, though, its port may be another program's. */
const MOST_TRIES_WHEN_GONE = 10;

export interface Server {
  send(payload: Payload): Promise<Delivery>;
  /** How the round stands, if it says. It never rejects, and may stop early once the panel is `gone`. */
  fetchSnapshot(holdSeconds: number, gone: AbortSignal): Promise<RoundSnapshot | undefined>;
}

/** The server is not watched before `mayWatch` says so. */
export function connectTo(
  server: Server,
  mayWatch: Promise<boolean> = Promise.resolve(true),
): Pick<Host, "deliver" | "waitToPoll" | "fetchSnapshot" | "onGone"> {
  const gone = new AbortController();
  let [tries, last]: [number, RoundSnapshot | undefined] = [0, undefined];
  let triesWhenGone = 0;
  let paced: Promise<unknown> = Promise.resolve();
  return {
    deliver: (payload) => server.send(payload),
    async waitToPoll() {
      await paced;
      return (
        (await mayWatch) &&
        !gone.signal.aborted &&
        triesWhenGone < MOST_TRIES_WHEN_GONE &&
        (last !== undefined || tries++ < MOST_TRIES)
      );
    },
    async fetchSnapshot(mayHold) {
      const pausing = mayHold ? pause(gone.signal) : undefined;
      const snapshot = await server.fetchSnapshot(mayHold && last ? HOLD_SECONDS : 0, gone.signal);
      const isNews = snapshot && !snapshot.isPresumed && (!last || snapshot.revision !== last.revision);
      if (pausing && !isNews) paced = pausing;
      if (snapshot?.isPresumed) triesWhenGone += snapshot.roundStatus === "asker-gone" ? 1 : MOST_TRIES_WHEN_GONE;
      else if (snapshot) [last, triesWhenGone] = [snapshot, 0];
      return snapshot && asJson(snapshot);
    },
    onGone: () => {
      gone.abort();
    },
  };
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
