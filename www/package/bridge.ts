// Asks through `askpanel bridge`. crates/server/src/run/bridge/mod.rs describes its lines.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

import { findCommand, whyNotStarted } from "./find-command.js";
import type { Dialect, Problem } from "./types.js";

export interface AskOptions {
  /** The format of the request. Without one, its shape decides. */
  dialect?: Dialect | undefined;
  /** How many seconds to wait. Without it, there is no limit. */
  timeout?: number | undefined;
  /** The URL of an `askpanel serve`, which then keeps the round. */
  server?: string | undefined;
  /** That server's key. It is `ASKPANEL_API_KEY` unless given. */
  apiKey?: string | undefined;
  /** Gets the link, to take it to the person. No browser is opened then. */
  onLink?: ((link: string) => unknown) | undefined;
  /** Withdraws the round. */
  signal?: AbortSignal | undefined;
}

/** Why there is no reply. */
export class AskError extends Error {
  override readonly name = "AskError";
  constructor(
    readonly kind: "invalid" | "timeout" | "other",
    message: string,
  ) {
    super(message);
  }
}

/** Makes a value of a reply, or says what the person must change. */
export type Check<Value> = (reply: unknown) => Promise<{ value: Value } | { errors: Problem[] }>;

type Line = { link: string } | { reply: string } | { failed: AskError["kind"]; message: string };

export async function askThroughBridge<Value>(
  request: unknown,
  options: AskOptions,
  check?: Check<Value>,
): Promise<Value> {
  const { onLink, signal, dialect, timeout, server, apiKey } = options;
  signal?.throwIfAborted();
  const child = spawn(findCommand(), ["bridge"], { stdio: ["pipe", "pipe", "inherit"] });
  let lastWords = "askpanel stopped before it had a reply";
  child.on("error", (error) => (lastWords = whyNotStarted(error)));
  const ended = new Promise((resolve) => child.on("close", resolve));
  // The end of its output tells that it has stopped.
  child.stdin.on("error", () => undefined);
  const send = (line: object): boolean => child.stdin.write(`${JSON.stringify(line)}\n`);
  const withdraw = (): void => void child.stdin.end();
  signal?.addEventListener("abort", withdraw);

  try {
    const text = typeof request === "string" ? request : JSON.stringify(request);
    send({ request: text, dialect, timeout, server, apiKey, takesLink: Boolean(onLink), receipt: Boolean(check) });
    for await (const json of createInterface(child.stdout)) {
      const line = JSON.parse(json) as Line;
      if ("reply" in line) {
        const reply: unknown = JSON.parse(line.reply);
        if (!check) return reply as Value;
        const result = await check(reply);
        send("errors" in result ? { status: "again", ...result } : { status: "done" });
        if ("value" in result) return result.value;
      } else {
        signal?.throwIfAborted();
        if ("failed" in line) throw new AskError(line.failed, line.message);
        await onLink?.(line.link);
      }
    }
    throw new AskError("other", lastWords);
  } finally {
    signal?.removeEventListener("abort", withdraw);
    withdraw();
    child.stdout.resume();
    await ended;
  }
}
