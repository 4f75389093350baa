// Whether somebody is looking at the page. One that was left open on a desk must not keep their phone silent.

/** How long after the last touch, key or movement the person counts as being there. */
const PRESENCE_MS = 60_000;

export class Attention {
  #lastSeen = performance.now();
  #changed = new AbortController();

  constructor() {
    const notice = (): void => {
      const wasAway = this.#remainingMs() === 0;
      this.#lastSeen = performance.now();
      if (wasAway) this.#changed.abort();
    };
    for (const type of ["pointerdown", "pointermove", "keydown", "wheel"]) {
      addEventListener(type, notice, { capture: true, passive: true });
    }
    document.addEventListener("visibilitychange", () => {
      this.#lastSeen = performance.now();
      this.#changed.abort();
    });
  }

  #remainingMs(): number {
    return document.hidden ? 0 : Math.max(0, Math.round(this.#lastSeen + PRESENCE_MS - performance.now()));
  }

  /** For how much longer the page counts as in view, and a signal for when the person leaves it or comes back. */
  now(): { remainingMs: number; changed: AbortSignal } {
    if (this.#changed.signal.aborted) this.#changed = new AbortController();
    return { remainingMs: this.#remainingMs(), changed: this.#changed.signal };
  }
}
