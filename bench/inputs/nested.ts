// JSON Schemas that nest, as those of Pydantic models do.
import type { RJSFSchema } from "@rjsf/utils";

import { setOf } from "./rich.js";

const object = (properties: Record<string, RJSFSchema>): RJSFSchema => ({
  type: "object",
  properties,
  required: Object.keys(properties),
});

const TEXT: RJSFSchema = { type: "string", maxLength: 80 };
const LINE = object({ sku: TEXT, quantity: { type: "integer", minimum: 1 } });
const ADDRESS = object({ street: TEXT, city: TEXT, country: { type: "string", enum: ["DE", "FR", "JP"] } });

export const order = (): RJSFSchema =>
  object({
    customer: object({ name: TEXT, email: { type: "string", format: "email" }, address: ADDRESS }),
    lines: { type: "array", items: LINE, minItems: 1 },
    payment: { oneOf: ["card", "bank"].map((by) => object({ by: { const: by }, number: TEXT })) },
    tags: { type: "array", items: TEXT },
    labels: { type: "object", additionalProperties: TEXT },
  });

const lines = (count: number) => Array.from({ length: count }, (_, at) => ({ sku: `SKU-${at}`, quantity: at + 1 }));

export const linesForRjsf = (count: number) => ({
  schema: object({ lines: { type: "array", items: LINE } }),
  formData: { lines: lines(count) },
});

export function linesForAskpanel(count: number) {
  const items = [
    { id: "sku", type: "ask_text", prompt: "sku", spec: { maxLen: 80 } },
    { id: "quantity", type: "ask_number", prompt: "quantity", spec: { integer: true, min: 1 } },
  ] as const;
  return {
    request: setOf({ id: "lines", type: "ask_list", prompt: "lines", spec: { items } }),
    answers: [{ id: "lines", type: "ask_list", status: "answered", value: lines(count) }],
  };
}
