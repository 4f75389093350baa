// The custom element's class: it turns attributes and properties into updates of its controller.

import { tryParse } from "../json.js";
import { Controller } from "./controller.js";

const ATTRIBUTES = {
  request: "request",
  dialect: "dialect",
  token: "token",
  "submit-url": "submitUrl",
  headers: "headers",
  theme: "theme",
  mode: "mode",
  strings: "strings",
  "draft-key": "draftKey",
  answers: "answers",
  readonly: "readonly",
  streaming: "streaming",
  closed: "closed",
} as const;
const JSON_ATTRIBUTES = ["headers", "strings", "answers"];
const FLAGS = ["readonly", "streaming"];
const PROPERTIES = [...Object.values(ATTRIBUTES), "onSubmit", "signal"];

function valueOf(attribute: string, text: string | null): unknown {
  // Templates write a flag that is off as "false".
  if (FLAGS.includes(attribute)) return text !== null && text !== "false";
  return JSON_ATTRIBUTES.includes(attribute) ? tryParse(text ?? "") : (text ?? undefined);
}

/** The class is made here and not on import, as a server has no `HTMLElement` to extend. */
export function defineElement(): void {
  if (customElements.get("ask-panel")) return;

  class AskPanel extends HTMLElement {
    static readonly observedAttributes = [...Object.keys(ATTRIBUTES), "lang"];

    readonly #values = new Map<string, unknown>();
    readonly #controller = new Controller(this);

    static {
      for (const name of PROPERTIES) {
        Object.defineProperty(this.prototype, name, {
          get(this: AskPanel) {
            return this.#values.get(name);
          },
          set(this: AskPanel, value: unknown) {
            this.#values.set(name, value ?? undefined);
            this.#controller.update();
          },
        });
      }
    }

    connectedCallback(): void {
      // What was set before the element was defined hides the accessors.
      for (const name of PROPERTIES.filter((name) => Object.hasOwn(this, name))) {
        this.#values.set(name, Reflect.get(this, name) ?? undefined);
        Reflect.deleteProperty(this, name);
      }
      this.#controller.update();
    }

    disconnectedCallback(): void {
      this.#controller.update();
    }

    attributeChangedCallback(name: keyof typeof ATTRIBUTES | "lang", _: string | null, value: string | null): void {
      if (name !== "lang") this.#values.set(ATTRIBUTES[name], valueOf(name, value));
      this.#controller.update();
    }
  }
  customElements.define("ask-panel", AskPanel);
}
