// What a tool said. Hosts strip or replace parts of a result, so each part is tried.

import { deliveryFor, reasonsIn, timeoutAfter } from "../delivery/refusal.js";
import { ACCEPTED, type Delivery } from "../host.js";
import { fields, type Fields, text, tryParse } from "../json.js";

/** A host may ask the person before it calls a tool, so this is longer than the wait for a server. */
export const TOOL_SECONDS = 60;
export const TOOL_TIMEOUT = timeoutAfter(TOOL_SECONDS);

/** A tool's `status` is the one that the server's HTTP route would give. */
interface Refusal {
  status: number;
  errors: unknown[];
}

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
export function refusalOf(result: Fields): Refusal | undefined {
  const body = bodyOf(result);
  if (result.isError !== true && body.ok !== false) return undefined;
  const errors = reasonsIn(body);
  return {
    status: typeof body.status === "number" ? body.status : 422,
    errors: errors.length > 0 ? errors : texts(result),
  };
}

export function deliveryOf(result: Fields): Delivery {
  const refusal = refusalOf(result);
  return refusal ? deliveryFor(refusal.status, refusal.errors) : ACCEPTED;
}
