// The inbox's server, and the browser's notifications. The Rust side is crates/inbox.

import { sleep } from "../waiting.js";
import { Attention } from "./attention.js";
import { inboxPath } from "./pairing.js";

const RETRY_MS = 1000;
/** Is there, with no value to speak of, while the person wants notifications. */
const NOTIFY_KEY = "askpanel-inbox-notifies:1";
const UNITS = { day: 86_400_000, hour: 3_600_000, minute: 60_000 } as const;

interface Listed {
  id: string;
  title: string;
  source?: { agent?: string; project?: string };
  status: string;
  isOpen: boolean;
  isOrphaned: boolean;
}

export class InboxServer {
  /** Names the list that was last seen. */
  #tag: string | undefined;
  #hasFailed = false;
  #numbers = new Map<string, number>();
  #count = 0;
  #ages: Intl.RelativeTimeFormat | undefined;
  readonly #attention = new Attention();
  /** What each of the inbox's routes starts with. Nothing, in a browser that is not paired. */
  #path: Promise<string | undefined> | undefined;

  constructor() {
    // A pairing link differs from this page's address only in its fragment.
    addEventListener("hashchange", () => {
      if (location.hash.startsWith("#pair=")) location.reload();
    });
  }

  /** Nothing, if the inbox does not know this browser. */
  async #fetch(route: string, init?: RequestInit): Promise<Response | undefined> {
    const path = await (this.#path ??= inboxPath()).catch((error: unknown) => {
      this.#path = undefined;
      throw error;
    });
    const response = path === undefined ? undefined : await fetch(`${path}/${route}`, init);
    return response?.status === 404 ? undefined : response;
  }

  /**
   * As JSON: the rounds once they have changed, or why the store has failed, or `false` if this browser may not see them.
   * Nothing, if the server cannot be reached.
   */
  async next(): Promise<string | undefined> {
    if (this.#hasFailed) await sleep(RETRY_MS);
    const { remainingMs, changed: signal } = this.#attention.now();
    try {
      const after = this.#hasFailed ? "" : (this.#tag ?? "");
      const response = await this.#fetch(`rounds?after=${after}&inViewMs=${remainingMs}`, { signal });
      if (!response) {
        this.#hasFailed = true;
        return "false";
      }
      const { tag, rounds } = (await response.json()) as { tag: string; rounds: Listed[] | string };
      if (typeof rounds === "string") {
        [this.#tag, this.#hasFailed] = [tag, false];
        return JSON.stringify(rounds);
      }
      const numbers = new Map<string, number>();
      const numbered = rounds.map((round) => {
        const look = [round.id, round.status, round.isOrphaned].join();
        if (this.#tag && !this.#numbers.has(look) && round.isOpen && !round.isOrphaned) this.#notify(round);
        numbers.set(look, this.#numbers.get(look) ?? this.#count++);
        return { ...round, number: numbers.get(look) };
      });
      [this.#tag, this.#numbers, this.#hasFailed] = [tag, numbers, false];
      return JSON.stringify(numbered);
    } catch {
      if (signal.aborted) return this.next();
      this.#hasFailed = true;
      return undefined;
    }
  }

  /** A round's envelope. */
  async load(id: string): Promise<string | undefined> {
    const response = await this.#fetch(`rounds/${encodeURIComponent(id)}`);
    return response?.ok ? response.text() : undefined;
  }

  /** Takes the row of an agent that has paused off the list. */
  dismiss(id: string): void {
    this.#fetch(`pauses/${encodeURIComponent(id)}`, { method: "DELETE" }).catch(() => undefined);
  }

  age(since: number): string {
    const format = (this.#ages ??= new Intl.RelativeTimeFormat(undefined, { numeric: "auto", style: "short" }));
    const elapsed = Date.now() - since;
    const unit = (["day", "hour", "minute"] as const).find((unit) => elapsed >= UNITS[unit]);
    return unit ? format.format(-Math.floor(elapsed / UNITS[unit]), unit) : format.format(0, "second");
  }

  /** Nothing, where the browser has no notifications. */
  get notifies(): boolean | undefined {
    if (!isSecureContext || !("Notification" in window)) return undefined;
    return Notification.permission === "granted" && localStorage.getItem(NOTIFY_KEY) !== null;
  }

  async toggleNotifying(): Promise<boolean | undefined> {
    if (this.notifies) localStorage.removeItem(NOTIFY_KEY);
    else if ((await Notification.requestPermission()) === "granted") localStorage.setItem(NOTIFY_KEY, "");
    return this.notifies;
  }

  #notify({ id, title, source }: Listed): void {
    if (!this.notifies || document.hasFocus()) return;
    try {
      const heading = [source?.agent ?? "askpanel", source?.project].filter(Boolean).join(" · ");
      new Notification(heading, { body: title, tag: id }).onclick = () => {
        focus();
      };
    } catch {
      // Android shows them only from a service worker.
    }
  }
}
