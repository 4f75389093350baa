// Asks through the command, for a plugin that runs inside an agent.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** `askpanel setup` puts its own path in place of this name. */
const COMMAND = "askpanel";

export interface Answered {
  /** In the agent's own format. */
  reply: unknown;
  /** Tells the person whether the agent has taken the reply. */
  sendReceipt(isTaken: boolean): void;
}

/** Nothing, if the person was not asked, or handed the question back. */
export function askThroughHook(
  agent: string,
  request: unknown,
  cwd: string,
  signal?: AbortSignal,
): Promise<Answered | undefined> {
  return new Promise((resolve) => {
    const child = spawn(COMMAND, ["hook", agent, "--receipt"], { cwd, stdio: ["pipe", "pipe", "ignore"] });
    const stop = (): boolean => child.kill();
    const giveUp = (): void => {
      resolve(undefined);
    };
    signal?.addEventListener("abort", stop);
    if (signal?.aborted) stop();
    child.on("error", giveUp).on("close", giveUp);
    child.stdin.on("error", () => undefined).write(`${JSON.stringify(request)}\n`);
    createInterface(child.stdout).once("line", (line) => {
      signal?.removeEventListener("abort", stop);
      resolve({ reply: JSON.parse(line), sendReceipt: (isTaken) => child.stdin.end(`${String(isTaken)}\n`) });
    });
  });
}
