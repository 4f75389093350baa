// What a page provides to a panel. The Rust side is crates/engine/src/host.rs.

import type { Answer } from "./package/types.js";

export interface Payload {
  token?: string;
  answers: Answer[];
  /** Unless the request is an AskSet. */
  reply?: unknown;
  /** All of this as text, with every digit of a tool call's numbers. It is not enumerable. */
  json?: string;
}

/** Why an attempt did not end well. */
type Cause =
  { cause: "network" | "web-page" | "redirect" } | { cause: "timeout" | "status" | "reason"; detail: string };

/** What a server says of its round. crates/core/src/round/snapshot.rs has the other fields. */
export interface RoundSnapshot {
  pending: boolean;
  [field: string]: unknown;
}

/** What came of handing answers over. */
export type Delivery =
  | { kind: "accepted" }
  | { kind: "closed"; cause: "unknown" | "used" | "expired" }
  /** A list of `{path, message}`, or from another implementation's server of texts. */
  | { kind: "refused"; json: string }
  /** They are known not to have been taken. */
  | ({ kind: "failed" } & Cause)
  /** They may have been. After a timeout anywhere on the way, they may yet be. */
  | ({ kind: "unconfirmed"; mayYetArrive?: boolean } & Cause)
  | { kind: "undeliverable" };

export const ACCEPTED: Delivery = { kind: "accepted" };

/** Where the answers to a request go that the standalone page has found. */
export interface SubmitTarget {
  token: string | null;
  submitUrl: string | null;
  withCookies: boolean;
  /** Of the round, from a server that keeps its draft. */
  revision: number | null;
  isAsker: boolean;
}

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
  /** Whether more of the request is to come. */
  isStreaming: boolean;
  /** If not, the answers are shown to copy. */
  canDeliver: boolean;
  /** Whether the person may give up on a delivery, which calls `onLeave`. */
  canLeave: boolean;
  deliver(payload: Payload): Promise<Delivery>;
  /** Gives the page the answers that the server has taken. */
  handOver(payload: Payload): Promise<Delivery>;
  /** Waits until the server may be asked again. It is false if it never may. */
  waitToPoll(): Promise<boolean>;
  /** A `RoundSnapshot` as JSON. */
  fetchSnapshot(mayHold: boolean): Promise<string | undefined>;
  /** Gives entries to a server that keeps the draft, and returns the round's new revision. */
  saveEntries(entries: string): Promise<number | undefined>;
  /** Withdraws the round, so that its agent asks in its own dialog. It returns what `fetchSnapshot` would. */
  handBack(): Promise<string | undefined>;
  /** Without one, the answers so far are not worked out. */
  onChange?: (answers: Answer[]) => void;
  /** The panel shows answers that were delivered from elsewhere. */
  onAnsweredElsewhere(payload: Payload): void;
  onLeave(): void;
  /** The panel is gone, and no delivery is under way. */
  onGone(): void;
  /** A second place for the draft, beside `localStorage`. */
  loadDraft(key: string): string | undefined;
  /** Returns whether it is kept. */
  saveDraft(key: string, draft: string | undefined): boolean;
  /** The standalone page's alone: the host of one of its rounds. */
  hostFor?(target: SubmitTarget): Host;
  /** Makes that page an inbox. */
  inbox?: object | undefined;
}

const nothing = (): undefined => undefined;
const noReply = (): Promise<undefined> => Promise.resolve(undefined);

/** A host that provides nothing, to build on. */
export const BARE_HOST: Host = {
  token: undefined,
  mode: undefined,
  draftScope: undefined,
  inChat: false,
  ownsPage: true,
  isStreaming: false,
  canDeliver: true,
  canLeave: false,
  deliver: () => Promise.resolve({ kind: "undeliverable" }),
  handOver: () => Promise.resolve(ACCEPTED),
  waitToPoll: () => Promise.resolve(false),
  fetchSnapshot: noReply,
  saveEntries: noReply,
  handBack: noReply,
  onAnsweredElsewhere: nothing,
  onLeave: nothing,
  onGone: nothing,
  loadDraft: nothing,
  saveDraft: () => false,
};
