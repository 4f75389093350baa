// The floor for forms: native controls, with no state and no checks but the browser's.

import { type Question, steps } from "../inputs/questions.js";
import { readInput, root } from "./page.js";

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElement {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function field(question: Question): HTMLElement {
  const { id, prompt } = question;
  const common = { name: id, required: true };
  const box = (control: HTMLElement) => make("p", { id }, make("label", {}, prompt, make("br", {}), control));
  const choices = (type: string, values: string[]) => {
    const labels = values.map((value) => make("label", {}, make("input", { name: id, type, value }), value));
    return make("fieldset", { id }, make("legend", {}, prompt), ...labels);
  };
  switch (question.kind) {
    case "text":
    case "date":
      return box(make("input", { ...common, type: question.kind }));
    case "paragraph":
      return box(make("textarea", common));
    case "number":
      return box(make("input", { ...common, type: "number", min: `${question.min}`, max: `${question.max}` }));
    case "one":
      return choices("radio", question.options);
    case "many":
      return choices("checkbox", question.options);
    case "confirm":
      return choices("radio", ["Yes", "No"]);
    case "rating":
      return choices("radio", steps(question.max));
  }
}

root.append(make("form", {}, ...(readInput() as Question[]).map(field), make("button", {}, "Submit")));
