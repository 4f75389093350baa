// Asks through the command, for a plugin that runs inside an agent.

import { execFile } from "node:child_process";

/** `askpanel setup` puts its own path in place of this name. */
const COMMAND = "askpanel";

/** The reply in the agent's own format. Nothing, if the person was not asked, or handed the question back. */
export function askThroughHook(agent: string, request: unknown, cwd: string, signal?: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => {
    const child = execFile(COMMAND, ["hook", agent], { cwd, signal, maxBuffer: Infinity }, (error, stdout) => {
      resolve(error || !stdout ? undefined : JSON.parse(stdout));
    });
    child.stdin?.on("error", () => undefined).end(JSON.stringify(request));
  });
}
