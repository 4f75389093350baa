// What waiting costs, and how soon it ends, with two servers on one store.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { answersWith, ASK_SET, cpuShare, type Served, start } from "./served.js";
import type { Trial } from "./trial.js";

const WAITERS = 500;
const ANSWERS = 10;

export const waiting: Trial = {
  name: `${WAITERS} waiters`,
  async run() {
    const folder = await mkdtemp(join(tmpdir(), "askpanel-bench-"));
    const [own, other] = [await start(join(folder, "rounds.db")), await start(join(folder, "rounds.db"))];
    const tokens: string[] = [];
    while (tokens.length < WAITERS) tokens.push((await own.call("/elicit", { askSet: ASK_SET })).token);
    const ends = tokens.map((token) =>
      own.call(`/elicit/result/${token}?waitMs=25000`).then(
        () => performance.now(),
        () => NaN,
      ),
    );
    await sleep(2000);
    const cpu = await cpuShare(own, 5);

    /** From sending the answers to the end of the wait. */
    async function slowest(server: Served): Promise<number> {
      const delays: number[] = [];
      while (delays.length < ANSWERS) {
        await sleep(17 * delays.length);
        const sent = performance.now();
        await server.call("/elicit/submit", { token: tokens.pop(), answers: answersWith("Because") });
        delays.push(((await ends.pop()) ?? NaN) - sent);
      }
      return Math.max(...delays);
    }
    const sample = { cpu, call: await slowest(own), elsewhere: await slowest(other) };
    await Promise.all([own.kill(), other.kill()]);
    await rm(folder, { recursive: true });
    return sample;
  },
};
