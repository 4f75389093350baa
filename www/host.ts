// What a page provides to a panel. The Rust side is crates/engine/src/host.rs.

import type { Answer } from "./package/types.js";

export interface Payload {
  token?: string;
  answers: Answer[];
  /** Unless the request is an AskSet. */
  reply?: unknown;
}

/** What came of handing answers over. */
export type Delivery =
  | { kind: "accepted" }
  /** A list of `{path, message}`, or from another implementation's server of texts. */
  | { kind: "refused"; errorsJson: string }
  | { kind: "closed"; cause: "unknown" | "answered" | "expired" }
  | { kind: "failed"; reason: string }
  | { kind: "timeout"; seconds: number }
  | { kind: "no-way-back" };

/** Delivery, a place for drafts, and an ear for changes. None of these may throw. */
export interface Host {
  token: string | undefined;
  /** Beats the request's. */
  mode: string | undefined;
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

const nothing = (): undefined => undefined;

/** A host that provides nothing, to build on. */
export const BARE_HOST: Host = {
  token: undefined,
  mode: undefined,
  draftScope: undefined,
  inChat: false,
  ownsPage: true,
  endpoint: nothing,
  deliver: () => Promise.resolve({ kind: "no-way-back" }),
  onChange: nothing,
  loadDraft: nothing,
  saveDraft: nothing,
};
