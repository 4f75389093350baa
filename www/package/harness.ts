// "askpanel/harness": the dialogs of a harness daemon, over any JSON-RPC client.

import { fields, type Fields, reasonOf } from "../json.js";
import { ask } from "./index.js";
import type { Options } from "./options.js";

/** Sends one JSON-RPC request. It resolves with the result, and rejects with the error. */
export type Requester = (method: string, params: Record<string, unknown>) => Promise<unknown>;

export type HarnessOptions = Pick<Options, "theme" | "lang" | "strings" | "signal">;

export interface Harness {
  /**
   * Calls a method. Each time that it parks, a panel in `container` asks the person. Resolves with the
   * call's result. Aborting, or taking `container` out of the document, cancels the park.
   */
  call(
    container: Element,
    method: string,
    params?: Record<string, unknown>,
    options?: HarnessOptions,
  ): Promise<unknown>;
  /** Shows the pending approvals in turn until none is left. Resolves with how many were answered. */
  approvals(container: Element, options?: HarnessOptions & { sessionId?: string }): Promise<number>;
  /** Shows and answers one approval. A row without an `ackId` is answered with `ask/answer`. */
  approve(container: Element, row: object, options?: HarnessOptions): Promise<void>;
}

const isPark = (result: unknown): boolean => fields(result).form === "ui" && "pending" in fields(result);

/** Throws a refusal, so that the panel shows it and keeps what was typed. */
function accepted(result: unknown): unknown {
  const { ok, reason = "refused" } = fields(result);
  if (ok === false) throw new Error(reasonOf(reason));
  return result;
}

/** Rejects once the element has left the document. */
function removal(element: Element): { done: Promise<never>; stop(): void } {
  let timer: ReturnType<typeof setInterval> | undefined;
  const done = new Promise<never>((_, reject) => {
    // An observer would have to watch every ancestor, through shadow roots.
    timer = setInterval(() => {
      if (!element.isConnected) reject(new DOMException("the panel was removed", "AbortError"));
    }, 100);
  });
  return {
    done,
    stop: () => {
      clearInterval(timer);
    },
  };
}

/** Shows one panel until `send` has taken its reply, and returns what that gave. */
async function show(
  container: Element,
  request: unknown,
  options: Options,
  send: (reply: Fields) => Promise<unknown>,
): Promise<unknown> {
  const holder = container.appendChild(document.createElement("div"));
  const removed = removal(holder);
  let result: unknown;
  const onSubmit = async ({ reply }: { reply: unknown }): Promise<void> => {
    // Whoever waits for the removal replies to it.
    result = await (holder.isConnected ? send(fields(reply)) : removed.done);
  };
  try {
    await Promise.race([ask(holder, fields(request), { ...options, onSubmit }), removed.done]);
    return result;
  } finally {
    removed.stop();
    // Else the keyboard would start again from the top of the page for the next panel.
    if (holder.matches(":focus-within") && container instanceof HTMLElement) {
      if (!container.hasAttribute("tabindex")) container.tabIndex = -1;
      container.focus();
    }
    holder.remove();
  }
}

export function createHarness(request: Requester): Harness {
  async function cancel(park: unknown): Promise<void> {
    for (let next = park; isPark(next);)
      next = await request("ui/resolve", { pending: fields(next).pending, kind: "cancel" });
  }

  async function resolve(container: Element, park: unknown, options: HarnessOptions): Promise<unknown> {
    let cancelling: Promise<unknown> | undefined;
    const send = async (reply: Fields): Promise<unknown> => {
      if (reply.kind !== "cancel") return accepted(await request("ui/resolve", reply));
      // An error here is the call's, and must not hold the person in the panel.
      cancelling = request("ui/resolve", reply);
      return cancelling.catch(() => undefined);
    };
    let result: unknown;
    try {
      result = await show(container, park, { ...options, dialect: "park" }, send);
    } catch (error) {
      if (!cancelling) await cancel(park).catch(() => undefined);
      throw error;
    }
    return cancelling ?? result;
  }

  async function approve(container: Element, row: object, options: HarnessOptions = {}): Promise<void> {
    const send = async (reply: Fields) =>
      accepted(await request("ackId" in reply ? "ack/answer" : "ask/answer", reply));
    await show(container, row, { ...options, dialect: "approval" }, send);
  }

  return {
    approve,

    async call(container, method, params = {}, options = {}) {
      options.signal?.throwIfAborted();
      let result = await request(method, params);
      while (isPark(result)) result = await resolve(container, result, options);
      return result;
    },

    async approvals(container, { sessionId, ...options } = {}) {
      const answered = new Set<unknown>();
      for (;;) {
        options.signal?.throwIfAborted();
        const { acks } = fields(await request("ack/pending", sessionId === undefined ? {} : { sessionId }));
        const rows: unknown[] = Array.isArray(acks) ? acks : [];
        const row = rows.map(fields).find(({ ackId }) => !answered.has(ackId));
        if (!row) return answered.size;
        await approve(container, row, options);
        answered.add(row.ackId);
      }
    },
  };
}
