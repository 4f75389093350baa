// A Windows of Wine's, with askpanel in a folder that has a space in its name.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";

import { test as base, expect } from "../support/test";
import { unpack } from "./archives";

export const PROGRAM = "C:\\my tools\\askpanel.exe";

class Wine {
  prefix = mkdtempSync(join(tmpdir(), "askpanel-wine-"));
  drive = join(this.prefix, "drive_c");
  // Without those two libraries, it offers to download nothing.
  env = {
    PATH: process.env.PATH,
    HOME: this.prefix,
    WINEPREFIX: this.prefix,
    WINEDEBUG: "-all",
    WINEDLLOVERRIDES: "mscoree,mshtml=",
    LANG: "C.UTF-8",
  };
  git = createServer({ allowHalfOpen: true }, async (socket) =>
    socket.end(this.runGit(await buffer(socket.iterator({ destroyOnReturn: false })))),
  );

  async start() {
    this.wineserver("--persistent");
    execFileSync(process.env.WINE, ["wineboot", "--init"], { env: this.env, stdio: "ignore" });
    unpack("x86_64-pc-windows-gnu", dirname(this.path(PROGRAM)));
    const compile = (name, output, ...flags) => {
      const source = `tests/platforms/stand-ins/${name}.c`;
      execFileSync(process.env.PYTHON, [
        "-m",
        "ziglang",
        "cc",
        "-target",
        "x86_64-windows-gnu",
        source,
        ...flags,
        "-o",
        join(this.drive, "windows/system32", output),
      ]);
    };
    compile("bcryptprimitives", "bcryptprimitives.dll", "-shared", "-ladvapi32");
    compile("git", "git.exe", "-lws2_32");
    await once(this.git.listen(0, "127.0.0.1"), "listening");
    this.env.GIT_PORT = this.git.address().port;
  }

  stop() {
    this.git.close();
    // This ends the programs of its own prefix alone.
    this.wineserver("--kill");
    this.wineserver("--wait");
    rmSync(this.prefix, { recursive: true });
  }

  wineserver(flag) {
    execFileSync(join(dirname(process.env.WINE), "wineserver"), [flag], { env: this.env, stdio: "ignore" });
  }

  /** Where a path of Windows is on this machine. */
  path(windowsPath) {
    return /^C:/i.test(windowsPath) ? join(this.drive, windowsPath.slice(2).replaceAll("\\", "/")) : windowsPath;
  }

  runGit(call) {
    const words = call.toString("latin1", 1).split("\0");
    const [cwd, index, ...args] = words.splice(0, call[0]).map((word) => this.path(word).replace(/^\.\\/, "./"));
    const env = { PATH: process.env.PATH, ...(index && { GIT_INDEX_FILE: index }) };
    const { status, stdout, stderr } = spawnSync("git", args, {
      cwd,
      env,
      input: Buffer.from(words.join("\0"), "latin1"),
    });
    // Git for Windows writes a path as C:/folder.
    return Buffer.concat([
      Buffer.from([status]),
      Buffer.from((status ? stderr : stdout).toString("latin1").replaceAll(this.drive, "C:"), "latin1"),
    ]);
  }

  /** Starts a program. Wine cannot use the sockets that Node gives a child, so `cat` makes pipes of them. */
  spawn(args, { program = PROGRAM, cwd = this.drive, input = "", env = {} } = {}) {
    const script = 'exec "$0" "$@" < <(cat) > >(cat) 2> >(cat >&2)';
    const child = spawn("bash", ["-c", script, process.env.WINE, program, ...args], {
      cwd,
      env: { ...this.env, ...env },
    });
    const printed = { stdout: "", stderr: "" };
    for (const name of Object.keys(printed)) child[name].on("data", (chunk) => (printed[name] += chunk));
    child.stdin.end(input);
    const finished = once(child, "close").then(([code]) => ({ code, ...printed }));
    const link = async () => {
      await expect.poll(() => printed.stderr, { timeout: 60_000 }).toMatch(/http:\S+\s/);
      return /http:\S+/.exec(printed.stderr)[0];
    };
    return { finished, link, kill: (signal = "SIGKILL") => (child.kill(signal), finished) };
  }

  /** Runs one to its end, which must be a success. Returns its stdout. */
  async run(args, options) {
    const { code, stdout, stderr } = await this.spawn(args, options).finished;
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  }
}

export const test = base.extend({
  wine: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const wine = new Wine();
      await wine.start();
      await use(wine);
      wine.stop();
    },
    { scope: "worker", timeout: 300_000 },
  ],
});
