// Serves one scene on loopback, from memory.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

import type { Files } from "./files.js";
import type { Scene } from "./scene.js";

export interface Site {
  url: string;
  /** Every body sent so far, where that is known. */
  sent?: Uint8Array[];
  close(): void;
}

const TYPES: Record<string, string> = { ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
const WITHOUT_WASM = "script-src 'self' 'unsafe-inline'";
const MCP_APPS_DEFAULT =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data:; media-src 'self' data:; connect-src 'none'";

function policyOf({ chat, engine }: Scene, path: string): string | undefined {
  const isHost = chat === "frame" && path === "/";
  if (chat) return isHost ? undefined : MCP_APPS_DEFAULT;
  return engine === "js" ? WITHOUT_WASM : undefined;
}

export async function serve(files: Files, scene: Scene): Promise<Site> {
  const sent: Uint8Array[] = [];
  const server = createServer(({ url = "" }, response) => {
    const body = files.get(url);
    if (!body) return void response.writeHead(404).end();
    sent.push(body);
    const policy = policyOf(scene, url);
    if (policy) response.setHeader("content-security-policy", policy);
    // A sandboxed frame is of no origin, and loads a module only with this.
    if (scene.chat === "frame") response.setHeader("access-control-allow-origin", "*");
    response.setHeader("content-type", TYPES[extname(url)] ?? "text/html").end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, sent, close: () => server.close().closeAllConnections() };
}
