// One of opencode's conversations, as askpanel's plugin follows it.
import { within } from "../waiting.js";
import type { Answered } from "./agent-hook.js";

/** How long opencode may take to end its turn after a No. */
const STOPPING_SECONDS = 3;

const OVERTAKEN = "This was settled in opencode itself while your Deny was held back, so it may have run.";
const ONLY_ONCE = "It was allowed just this once. The rule was not kept, as it could also allow what you have denied.";

export type Post = (url: string, body?: unknown) => Promise<boolean>;
export interface PermissionReply {
  reply: "once" | "always" | "reject";
  message?: string;
}

export class OpencodeSession {
  /** A subagent's turn is none of the person's business. */
  isChild = false;
  lastWords: string | undefined;
  /** The agent and the model of the person's last message. Without them, a message would leave plan mode. */
  speaker: object = {};
  onIdle: (() => void) | undefined;
  /** The permissions that wait. Each has the person's Deny, once that is being held back. */
  readonly #permissions = new Map<string, Answered<PermissionReply> | undefined>();

  constructor(
    readonly id: string,
    readonly post: Post,
  ) {}

  sendMessage(text: string): Promise<boolean> {
    return this.post(`/session/${encodeURIComponent(this.id)}/prompt_async`, {
      ...this.speaker,
      parts: [{ type: "text", text }],
    });
  }

  /** Resolves once the turn that is under way has ended. */
  async turnEnd(): Promise<void> {
    await within(STOPPING_SECONDS, new Promise<void>((resolve) => (this.onIdle = resolve)));
  }

  addPermission(id: string): void {
    this.#permissions.set(id, undefined);
  }

  /** opencode has taken some reply to it. A Deny that is still held back has come too late. */
  async removePermission(id: string): Promise<void> {
    this.#permissions.get(id)?.sendReceipt(OVERTAKEN);
    this.#permissions.delete(id);
    await this.#rejectIfAllDenied();
  }

  async answerPermission(id: string, answered: Answered<PermissionReply>): Promise<void> {
    // opencode applies a new rule to all that wait, and so to a request whose Deny is held back.
    if (answered.reply.reply === "always" && this.#denials().length > 0) {
      answered.sendReceipt((await this.#reply(id, { reply: "once" })) && ONLY_ONCE);
      return;
    }
    if (answered.reply.reply !== "reject" || !this.#permissions.has(id)) {
      answered.sendReceipt(await this.#reply(id, answered.reply));
      return;
    }
    this.#permissions.set(id, answered);
    await this.#rejectIfAllDenied();
  }

  /** A reject refuses all that wait in the session, so it is held back until the person has decided each of them. */
  async #rejectIfAllDenied(): Promise<void> {
    const [first] = this.#permissions.keys();
    const denials = this.#denials();
    if (first === undefined || denials.length < this.#permissions.size) return;
    this.#permissions.clear();
    const message = [...new Set(denials.map(({ reply }) => reply.message))].join("\n");
    const isTaken = await this.#reply(first, { reply: "reject", message });
    for (const denial of denials) denial.sendReceipt(isTaken);
  }

  #denials(): Answered<PermissionReply>[] {
    return [...this.#permissions.values()].filter((denial) => denial !== undefined);
  }

  #reply(id: string, body: PermissionReply): Promise<boolean> {
    return this.post(`/permission/${encodeURIComponent(id)}/reply`, body);
  }
}
