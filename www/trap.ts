// What happens when the engine stops: by a panic, for lack of memory, or by an error thrown through it.

import { fields, reasonOf, tryParse } from "./json.js";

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

function element(name: string, properties: object, ...content: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...content);
  return made;
}

/**
 * Replaces the panel in `parent` with the cause, and with what had been entered. The engine keeps that
 * on its root element as it goes: src/panel/rescue.rs. The texts are English, as the table is in the engine.
 */
export function showTrap(parent: Element, error: unknown): void {
  const { token, ...byPosition } = fields(fields(parent.querySelector(".askpanel")).entered);
  const entered = Object.values(byPosition).flatMap((json) => tryParse(String(json)) ?? []);
  const isAnswer = (entry: unknown): boolean => "status" in fields(entry);
  const payload = { token, answers: entered.filter(isAnswer), unfinished: entered.filter((entry) => !isAnswer(entry)) };

  const value = JSON.stringify(payload, null, 2);
  const box = element("textarea", { className: "ap-input ap-json", readOnly: true, ariaLabel: "Answers JSON", value });
  const copy = (): void => {
    (box as HTMLTextAreaElement).select();
    // Where there is no clipboard, the text stays selected.
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(value))
      .catch(() => undefined);
  };
  const button = element("button", { className: "ap-button ap-primary", type: "button", onclick: copy }, "Copy JSON");
  const body = element(
    "div",
    { className: "ap-notice-body" },
    element("strong", {}, "The panel has stopped"),
    element("span", {}, `Its engine failed (${reasonOf(error)}). Copy what you had entered, or reload the page.`),
    element("div", { className: "ap-buttons" }, button),
    box,
  );
  const notice = element("div", { className: "ap-notice ap-stopped", role: "alert" }, body);
  const root = element("div", { className: "askpanel", lang: "en" }, element("div", { className: "ap-card" }, notice));
  notice.dataset.tone = "danger";
  root.dataset.state = "error";
  parent.querySelector(".askpanel")?.remove();
  parent.append(root);
}
