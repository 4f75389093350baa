import type { Ask, AskSet } from "askpanel";

import { type ChangedFile, without } from "./changes.js";
import type { Question } from "./questions.js";

function ask(question: Question): Ask {
  const { id, prompt } = question;
  switch (question.kind) {
    case "text":
    case "paragraph":
      return { id, prompt, type: "ask_text", spec: { multiline: question.kind === "paragraph" } };
    case "one":
    case "many": {
      const options = question.options.map((label, index) => ({ id: `o${index}`, label }));
      return { id, prompt, type: "ask_select", spec: { options, multiple: question.kind === "many" } };
    }
    case "confirm":
      return { id, prompt, type: "ask_confirm", spec: {} };
    case "number":
      return { id, prompt, type: "ask_number", spec: { min: question.min, max: question.max } };
    case "date":
      return { id, prompt, type: "ask_date", spec: {} };
    case "rating":
      return { id, prompt, type: "ask_rating", spec: { max: question.max } };
  }
}

export function askSet(questions: Question[]): AskSet {
  return { specVersion: "0.1.0", asks: questions.map(ask) };
}

export function reviewSet(changed: ChangedFile[]): AskSet {
  const files = changed.map(({ path, hunks }, file) => ({
    path,
    hunks: hunks.map(({ header, lines }, index) => ({
      id: `f${file}h${index}`,
      header,
      before: `${without("+", lines).join("\n")}\n`,
      after: `${without("-", lines).join("\n")}\n`,
    })),
  }));
  return {
    specVersion: "0.1.0",
    asks: [{ id: "review", type: "ask_code_diff", prompt: "Which changes should stay?", spec: { files } }],
  };
}
