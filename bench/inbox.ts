// The inbox with so many open rounds: its first frame, a new round, and its cost while nothing happens.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { quiet } from "./browser/quiet.js";
import { ASK_SET, cpuShare, start } from "./served.js";
import type { Trial } from "./trial.js";

export const inbox = (count: number): Trial => ({
  name: `${count.toLocaleString("en")} rounds`,
  async run(browser) {
    const folder = await mkdtemp(join(tmpdir(), "askpanel-bench-"));
    const server = await start(join(folder, "rounds.db"));
    for (let round = 0; round < count; round++) await server.call("/elicit", { askSet: ASK_SET });
    const [inbox, page] = [await start(join(folder, "rounds.db"), "inbox", "--no-open"), await browser.newPage()];
    /** The time of the frame in which the list has so many rows. */
    const listed = async (rows: number) => {
      const now = (rows: number) => document.querySelectorAll("[data-round-id]").length >= rows && Date.now();
      return Number(await (await page.waitForFunction(now, rows)).jsonValue());
    };
    await quiet(browser);
    const opened = Date.now();
    await page.goto(inbox.link, { waitUntil: "commit" });
    const [firstFrame, mounted] = [(await listed(1)) - opened, (await listed(count)) - opened];
    await quiet(browser);
    const cpu = await cpuShare(inbox, 6);
    const asked = Date.now();
    await server.call("/elicit", { askSet: ASK_SET });
    const showing = (await listed(count + 1)) - asked;
    await Promise.all([page.close(), inbox.kill(), server.kill()]);
    await rm(folder, { recursive: true });
    return { firstFrame, mounted, cpu, showing };
  },
});
