// What a keystroke sends to the server that keeps the draft, beside an attachment.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { binary } from "./binary.js";
import type { Trial } from "./trial.js";

const ASK_SET = {
  specVersion: "0.1.0",
  asks: [
    { id: "report", type: "ask_text", prompt: "What happened?", spec: {} },
    { id: "log", type: "ask_attachment", prompt: "The log", spec: { maxBytes: 5 << 20 } },
  ],
};

async function linkIn(stderr: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(stderr)) {
    const link = /http:\S+/.exec(line)?.[0];
    if (link) return link;
  }
  throw new Error("it printed no link");
}

export const saving: Trial = {
  name: "A keystroke beside 4 MiB",
  async run(browser) {
    const child = spawn(binary(), ["ask", "-", "--no-open", "--store", ":memory:"]);
    const [page, closed] = [await browser.newPage(), once(child, "close")];
    child.stdin.end(JSON.stringify(ASK_SET));
    const saved = () => page.waitForResponse((reply) => reply.request().method() === "POST");
    try {
      await page.goto(await linkIn(child.stderr));
      const file = { name: "log.txt", mimeType: "text/plain", buffer: Buffer.alloc(4 << 20, "a") };
      await Promise.all([saved(), page.locator("[type=file]").setInputFiles(file)]);
      await page.getByRole("textbox").focus();
      const started = performance.now();
      const [reply] = await Promise.all([saved(), page.keyboard.press("a")]);
      return { call: performance.now() - started, bytes: reply.request().postDataBuffer()?.length ?? NaN };
    } finally {
      child.kill("SIGKILL");
      await Promise.all([closed, page.close()]);
    }
  },
};
