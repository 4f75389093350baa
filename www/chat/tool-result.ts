// What a tool said. Hosts strip or replace parts of a result, so each part is tried.

import { fields, type Fields, text, tryParse } from "../json.js";
import type { Delivery } from "../stage.js";

function texts(result: Fields): string[] {
  const blocks: unknown[] = Array.isArray(result.content) ? result.content : [];
  return blocks.flatMap((block) => text(fields(block).text) ?? []);
}

/** The JSON object in a text, also where a sentence stands around it. */
function objectIn(prose: string): Fields {
  return fields(tryParse(prose.slice(prose.indexOf("{"), prose.lastIndexOf("}") + 1)));
}

/** The tool's own JSON, such as `{pending, token, tier}`. */
export function bodyOf(result: Fields): Fields {
  const { renderedTier: tier, token } = fields(fields(result._meta).elicitkit);
  const parts = [{ tier, token }, ...texts(result).map(objectIn), fields(result.structuredContent)];
  return parts.reduce((body, part) => ({ ...body, ...part }));
}

/** Why the tool refused, if it did. */
export function refusalOf(result: Fields): { status: number; errors: unknown[] } | undefined {
  const { ok, errors, status } = bodyOf(result);
  if (result.isError !== true && ok !== false) return undefined;
  return { status: typeof status === "number" ? status : 422, errors: Array.isArray(errors) ? errors : texts(result) };
}

export function deliveryOf(result: Fields): Delivery {
  const refusal = refusalOf(result);
  if (!refusal) return { kind: "accepted" };
  return { kind: "reply", status: refusal.status, text: JSON.stringify({ ok: false, errors: refusal.errors }) };
}
