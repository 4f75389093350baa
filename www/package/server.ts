// "askpanel/server": for Node.

import { readFile } from "node:fs/promises";

import { initSync, writePage } from "#page-writer";

import { asJson } from "../json.js";
import { needsFullWidget } from "../needs.js";
import { RequestError } from "./index.js";
import type { AskRequest } from "./options.js";
import type { Dialect, Report } from "./types.js";

export type * from "./types.js";
export { RequestError, validateAnswers, validateAskSet } from "./index.js";

export interface RenderOptions {
  /** The format of the request. Without one, its shape decides. */
  dialect?: Dialect | undefined;
  /** Goes back with the answers. */
  token?: string | undefined;
  /** On the `url` channel, where the page posts the answers. Without one, it shows them to copy. */
  submitUrl?: string | undefined;
  /** How the answers travel. `url` unless stated. */
  channel?: "url" | "mcp-apps" | "mcp-ui" | undefined;
  /** On a chat's channel, the tool that takes the answers. `elicit_submit` unless stated. */
  submitTool?: string | undefined;
}

let starting: Promise<void> | undefined;

async function startWriter(): Promise<void> {
  initSync({ module: await WebAssembly.compile(await readFile(new URL("./page-writer.wasm", import.meta.url))) });
}

/**
 * One self-contained HTML page that asks these questions.
 *
 * @throws {RequestError} if the request or an option is invalid.
 */
export async function renderPanel(request: AskRequest, options: RenderOptions = {}): Promise<string> {
  await (starting ??= startWriter());
  const envelope = JSON.stringify({ ...options, v: 1, request: null });
  const isForChat = options.channel === "mcp-apps" || options.channel === "mcp-ui";
  const json = asJson(request);
  // Each URL is written out, so that a bundler sees all three files.
  const widget = needsFullWidget(json, options.dialect)
    ? new URL("./panel-full.html", import.meta.url)
    : new URL("./panel.html", import.meta.url);
  const page = await readFile(isForChat ? widget : new URL("./page.html", import.meta.url), "utf8");
  try {
    return writePage(page, envelope, json);
  } catch (thrown) {
    throw typeof thrown === "string" ? new RequestError((JSON.parse(thrown) as Report).errors) : thrown;
  }
}
