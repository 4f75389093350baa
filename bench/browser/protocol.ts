// What the runner and the probe in the page agree on.

/** CSS selectors. Each after the first is looked for in the shadow root of the match before. */
export type Locator = readonly string[];

/** Milliseconds from the start of navigation. */
export interface Times {
  firstFrame: number;
  mounted: number;
}

/** A click on `target`, or a drop of a file of so many bytes. It is done when `until` is on screen, or off it. */
export interface Action {
  target: Locator;
  dropBytes?: number;
  until: Locator;
  isGone?: boolean;
}

/** Starts the console message that carries the {@link Times}. Asking for them would disturb the load. */
export const PAINTED = "painted:";

/** Where a chat host finds what it frames. */
export const FRAMED_PATH = "/framed";

export interface Probe {
  /** Reports once `first` has been painted on the screen, and `last` is in the document. */
  watch(first: Locator, last?: Locator): Promise<void>;
  /** Resolves with the milliseconds that it took. */
  act(action: Action): Promise<number>;
  /** Scrolls down half a screen in each frame. Resolves with the mean milliseconds of one. */
  scroll(): Promise<number>;
  startTyping(box: Locator): void;
  typed(box: Locator): string;
}

declare global {
  interface Window {
    probe: Probe;
  }
}
