import type { Question } from "./questions.js";

function element(question: Question): object {
  switch (question.kind) {
    case "text":
      return { type: "text" };
    case "paragraph":
      return { type: "comment" };
    case "one":
      return { type: "radiogroup", choices: question.options };
    case "many":
      return { type: "checkbox", choices: question.options };
    case "confirm":
      return { type: "boolean" };
    case "number":
      return { type: "text", inputType: "number", min: question.min, max: question.max };
    case "date":
      return { type: "text", inputType: "date" };
    case "rating":
      return { type: "rating", rateType: "stars", rateMax: question.max };
  }
}

export function survey(questions: Question[]): object {
  return {
    elements: questions.map((question) => ({
      ...element(question),
      name: question.id,
      title: question.prompt,
      isRequired: true,
    })),
  };
}
