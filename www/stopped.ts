// What a person sees once the engine has stopped.

import { element } from "./dom.js";
import { fields, reasonOf, tryParse } from "./json.js";

/**
 * Replaces the panel in `parent` with the cause, and with what had been entered. The engine keeps that
 * on its root element as it goes: src/state/crash_backup.rs. The texts are English, as the table is in the engine.
 */
export function showTrap(parent: Element, error: unknown): void {
  const { token, ...byPosition } = fields(fields(parent.querySelector(".askpanel")).entered);
  const entered = Object.values(byPosition).flatMap((json) => tryParse(String(json)) ?? []);
  const isAnswer = (entry: unknown): boolean => "status" in fields(entry);
  const payload = { token, answers: entered.filter(isAnswer), unfinished: entered.filter((entry) => !isAnswer(entry)) };

  const value = JSON.stringify(payload, null, 2);
  const box = element("textarea", [value], { class: "ap-input ap-json", readonly: "", "aria-label": "Answers JSON" });
  const button = element("button", ["Copy JSON"], { class: "ap-button ap-primary", type: "button" });
  button.addEventListener("click", () => {
    (box as HTMLTextAreaElement).select();
    // Where there is no clipboard, the text stays selected.
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(value))
      .catch(() => undefined);
  });
  const parts = [
    element("strong", ["The panel has stopped"]),
    element("span", [`Its engine failed (${reasonOf(error)}). Copy what you had entered, or reload the page.`]),
    element("div", [button], { class: "ap-buttons" }),
    box,
  ];
  const body = element("div", parts, { class: "ap-notice-body" });
  const notice = element("div", [body], { class: "ap-notice ap-stopped", role: "alert", "data-tone": "danger" });
  const card = element("div", [notice], { class: "ap-card" });
  const root = element("div", [card], { class: "askpanel", lang: "en", "data-state": "error" });
  parent.querySelector(".askpanel")?.remove();
  parent.append(root);
}
