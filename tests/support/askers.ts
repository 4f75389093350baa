// Real askers on one machine, and further devices to answer them on.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { mergeTests } from "@playwright/test";

import { asking, BINARY } from "./cli";
import { test as withPackage } from "./embedded";
import { test as withMachine } from "./machine";
import { Panel } from "./panel";
import { ask, setOf } from "./requests";

export const PAIR = setOf(ask("name", "text"), ask("city", "text"));
export const field = (panel, id) => panel.ask(id).locator("input, textarea").first();
/** The most that may be unsaved, in milliseconds. */
export const UNSAVED_MS = 1000;

export const test = mergeTests(withMachine, withPackage).extend({
  /** Opens a link in a browser that shares nothing with the others. */
  device: async ({ browser }, use) => {
    const pages = [];
    await use(async (link) => {
      pages.push(await browser.newPage({ locale: "en-US" }));
      await pages.at(-1).goto(link);
      return new Panel(pages.at(-1));
    });
    await Promise.all(pages.map((page) => page.close()));
  },

  /** Runs `askpanel ask` on a request. */
  asker: ({ machine }, use) =>
    use((request, ...flags) => {
      machine.write("../request.json", JSON.stringify(request));
      return machine.asking("ask", "../request.json", "--no-open", ...flags);
    }),

  /** Runs `askpanel hook claude` on one of the events that Claude Code has sent. */
  hook: ({ machine }, use) =>
    use(async (name, input = {}) => {
      const event = JSON.parse(
        readFileSync(`tests/agents/events/${name}.json`, "utf8").replaceAll("{{home}}", machine.folder),
      );
      machine.write("../event", JSON.stringify({ ...event, tool_input: { ...event.tool_input, ...input } }));
      // A write past a limit on file size is then an error, as on a full disk, and no signal.
      const script = ['trap "" XFSZ; exec "$0" hook claude --no-open < "$1"', BINARY, join(machine.folder, "event")];
      const run = await asking("sh", ["-c", ...script], { cwd: machine.project, env: machine.env });
      machine.children.push(run);
      return run;
    }),
});

export const inboxOf = (machine) => machine.asking("inbox", "--port", "0", "--no-open");
export const serverOf = (machine, ...flags) => machine.asking("serve", "--port", "0", ...flags);
