// "askpanel/server": for Node.

import { readFile } from "node:fs/promises";

import { asJson } from "../json.js";
import { loadEngine } from "./load.js";
import type { AskRequest } from "./options.js";
import { RequestError } from "./request-error.js";
import type { Report } from "./types.js";
import { validateAskSet } from "./validate.js";

export { RequestError } from "./request-error.js";
export type * from "./types.js";
export { validateAnswers, validateAskSet } from "./validate.js";

export interface RenderOptions {
  /** Goes back with the answers. */
  token?: string | undefined;
  /** On the `url` channel, where the page posts the answers. Without one, it shows them to copy. */
  submitUrl?: string | undefined;
  /** How the answers travel. `url` unless stated. */
  channel?: "url" | "mcp-apps" | "mcp-ui" | undefined;
  /** On a chat's channel, the tool that takes the answers. `elicit_submit` unless stated. */
  submitTool?: string | undefined;
}

/**
 * One self-contained HTML page that asks these questions.
 *
 * @throws {RequestError} if the request or an option is invalid.
 */
export async function renderPanel(request: AskRequest, options: RenderOptions = {}): Promise<string> {
  const { api } = await loadEngine();
  const envelope = JSON.stringify({ ...options, v: 1, request: null });
  for (const { ok, errors } of [await validateAskSet(request), api.checkEnvelope(envelope) as Report]) {
    if (!ok) throw new RequestError(errors);
  }
  return api.embed(await readFile(new URL("./panel.html", import.meta.url), "utf8"), envelope, asJson(request));
}
