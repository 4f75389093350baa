// `cargo xtask soak [MINUTES]`: two servers on one store, 500 waiters, steady rounds and random kills.
// It fails if anything that was acknowledged is lost, or if memory, descriptors or the file keep growing.

import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { answersWith, ASK_SET, type Reply, type Served, start } from "./served.js";
import { median } from "./statistics.js";

const MINUTES = Number(process.argv[2] ?? 20);
const WAITERS = 500;
const TTL_SECONDS = 60;
/** The medians of the last quarter may be this many times those of the third. */
const MOST_GROWTH = 1.25;

const folder = mkdtempSync(join(tmpdir(), "askpanel-soak-"));
const launch = () => start(join(folder, "rounds.db"), "serve", "--ttl", String(TTL_SECONDS));
/** Only the second is killed, so that a leak in the first has time to show. */
const servers: [Served, Served] = [await launch(), await launch()];
const end = Date.now() + MINUTES * 60_000;
const counts = { rounds: 0, retries: 0, kills: 0, lost: 0 };
const samples: Record<"memory" | "descriptors" | "file", number>[] = [];

let seed = 16;
const below = (count: number) => Math.floor((((seed = Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * count);

/** Tries either server until one replies. */
async function call(path: string, body?: object): Promise<Reply> {
  for (;;) {
    const reply = await servers[below(2) ? 0 : 1].call(path, body).catch(() => undefined);
    if (reply) return reply;
    counts.retries++;
    await sleep(50);
  }
}

async function waitFor(token: string): Promise<Reply> {
  const reply = await call(`/elicit/result/${token}?waitMs=25000`);
  return reply.status === 200 && !reply.answers ? waitFor(token) : reply;
}

async function askAgainAndAgain(): Promise<void> {
  await sleep(below(10_000));
  while (Date.now() < end) {
    const { token } = await call("/elicit", { askSet: ASK_SET });
    const [waited, value] = [waitFor(token), `Answer ${counts.rounds++}`];
    await sleep(below(30_000));
    const replies = [
      await call("/elicit/submit", { token, answers: answersWith(value) }),
      await waited,
      await call(`/elicit/result/${token}`),
    ];
    if (replies.some((reply) => reply.answers?.[0]?.value !== value)) {
      counts.lost++;
      console.error(value, replies);
    }
  }
}

async function killAgainAndAgain(): Promise<void> {
  for (await sleep(below(20_000)); Date.now() < end; await sleep(below(20_000))) {
    await servers[1].kill();
    servers[1] = await launch();
    counts.kills++;
  }
}

async function measure(): Promise<void> {
  for (await sleep(2000); Date.now() < end; await sleep(2000)) {
    const file = readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
    samples.push({ memory: servers[0].memory(), descriptors: servers[0].descriptors(), file });
  }
}

await Promise.all([killAgainAndAgain(), measure(), ...Array.from({ length: WAITERS }, askAgainAndAgain)]);
await Promise.all(servers.map((server) => server.kill()));
rmSync(folder, { recursive: true });

console.log(`${MINUTES} minutes:`, counts);
let grows = false;
for (const name of ["memory", "descriptors", "file"] as const) {
  const inQuarter = (at: number) => samples.slice((samples.length * at) / 4, (samples.length * (at + 1)) / 4);
  const quarters = [0, 1, 2, 3].map((at) => median(inQuarter(at).map((sample) => sample[name])));
  console.log(`${name}, by quarter: ${quarters.join(", ")}`);
  grows ||= (quarters[3] ?? NaN) > (quarters[2] ?? NaN) * MOST_GROWTH;
}
process.exitCode = Number(counts.lost > 0 || grows);
