// What the engine's `Stage` takes from JavaScript. The Rust side is in crates/engine.

import type { Stage } from "#glue";

import { chooseLanguage, type Wish } from "./languages.js";
import type { Answer } from "./package/types.js";

export interface Payload {
  token?: string;
  answers: Answer[];
  /** Unless the request is an AskSet. */
  reply?: unknown;
}

/** What came of handing answers over. The engine reads a `reply` as it does an HTTP response. */
export type Delivery =
  | { kind: "accepted" }
  | { kind: "reply"; status: number; text: string }
  | { kind: "failed"; text: string }
  | { kind: "timeout"; seconds: number }
  | { kind: "no-way-back" };

/** The ends of a round. None of these may throw. */
export interface Wiring {
  token: string | undefined;
  /** Beats the request's. */
  mode?: string | undefined;
  /** Without one, no draft is kept. */
  draftScope: string | undefined;
  inChat: boolean;
  /** Whether the panel is all that its document shows. */
  ownsPage: boolean;
  /** Where to post, if anywhere, before `deliver` is called. */
  endpoint(): { url: string; headersJson: string; withCookies: boolean } | undefined;
  deliver(payload: Payload): Promise<Delivery>;
  onChange(answers: Answer[]): void;
  /** A second place for the draft, beside `localStorage`. */
  loadDraft(key: string): string | undefined;
  saveDraft(key: string, draft: string | undefined): void;
}

export function wiring(ends: Pick<Wiring, "token" | "draftScope" | "deliver"> & Partial<Wiring>): Wiring {
  const nothing = (): undefined => undefined;
  return {
    inChat: false,
    ownsPage: true,
    endpoint: nothing,
    onChange: nothing,
    loadDraft: nothing,
    saveDraft: nothing,
    ...ends,
  };
}

export interface Style extends Wish {
  theme?: string | undefined;
  timeZone?: string | undefined;
}

/** Loads what a style needs, and returns the function that applies it to a stage in its parent. */
export async function prepareStyle(style: Style): Promise<(stage: Stage, parent: Element) => void> {
  const { strings, lang, conventions } = await chooseLanguage(style);
  return (stage, parent) => {
    const giveFocusBack = rememberFocus(parent);
    stage.restyle(style.theme, JSON.stringify(strings), lang, conventions, style.timeZone);
    // The engine renders in a microtask, which it has queued by now.
    queueMicrotask(giveFocusBack);
  };
}

/** New words mean new elements, and the person may be typing in one. */
function rememberFocus(parent: Element): () => void {
  const controls = (): HTMLInputElement[] => [...parent.querySelectorAll<HTMLInputElement>("input, textarea, button")];
  const focused = parent.querySelector<HTMLInputElement>(":focus");
  if (!focused) return () => undefined;
  const askId = focused.closest(".ap-ask")?.id;
  const [position, start, end] = [controls().indexOf(focused), focused.selectionStart, focused.selectionEnd];
  const giveBack = (triesLeft = 200): void => {
    const twin = focused.isConnected || parent.querySelector(":focus") ? null : controls()[position];
    // A long form mounts in slices, and until then its footer stands where the twin will.
    const isTwin = twin?.tagName === focused.tagName && twin.closest(".ap-ask")?.id === askId;
    if (twin && isTwin) twin.focus();
    if (twin && isTwin && typeof start === "number") twin.setSelectionRange(start, end);
    if (twin !== null && !isTwin && triesLeft > 0) setTimeout(giveBack, 10, triesLeft - 1);
  };
  return giveBack;
}
