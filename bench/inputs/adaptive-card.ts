import { type Question, steps } from "./questions.js";

function choiceSet(titles: string[], isMultiSelect = false): object {
  const choices = titles.map((title) => ({ title, value: title }));
  return { type: "Input.ChoiceSet", style: "expanded", isMultiSelect, choices };
}

function input(question: Question): object {
  switch (question.kind) {
    case "text":
    case "paragraph":
      return { type: "Input.Text", isMultiline: question.kind === "paragraph" };
    case "one":
    case "many":
      return choiceSet(question.options, question.kind === "many");
    case "confirm":
      // A toggle cannot tell "no" from "not answered".
      return choiceSet(["Yes", "No"]);
    case "number":
      return { type: "Input.Number", min: question.min, max: question.max };
    case "date":
      return { type: "Input.Date" };
    case "rating":
      return choiceSet(steps(question.max));
  }
}

export function adaptiveCard(questions: Question[]): object {
  return {
    type: "AdaptiveCard",
    version: "1.5",
    body: questions.map((question) => ({
      ...input(question),
      id: question.id,
      label: question.prompt,
      isRequired: true,
      errorMessage: "Answer this.",
    })),
    actions: [{ type: "Action.Submit", title: "Submit" }],
  };
}
