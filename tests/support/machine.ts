// A person's machine for one test: a project, a state folder, and a browser that only notes each link that it gets.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { asking, BINARY } from "./cli";
import { test as base } from "./mcp";
import { expect } from "./test";

class Machine {
  children = [];
  opened = 0;

  constructor(readonly folder) {
    this.project = join(folder, "shop");
    this.env = {
      PATH: process.env.PATH,
      HOME: folder,
      XDG_STATE_HOME: join(folder, "state"),
      BROWSER: `sh -c 'echo "$0" >> "${folder}/links"'`,
      GIT_CONFIG_NOSYSTEM: "1",
    };
    this.write("../.gitconfig", "[user]\nname = Test\nemail = test@example.com\n[protocol.file]\nallow = always\n");
    this.write("../links", "");
    this.newRepository(".");
  }

  write(name, content) {
    mkdirSync(dirname(join(this.project, name)), { recursive: true });
    writeFileSync(join(this.project, name), content);
  }

  git(...args) {
    return execFileSync("git", args, { cwd: this.project, env: this.env, encoding: "utf8", stdio: "pipe" });
  }

  /** With one file, which is committed. */
  newRepository(name) {
    this.write(`${name}/limits.txt`, "dry=30\nwet=60\n");
    for (const line of ["init --quiet --initial-branch=main", "add limits.txt", "commit --quiet --message First"])
      this.git("-C", name, ...line.split(" "));
  }

  /** Runs a command to its end. */
  run(args) {
    return spawnSync(BINARY, args, { cwd: this.project, env: this.env, timeout: 20_000 });
  }

  /** Starts one that prints a link. */
  async asking(...args) {
    const run = await asking(BINARY, args, { cwd: this.project, env: this.env });
    this.children.push(run);
    return run;
  }

  /** Starts one that opens the browser. */
  start(args, input = "") {
    const child = spawn(BINARY, args, { cwd: this.project, env: this.env });
    const printed = { stdout: "", stderr: "" };
    for (const name of Object.keys(printed)) child[name].on("data", (chunk) => (printed[name] += chunk));
    child.stdin.end(input);
    const finished = once(child, "close").then(([code]) => ({ code, ...printed }));
    const run = { finished, kill: (signal = "SIGKILL") => (child.kill(signal), finished) };
    this.children.push(run);
    return run;
  }

  /** The way to `askpanel mcp`, for `connect`. */
  mcp() {
    const args = ["mcp", "--port", "0"];
    return new StdioClientTransport({ command: BINARY, args, cwd: this.project, env: this.env });
  }

  get links() {
    return readFileSync(join(this.folder, "links"), "utf8").split("\n").slice(0, -1);
  }

  /** The next link that is on the browser's command line. */
  async nextLink() {
    await expect.poll(() => this.links.length).toBeGreaterThan(this.opened);
    return this.links[this.opened++];
  }

  /** The names and the bytes of all that is in the state folder. */
  get state() {
    const folder = this.env.XDG_STATE_HOME;
    const paths = (existsSync(folder) ? readdirSync(folder, { recursive: true }) : []).map((name) =>
      join(folder, name),
    );
    const isFile = (path) => statSync(path, { throwIfNoEntry: false })?.isFile();
    return paths.map((path) => `${path}\n${isFile(path) ? readFileSync(path, "latin1") : ""}`).join("\n");
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for fixtures
  machine: async ({}, use, info) => {
    const machine = new Machine(info.outputPath());
    await use(machine);
    await Promise.all(machine.children.map((child) => child.kill()));
  },
});

export async function post(url, body, headers = {}) {
  const response = await fetch(url, { method: "POST", body: JSON.stringify(body), headers });
  return { status: response.status, ...(await response.json().catch(() => ({}))) };
}

/** The secret that a link ends in. */
export const secretOf = (link) => new URL(link).pathname.split("/").pop();
