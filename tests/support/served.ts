// The real `askpanel serve`, behind a proxy that a test can make misbehave.

import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";

import { asking, BINARY } from "./cli";
import { test as base } from "./embedded";

/** What the proxy can do with a request. `pass()` sends it on, and resolves with the server's reply. */
export const FAULTS = {
  none: async (pass, response) => {
    const { status, headers, body } = await pass();
    response.writeHead(status, headers).end(body);
  },
  dropRequest: (_, response) => response.destroy(),
  cutReply: (pass, response) => pass().then(() => response.destroy()),
  cutBody: async (pass, response) => {
    const { status, headers, body } = await pass();
    response.writeHead(status, headers).write(body.subarray(0, 5), () => response.destroy());
  },
  badGateway: (pass, response) => pass().then(() => response.writeHead(502).end("<h1>Bad gateway</h1>")),
  double: (pass, response) => pass().then(() => FAULTS.none(pass, response)),
};

export class Served {
  folder = mkdtempSync(join(tmpdir(), "askpanel-"));
  /** For a submit, and for a question about how a round stands. */
  faults = { submit: FAULTS.none, result: FAULTS.none };
  started = [];

  proxy = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const route = /^\/elicit\/(submit|result)/.exec(url)?.[1];
    const gone = new AbortController();
    response.on("close", () => route === "result" && gone.abort());
    try {
      const body = await buffer(request);
      const pass = async () => {
        const sent = forward(this.direct + url, { method, headers, agent: false, signal: gone.signal });
        const [reply] = await once(sent.on("error", () => {}).end(body), "response");
        return { status: reply.statusCode, headers: reply.headers, body: await buffer(reply) };
      };
      await ((method !== "OPTIONS" && this.faults[route]) || FAULTS.none)(pass, response);
    } catch {
      response.destroy();
    }
  });

  async start(...flags) {
    const store = join(this.folder, "rounds.db");
    this.server = await asking(BINARY, ["serve", "--port", "0", "--store", store, ...flags]);
    this.started.push(this.server);
    this.direct = this.server.link;
    if (!this.proxy.listening) await once(this.proxy.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.proxy.address().port}`;
  }

  async call(path, body?) {
    return (await fetch(this.direct + path, body && { method: "POST", body: JSON.stringify(body) })).json();
  }

  /** Opens a round. Its link goes through the proxy, and its methods do not. */
  async open(askSet) {
    const { token } = await this.call("/elicit", { askSet });
    return {
      token,
      link: `${this.url}/r/${token}`,
      submit: (answers) => this.call("/elicit/submit", { token, answers }),
      stored: async () => (await this.call(`/elicit/result/${token}`)).answers,
    };
  }

  async stop() {
    await Promise.all(this.started.map((server) => server.kill()));
    this.proxy.closeAllConnections();
    this.proxy.close();
    rmSync(this.folder, { recursive: true });
  }
}

export const test = base.extend({
  /** Not started yet, so that a test can give it flags. */
  served: async ({ page }, use) => {
    const served = new Served();
    await use(served);
    await page.close();
    await served.stop();
  },
});

export const answered = (id, type, value) => ({ id, type: `ask_${type}`, status: "answered", value });
