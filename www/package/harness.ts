// "askpanel/harness": the dialogs of a harness daemon, over any JSON-RPC client.

import { fields, type Fields, reasonOf } from "../json.js";
import { isFromDaemon, Refusal, show } from "./harness-panel.js";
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
  if (ok === false) throw new Refusal(reasonOf(reason));
  return result;
}

/** For a no. Once the daemon has heard it, an error is the caller's, and must not hold the person in the panel. */
function heard(sent: Promise<unknown>): Promise<unknown> {
  return sent.catch((error: unknown) => {
    if (!isFromDaemon(error)) throw error;
  });
}

/** Settles as `work` does, unless the signal aborts first. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => {
      reject(signal?.reason as Error);
    };
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    void work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

export function createHarness(request: Requester): Harness {
  /** Cancels whatever park a request comes to, and those that follow it. Nobody waits for this. */
  function abandon(outcome: unknown): void {
    const cancel = (result: unknown): void => {
      if (isPark(result)) abandon(request("ui/resolve", { pending: fields(result).pending, kind: "cancel" }));
    };
    Promise.resolve(outcome).then(cancel, () => undefined);
  }

  /** Waits for a request's result, or on abort abandons it. */
  function outcomeOf(sent: Promise<unknown>, signal: AbortSignal | undefined): Promise<unknown> {
    return unlessAborted(sent, signal).catch((error: unknown) => {
      abandon(sent);
      throw error;
    });
  }

  async function resolve(container: Element, park: unknown, options: HarnessOptions): Promise<unknown> {
    let last: { sent: Promise<unknown>; isCancel: boolean } | undefined;
    const send = async (reply: Fields): Promise<unknown> => {
      // Declining may overtake the reply to an opened link, which may yet come to another park.
      abandon(last?.sent);
      last = { sent: request("ui/resolve", reply), isCancel: reply.kind === "cancel" };
      return last.isCancel ? heard(last.sent) : accepted(await last.sent);
    };
    try {
      const result = await show(container, park, { ...options, dialect: "park" }, send);
      return last?.isCancel ? await last.sent : result;
    } catch (error) {
      if (!last?.isCancel) abandon(park);
      abandon(last?.sent);
      throw error;
    }
  }

  async function approve(container: Element, row: object, options: HarnessOptions = {}): Promise<void> {
    let last: Promise<unknown> | undefined;
    const send = async (reply: Fields): Promise<unknown> => {
      const isSecondNo = last !== undefined && reply.accept !== true && reply.allow !== true;
      last = Promise.resolve(request("ackId" in reply ? "ack/answer" : "ask/answer", reply)).then(accepted);
      return isSecondNo ? heard(last) : last;
    };
    await show(container, row, { ...options, dialect: "approval" }, send);
    await last;
  }

  return {
    approve,

    async call(container, method, params = {}, options = {}) {
      options.signal?.throwIfAborted();
      let result = await outcomeOf(request(method, params), options.signal);
      while (isPark(result)) result = await resolve(container, result, options);
      return result;
    },

    async approvals(container, { sessionId, ...options } = {}) {
      const answered = new Set<unknown>();
      for (;;) {
        options.signal?.throwIfAborted();
        const pending = request("ack/pending", sessionId === undefined ? {} : { sessionId });
        const { acks } = fields(accepted(await unlessAborted(pending, options.signal)));
        const rows: unknown[] = Array.isArray(acks) ? acks : [];
        const row = rows.map(fields).find(({ ackId }) => !answered.has(ackId));
        if (!row) return answered.size;
        await approve(container, row, options);
        answered.add(row.ackId);
      }
    },
  };
}
