// `cargo xtask soak [postgres] [MINUTES]`: servers on one store, 500 askers, and random kills. On Postgres there are three
// servers, and the database crashes too.
//
// It fails if anything that was acknowledged is lost, if a webhook is missing or wrong, or on SQLite if memory,
// descriptors or the file keep growing.

import { randomUUID } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { startReceiver } from "./receiver.js";
import { answersWith, ASK_SET, type Reply, type Served, start } from "./served.js";
import { median } from "./statistics.js";
import { emptyStore } from "./stores.js";

const IS_POSTGRES = process.argv.includes("postgres");
const MINUTES = Number(process.argv.slice(2).find((word) => word !== "postgres") ?? 20);
const ASKERS = 500;
const TTL_SECONDS = 60;
/** How long an asker may take to answer or withdraw a round. */
const LONGEST_PAUSE_MS = IS_POSTGRES ? 5000 : 30_000;
const LAST_WEBHOOKS_MS = 5 * 60_000;
/** The medians of the last quarter may be this many times those of the third. */
const MOST_GROWTH = 1.25;
if (!(MINUTES > 0)) throw new Error("expected `postgres`, a number of minutes, or both");

let seed = 16;
const below = (count: number) => Math.floor((((seed = Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * count);

const [store, receiver] = [await emptyStore(IS_POSTGRES ? "Postgres" : "SQLite"), await startReceiver(below)];
process.env.ASKPANEL_WEBHOOK_SECRET = receiver.secret;
/** A server does not start while the database is down. */
const launch = (): Promise<Served> =>
  start(store.location, "serve", "--ttl", String(TTL_SECONDS), "--webhook", receiver.url).catch(
    async (error: unknown) => {
      if (Date.now() > end + LAST_WEBHOOKS_MS) throw error;
      return sleep(200).then(launch);
    },
  );
const end = Date.now() + MINUTES * 60_000;
const servers = await Promise.all(Array.from({ length: IS_POSTGRES ? 3 : 2 }, launch));
const counts = { answered: 0, withdrawn: 0, expired: 0, retries: 0, kills: 0, databaseCrashes: 0, lost: 0 };
/** What the webhook of each round must say, by its id. */
const expected = new Map<string, { type: string; value: string | undefined }>();
const samples: Record<"memory" | "descriptors" | "file", number>[] = [];

/** Tries any server, until one replies and has its database. */
async function call(path: string, body?: object): Promise<Reply> {
  for (const headers = { "idempotency-key": randomUUID() }; ; await sleep(200)) {
    const reply = await servers[below(servers.length)]?.call(path, body, headers).catch(() => undefined);
    if (reply && reply.status !== 503) return reply;
    counts.retries++;
  }
}

async function waitFor(token: string): Promise<Reply> {
  const reply = await call(`/elicit/result/${token}?waitMs=25000`);
  return reply.status === 200 && !reply.answers ? waitFor(token) : reply;
}

async function askOnce(): Promise<void> {
  const ending = (["withdrawn", "expired"] as const)[below(10)] ?? "answered";
  const { id, token } = await call("/elicit", { askSet: ASK_SET, ttlSeconds: ending === "expired" ? 2 : TTL_SECONDS });
  const [waited, value] = [waitFor(token), ending === "answered" ? randomUUID() : undefined];
  await sleep(below(LONGEST_PAUSE_MS));
  if (value) await call("/elicit/submit", { token, answers: answersWith(value) });
  if (ending === "withdrawn") await call("/elicit/cancel", { token });
  const replies = [await waited, await call(`/elicit/result/${token}`)];
  if (replies.some((reply) => (value ? reply.answers?.[0]?.value !== value : reply.roundStatus !== ending))) {
    counts.lost++;
    console.error(ending, value, replies);
  }
  counts[ending]++;
  expected.set(id, { type: `round.${ending}`, value });
}

async function againAndAgain(pauseMs: () => number, work: () => Promise<void> | void): Promise<void> {
  for (await sleep(pauseMs()); Date.now() < end; await sleep(pauseMs())) await work();
}

async function killServer(): Promise<void> {
  // On SQLite the first is spared, so that a leak in it has time to show.
  const at = IS_POSTGRES ? below(servers.length) : 1;
  await servers[at]?.kill();
  servers[at] = await launch();
  counts.kills++;
}

async function crashDatabase(): Promise<void> {
  await store.restart?.();
  counts.databaseCrashes++;
}

function measure(): void {
  const file = readdirSync(store.folder).reduce((sum, name) => sum + statSync(join(store.folder, name)).size, 0);
  samples.push({ memory: servers[0]?.memory() ?? NaN, descriptors: servers[0]?.descriptors() ?? NaN, file });
}

function keepsGrowing(name: keyof (typeof samples)[number]): boolean {
  const inQuarter = (at: number) => samples.slice((samples.length * at) / 4, (samples.length * (at + 1)) / 4);
  const quarters = [0, 1, 2, 3].map((at) => median(inQuarter(at).map((sample) => sample[name])));
  console.log(`${name}, by quarter: ${quarters.join(", ")}`);
  return (quarters[3] ?? NaN) > (quarters[2] ?? NaN) * MOST_GROWTH;
}

function missingWebhooks(): number {
  const missing = [...expected].filter(([id, { type, value }]) => {
    const event = receiver.taken.get(id);
    return event?.type !== type || event.data.answers?.[0]?.value !== value;
  });
  return missing.length;
}

await Promise.all([
  againAndAgain(() => below(20_000), killServer),
  IS_POSTGRES ? againAndAgain(() => 15_000 + below(30_000), crashDatabase) : againAndAgain(() => 2000, measure),
  ...Array.from({ length: ASKERS }, () => againAndAgain(() => below(1000), askOnce)),
]);
while (missingWebhooks() > 0 && Date.now() < end + LAST_WEBHOOKS_MS) await sleep(1000);
await Promise.all(servers.map((server) => server.kill()));
await store.close();

const webhooks = { ...receiver.counts, missing: missingWebhooks(), unexpected: receiver.taken.size - expected.size };
console.log(`${MINUTES} minutes:`, counts, "webhooks:", webhooks);
const growing = IS_POSTGRES ? [] : (["memory", "descriptors", "file"] as const).filter(keepsGrowing);
const faults = [
  counts.lost,
  webhooks.missing,
  webhooks.unexpected,
  webhooks.unverified,
  webhooks.contradictory,
  growing.length,
];
process.exitCode = Number(faults.some((count) => count !== 0));
