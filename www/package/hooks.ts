// What `ask()` and the harness hear of their element, beyond its public events.

import type { Submission } from "./types.js";

interface Hooks {
  /** The round turned out to have answers from elsewhere. */
  onAnsweredElsewhere?: (submission: Submission) => void;
  /** The person has given up on a delivery. With this hook, the panel offers that. */
  onLeave?: () => void;
  /** The element was taken away, and no delivery is under way. */
  onGone?: () => void;
}

/** From the registry, as each entry of the package is bundled with its own copy of this file. */
const HOOKS = Symbol.for("askpanel.hooks");

export function hooksOf(element: Element & { [HOOKS]?: Hooks }): Hooks {
  return (element[HOOKS] ??= {});
}
