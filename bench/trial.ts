import type { Browser } from "@playwright/test";

/** `bytes` and `memory` are in bytes, `cpu` in percent of a core, `rate` in rounds a second, the rest in milliseconds. */
export type Metric =
  | "firstFrame"
  | "mounted"
  | "keystroke"
  | "scrolling"
  | Reaction
  | "call"
  | "elsewhere"
  | "cpu"
  | "rate"
  | "bytes"
  | "memory";
/** From something that a person does to the frame that shows it. */
export type Reaction = "showing" | "hiding";
export type Sample = Partial<Record<Metric, number>>;

/** Something that is measured once in each run. Rows that share a trial share its samples. */
export interface Trial {
  name: string;
  /** May leave out what is not wanted. */
  run(browser: Browser, wanted: ReadonlySet<Metric>): Promise<Sample>;
  /** Ends what it kept between runs. */
  close?(): Promise<void>;
}
