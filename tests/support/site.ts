// A web server for one test. Its submit route is a stand-in that a test can make misbehave.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";

export const PAGE = readFileSync("target/web/page.html", "utf8");
/** The packing for chat hosts. */
export const PANEL = readFileSync("target/web/panel.html", "utf8");

const SLOT = '<script id="askpanel-request" type="application/json">';
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/** The page around any envelope, also one that `askpanel render` would refuse. */
export const pageWith = (envelope, page = PAGE) =>
  page.replace(SLOT, () => SLOT + JSON.stringify({ v: 1, ...envelope }).replaceAll("<", "\\u003c"));

export const json = (status, body) => (response) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));

export class Site {
  url = "";
  pages = new Map();
  folder;
  policy;
  gets = [];
  posts = [];
  onPost = json(200, { ok: true });

  server = createServer(async (request, response) => {
    const path = new URL(request.url, this.url).pathname;
    if (request.method === "POST") {
      this.posts.push({ headers: request.headers, body: JSON.parse(await text(request)) });
      return this.onPost(response);
    }
    this.gets.push(path);
    if (this.policy) response.setHeader("content-security-policy", this.policy);
    response.setHeader("content-type", TYPES[extname(path) || ".html"] ?? "image/svg+xml");
    try {
      response.end(this.pages.get(path) ?? readFileSync(join(this.folder, path.replace(/\/$/, "/index.html"))));
    } catch {
      response.writeHead(404).end();
    }
  });

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }
}
