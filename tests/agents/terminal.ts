// An agent's own terminal interface, in tmux.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { expect } from "@playwright/test";

export class Terminal {
  constructor(
    readonly home,
    command,
    env,
  ) {
    const variables = Object.entries({ ...home.env, ...env, TERM: "xterm-256color", LANG: "C.UTF-8" }).map((pair) =>
      pair.join("="),
    );
    this.tmux("new-session", "-d", "-x", "140", "-y", "50", "-c", home.project, "env", "-i", ...variables, ...command);
  }

  tmux(...args) {
    return execFileSync(process.env.TMUX_PROGRAM, ["-S", join(this.home.path, "tmux"), ...args], {
      env: this.home.env,
      encoding: "utf8",
    });
  }

  screen() {
    return this.tmux("capture-pane", "-p");
  }

  shows(pattern) {
    return expect.poll(() => this.screen(), { intervals: [200] }).toMatch(pattern);
  }

  /** Each waits a moment, as a dialog that has just come up takes no key, and quick keys pass for a paste. */
  async press(...keys) {
    for (const key of keys) {
      await new Promise((resolve) => setTimeout(resolve, 700));
      this.tmux("send-keys", key);
    }
  }
}
