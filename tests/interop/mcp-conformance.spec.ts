// The official MCP conformance suite, against `askpanel serve`.

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { test } from "../support/mcp";
import { expect } from "../support/test";

// The others need tools and resources of the suite's own naming, or capabilities that askpanel does not announce.
for (const scenario of [
  "server-initialize",
  "ping",
  "tools-list",
  "resources-list",
  "server-sse-multiple-streams",
  "dns-rebinding-protection",
]) {
  test(`the conformance scenario ${scenario} passes`, async ({ serve }, info) => {
    const { link } = await serve();
    // The suite imports a function of Node 22 that its server scenarios do not call.
    const load = `export async function load(url, context, next) {
      const loaded = await next(url, context);
      return url.includes("/conformance/dist/") ? { ...loaded, source: String(loaded.source).replace(/globSync as \\w+,/, "") } : loaded;
    }`;
    writeFileSync(info.outputPath("without-glob.mjs"), load);
    const suite = `${process.cwd()}/node_modules/@modelcontextprotocol/conformance/dist/index.js`;
    const args = ["--loader", "./without-glob.mjs", suite, "server", "--url", `${link}/mcp`, "--scenario", scenario];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: info.outputPath(), encoding: "utf8" });
    expect([status, stdout + stderr]).toEqual([0, expect.stringMatching(/Passed: ([1-9]\d*)\/\1, 0 failed/)]);
  });
}
