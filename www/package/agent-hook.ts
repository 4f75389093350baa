// Asks through the command, for a plugin that runs inside an agent. crates/cli/src/commands/hook/plugin.rs has the other end.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** `askpanel setup` puts its own path in place of this name. */
const COMMAND = "askpanel";

/** The reason with which to abort, if the person has answered in the agent's own dialog. */
export const ANSWERED_IN_TERMINAL = "answered";

export interface Answered<Reply> {
  /** In the agent's own format. */
  reply: Reply;
  /** Tells the person whether the agent has taken the reply. A text says why it has not, or not as it was meant. */
  sendReceipt(isTaken: boolean | string): void;
}

/** Nothing, if the event needs no reply, if the person was not asked, or if they handed the question back. */
export function askThroughHook<Reply>(
  agent: string,
  event: unknown,
  cwd: string,
  signal?: AbortSignal,
): Promise<Answered<Reply> | undefined> {
  return new Promise((resolve) => {
    const child = spawn(COMMAND, ["hook", agent, "--receipt"], { cwd, stdio: ["pipe", "pipe", "ignore"] });
    const say = (word: unknown): void => {
      child.stdin.end(`${JSON.stringify(word)}\n`);
    };
    const stop = (): void => {
      if (signal?.reason === ANSWERED_IN_TERMINAL) say(ANSWERED_IN_TERMINAL);
      else child.kill();
    };
    const giveUp = (): void => {
      resolve(undefined);
    };
    child.on("error", giveUp).on("close", giveUp);
    child.stdin.on("error", () => undefined).write(`${JSON.stringify(event)}\n`);
    signal?.addEventListener("abort", stop);
    if (signal?.aborted) stop();
    createInterface(child.stdout).once("line", (line) => {
      signal?.removeEventListener("abort", stop);
      resolve(signal?.aborted ? undefined : { reply: JSON.parse(line) as Reply, sendReceipt: say });
    });
  });
}

/** Tells the inbox which of an agent's conversations have finished their turn. */
export class Turns {
  readonly #ended = new Set<string>();
  /** Keeps the hooks in the order of their events. */
  #told: Promise<unknown> = Promise.resolve();

  constructor(
    readonly agent: string,
    readonly cwd: string,
  ) {}

  end(session: string, words: string | undefined): void {
    this.#ended.add(session);
    void this.#tell({ event: "turn.ended", session_id: session, words });
  }

  begin(session: string): void {
    if (this.#ended.delete(session)) void this.#tell({ event: "turn.began", session_id: session });
  }

  /** For when the agent exits. */
  async clear(): Promise<void> {
    for (const session of this.#ended) this.begin(session);
    await this.#told;
  }

  #tell(event: object): Promise<unknown> {
    return (this.#told = this.#told.then(() => askThroughHook(this.agent, event, this.cwd)));
  }
}
