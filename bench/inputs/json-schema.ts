import type { RJSFSchema, UiSchema } from "@rjsf/utils";

import { type Question, steps } from "./questions.js";

export interface SchemaForm {
  schema: RJSFSchema;
  uiSchema: UiSchema;
}

const WIDGETS: Partial<Record<Question["kind"], string>> = {
  paragraph: "textarea",
  one: "radio",
  many: "checkboxes",
  confirm: "radio",
  rating: "radio",
};

function property(question: Question): RJSFSchema {
  switch (question.kind) {
    case "text":
    case "paragraph":
      return { type: "string" };
    case "one":
      return { type: "string", enum: question.options };
    case "many":
      return { type: "array", uniqueItems: true, items: { type: "string", enum: question.options } };
    case "confirm":
      return { type: "boolean" };
    case "number":
      return { type: "number", minimum: question.min, maximum: question.max };
    case "date":
      return { type: "string", format: "date" };
    case "rating":
      return { type: "integer", enum: steps(question.max).map(Number) };
  }
}

export function schemaForm(questions: Question[]): SchemaForm {
  const properties = questions.map((question) => [question.id, { ...property(question), title: question.prompt }]);
  return {
    schema: { type: "object", required: questions.map(({ id }) => id), properties: Object.fromEntries(properties) },
    uiSchema: Object.fromEntries(questions.map(({ id, kind }) => [id, { "ui:widget": WIDGETS[kind] }])),
  };
}
