// A receiver of webhooks that fails now and then. The official library of Standard Webhooks verifies each.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

import { Webhook } from "standardwebhooks";

import type { Reply } from "./served.js";

interface Event {
  type: string;
  data: Reply;
}

/** `below(n)` gives a whole number below n by chance. */
export async function startReceiver(below: (count: number) => number) {
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const counts = { attempts: 0, refused: 0, duplicates: 0, unverified: 0, contradictory: 0 };
  /** The event that it has taken for each round's id. */
  const taken = new Map<string, Event>();

  function take(body: string, headers: Record<string, string>): boolean {
    counts.attempts++;
    const event = new Webhook(secret).verify(body, headers) as Event;
    // It refuses one in ten, and all for five seconds of each minute.
    if (below(10) === 0 || new Date().getSeconds() < 5) return false;
    const earlier = taken.get(event.data.id);
    if (earlier) counts[JSON.stringify(earlier) === JSON.stringify(event) ? "duplicates" : "contradictory"]++;
    taken.set(event.data.id, event);
    return true;
  }

  const server = createServer((request, response) => {
    const respond = (body: string) => {
      try {
        if (take(body, request.headers as Record<string, string>)) return response.writeHead(204).end();
        counts.refused++;
      } catch {
        counts.unverified++;
      }
      return below(2) ? response.writeHead(500).end() : response.destroy();
    };
    // The sender may be killed in the middle.
    text(request).then(respond, () => undefined);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, secret, counts, taken };
}
