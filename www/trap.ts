// Noticing that the engine has stopped: by a panic, for lack of memory, or by an error thrown through it.

import { reasonOf } from "./json.js";

export interface Trap {
  /** Why the engine has stopped, once it has. */
  cause?: Error;
  listeners: Set<(cause: Error) => void>;
}

/** Every call into the engine goes through an export, event handlers too. Whatever escapes one has left it broken. */
export function guarded(exports: WebAssembly.Exports, trap: Trap): WebAssembly.Exports {
  const guard =
    (call: (...parts: unknown[]) => unknown) =>
    (...parts: unknown[]): unknown => {
      // Timers and promises go on calling in, and there is nothing more to say to them.
      if (trap.cause) return undefined;
      try {
        return call(...parts);
      } catch (error) {
        const cause = (trap.cause ??= error instanceof Error ? error : new Error(reasonOf(error)));
        for (const listener of [...trap.listeners]) if (trap.listeners.delete(listener)) listener(cause);
        throw error;
      }
    };
  const entries = Object.entries(exports).map(([name, value]) => [
    name,
    typeof value === "function" ? guard(value as () => unknown) : value,
  ]);
  return Object.fromEntries(entries) as WebAssembly.Exports;
}
