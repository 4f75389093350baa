// WebKitGTK's MiniBrowser, over plain WebDriver. It has no headless mode, so it gets a virtual display.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { expect } from "@playwright/test";

const KEYS = { Enter: "\uE006", "\n": "\uE006", ArrowDown: "\uE015" };

export async function webkit() {
  const { send, stop } = await startDriver();
  const { sessionId } = await send("POST", "/session", { capabilities: {} }).catch(async (error) => {
    await stop();
    throw error;
  });
  const command = (method, path, body?) => send(method, `/session/${sessionId}${path}`, body);
  const act = (type, ...actions) => command("POST", "/actions", { actions: [{ id: type, type, actions }] });
  const evaluate = (script, ...args) =>
    command("POST", "/execute/sync", { script: `return (${script})(...arguments)`, args });
  return {
    goto: (url) => command("POST", "/url", { url }),
    async resize(width, height) {
      const toolbar = await evaluate(() => outerHeight - innerHeight);
      await command("POST", "/window/rect", { width, height: height + toolbar });
      await expect.poll(() => evaluate(() => innerWidth)).toBe(width);
    },
    evaluate,
    click: (x, y) =>
      act(
        "pointer",
        { type: "pointerMove", x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ),
    drag: ([x, y], [toX, toY]) =>
      act(
        "pointer",
        { type: "pointerMove", x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerMove", x: (x + toX) >> 1, y: toY },
        { type: "pointerMove", x: toX, y: toY },
        { type: "pointerUp", button: 0 },
      ),
    press: (key) => act("key", ...["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key }))),
    screenshot: async () => Buffer.from(await command("GET", "/screenshot"), "base64"),
    close: stop,
  };
}

async function startDriver() {
  const { WEBKIT_WEBDRIVER, XVFB_RUN } = process.env;
  if (!WEBKIT_WEBDRIVER || !XVFB_RUN) {
    throw new Error("Set WEBKIT_WEBDRIVER and XVFB_RUN to the paths of those programs, or run `cargo xtask test`");
  }
  const port = await freePort();
  const home = mkdtempSync(join(tmpdir(), "askpanel-"));
  const args = ["--auto-servernum", "--server-args=-screen 0 1400x1200x24", WEBKIT_WEBDRIVER, `--port=${port}`];
  const child = spawn(XVFB_RUN, args, {
    // A process group of its own, so that one signal ends the display, the driver and the browser.
    detached: true,
    stdio: ["ignore", "ignore", "pipe"],
    // Nothing else is passed on, to keep it from the user's desktop, settings and proxy.
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, LC_ALL: "C.UTF-8", NO_AT_BRIDGE: "1" },
  });
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));
  child.on("error", (error) => (log += error));
  let hasEnded = false;
  const ended = new Promise((done) => child.on("close", done)).then(() => (hasEnded = true));

  const signal = () => {
    if (child.pid && !hasEnded) process.kill(-child.pid, "SIGTERM");
  };
  process.once("exit", signal);
  const stop = async () => {
    process.off("exit", signal);
    signal();
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  const send = async (method, path, body?) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${method} ${path}: ${value.error}: ${value.message}\n${log}`);
    return value;
  };

  try {
    await expect(async () => hasEnded || (await send("GET", "/status"))).toPass({ timeout: 90_000 });
    if (hasEnded) throw new Error("it ended at once");
  } catch (cause) {
    await stop();
    throw new Error(`WebKitWebDriver did not start\n${log}`, { cause });
  }
  return { send, stop };
}

/** The driver cannot pick a port and say which. */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
