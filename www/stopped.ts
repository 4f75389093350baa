// What a person sees once the engine has stopped.

import { fields, reasonOf, tryParse } from "./json.js";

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
