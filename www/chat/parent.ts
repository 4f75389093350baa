// The window that frames us: the only one that we listen to or speak to.

import { fields, type Fields } from "../json.js";

type Listener = (message: Fields) => void;

export class Parent {
  readonly #listeners: Listener[] = [];
  readonly #stop = new AbortController();
  /** Some hosts speak before we are ready, so each listener is first given what it missed. */
  #missed: Fields[] | undefined = [];

  constructor() {
    const receive = (event: MessageEvent): void => {
      if (event.source !== window.parent || window.parent === window) return;
      const message = fields(event.data);
      this.#missed?.push(message);
      for (const listener of [...this.#listeners]) listener(message);
    };
    window.addEventListener("message", receive, { signal: this.#stop.signal });
  }

  listen(listener: Listener): void {
    this.#listeners.push(listener);
    this.#missed?.forEach(listener);
  }

  /** Says that every listener is there. */
  forgetMissed(): void {
    this.#missed = undefined;
  }

  ignore(): void {
    this.#stop.abort();
    this.forgetMissed();
  }

  /** A host's origin is often opaque, and a frame's parent cannot change, so any origin will do. */
  post(message: Fields): void {
    window.parent.postMessage(message, "*");
  }
}
