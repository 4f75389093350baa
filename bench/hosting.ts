// `askpanel serve` for a team, on each store. A whole round is three requests: open it, answer it, fetch its result.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

import { Connection } from "./connection.js";
import type { Line, Row } from "./row.js";
import { answersWith, ASK_SET, type Served, start } from "./served.js";
import { median } from "./statistics.js";
import { emptyStore, type Store, type StoreKind } from "./stores.js";
import type { Sample, Trial } from "./trial.js";

const CLIENTS = 64;
const LOAD_SECONDS = 5;
const WAITERS = 10_000;
const WAKE_UPS = 20;
const TIMED_ROUNDS = 300;
const ANSWERS = answersWith("Because");

async function wholeRound(client: Connection): Promise<void> {
  const { token } = await client.call("/elicit", { askSet: ASK_SET });
  await client.call("/elicit/submit", { token, answers: ANSWERS });
  const { answers } = await client.call(`/elicit/result/${token}`);
  if (answers?.[0]?.value !== "Because") throw new Error("a round has lost its answers");
}

/** Has every client repeat some work, for as long as there is more. */
async function inParallel(
  server: Served,
  hasMore: () => boolean,
  work: (client: Connection) => Promise<unknown>,
): Promise<void> {
  const repeat = async () => {
    const client = await Connection.open(server.link);
    while (hasMore()) await work(client);
    client.close();
  };
  await Promise.all(Array.from({ length: CLIENTS }, repeat));
}

function onTwoServers(kind: StoreKind, name: string, measure: (one: Served, other: Served) => Promise<Sample>): Trial {
  return {
    name: `${kind}: ${name}`,
    async run() {
      const store = await emptyStore(kind);
      const [one, other] = await Promise.all([start(store.location), start(store.location)]);
      return measure(one, other).finally(() => Promise.all([one.kill(), other.kill()]).then(() => store.close()));
    },
  };
}

const throughput = (kind: StoreKind): Trial =>
  onTwoServers(kind, "whole rounds a second", async (server) => {
    let rounds = 0;
    const started = performance.now();
    await inParallel(
      server,
      () => performance.now() < started + LOAD_SECONDS * 1000,
      (client) => wholeRound(client).then(() => rounds++),
    );
    return { rate: (1000 * rounds) / (performance.now() - started) };
  });

const crowd = (kind: StoreKind): Trial =>
  onTwoServers(kind, `${WAITERS.toLocaleString("en")} waiters`, async (server, other) => {
    const [tokens, clients, ends]: [string[], Connection[], Promise<number>[]] = [[], [], []];
    let opened = 0;
    await inParallel(
      server,
      () => opened++ < WAITERS,
      async (client) => tokens.push((await client.call("/elicit", { askSet: ASK_SET })).token),
    );
    for (const token of tokens) {
      const client = await Connection.open(server.link);
      clients.push(client);
      ends.push(
        client.call(`/elicit/result/${token}?waitMs=25000`).then(
          ({ answers }) => (answers ? performance.now() : NaN),
          () => NaN,
        ),
      );
    }
    await sleep(5000);
    const metrics = await (await fetch(`${server.link}/metrics`)).text();
    if (!metrics.includes(`askpanel_awaited_rounds ${WAITERS}\n`)) throw new Error("some are not waiting");
    const [memory, submitter, delays] = [server.memory(), await Connection.open(other.link), [] as number[]];
    while (delays.length < WAKE_UPS) {
      await sleep(13 * delays.length);
      const sent = performance.now();
      await submitter.call("/elicit/submit", { token: tokens.pop(), answers: ANSWERS });
      delays.push(((await ends.pop()) ?? NaN) - sent);
    }
    for (const client of [submitter, ...clients]) client.close();
    return { memory, elsewhere: Math.max(...delays) };
  });

const webhook = (kind: StoreKind): Trial => ({
  name: `${kind}: from an answer to its webhook`,
  async run() {
    const receiver = createServer((_, response) => response.end());
    await once(receiver.listen(0, "127.0.0.1"), "listening");
    process.env.ASKPANEL_WEBHOOK_SECRET = Buffer.alloc(32).toString("base64");
    const [store, url] = [await emptyStore(kind), `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`];
    const [server, delays] = [await start(store.location, "serve", "--webhook", url), [] as number[]];
    while (delays.length < WAKE_UPS) {
      const { token } = await server.call("/elicit", { askSet: ASK_SET });
      await sleep(50);
      const sent = performance.now();
      await Promise.all([once(receiver, "request"), server.call("/elicit/submit", { token, answers: ANSWERS })]);
      delays.push(performance.now() - sent);
    }
    await server.kill();
    await Promise.all([store.close(), once(receiver.close(), "close")]);
    return { call: median(delays) };
  },
});

/** Copies the store's one answered round under new keys, as opening so many would take minutes. */
function copiesOfRound(kind: StoreKind, count: number): string {
  const random = kind === "SQLite" ? "randomblob(32)" : "sha256(random()::text::bytea || n::text::bytea)";
  const same = "status, expires_at, ttl, keep_for, revision, status_revision, via, listing, is_hosted, answered_at";
  return `${kind === "SQLite" ? "PRAGMA cache_size = -2000000;" : "SET search_path = askpanel;"}
    CREATE TEMPORARY TABLE copies AS WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})
      SELECT n, ${random} AS new_key, ${random} AS new_answer_key FROM numbers;
    INSERT INTO rounds (key, answer_key, changed_at, ${same})
      SELECT new_key, new_answer_key, changed_at - n, ${same} FROM copies, (SELECT * FROM rounds LIMIT 1) AS one;
    INSERT INTO contents SELECT new_key, dialect, request, answers FROM copies, (SELECT * FROM contents LIMIT 1) AS one;`;
}

function withStored(kind: StoreKind, count: number): Trial {
  let running: { store: Store; server: Served } | undefined;
  async function fill(): Promise<{ store: Store; server: Served }> {
    const store = await emptyStore(kind);
    const first = await start(store.location);
    await wholeRound(await Connection.open(first.link));
    await first.kill();
    await store.sql(copiesOfRound(kind, count));
    // Otherwise it would catch up on this while something else is measured.
    if (kind === "Postgres") for (const chore of ["VACUUM ANALYZE", "CHECKPOINT"]) await store.sql(chore);
    return { store, server: await start(store.location) };
  }
  return {
    name: `${kind}: ${count.toLocaleString("en")} stored`,
    async run() {
      const [client, times] = [await Connection.open((running ??= await fill()).server.link), [] as number[]];
      while (times.length < TIMED_ROUNDS) {
        const started = performance.now();
        await wholeRound(client);
        times.push(performance.now() - started);
      }
      const started = performance.now();
      await client.call("/elicit/rounds");
      const showing = performance.now() - started;
      client.close();
      return { call: median(times), showing };
    },
    async close() {
      await running?.server.kill();
      await running?.store.close();
    },
  };
}

function underLoad(kind: StoreKind, roundsASecond: number): Line[] {
  const [busy, waiting, told] = [throughput(kind), crowd(kind), webhook(kind)];
  return [
    { label: busy.name, trial: busy, metric: "rate", target: { least: roundsASecond } },
    { label: `${waiting.name}, memory`, trial: waiting, metric: "memory", target: { amount: 200e6 } },
    {
      label: `${waiting.name}, slowest of ${WAKE_UPS} answers at another server`,
      trial: waiting,
      metric: "elsewhere",
      target: { amount: 50 },
    },
    { label: told.name, trial: told, metric: "call", target: { amount: 50 } },
  ];
}

function asItFills(kind: StoreKind): Line[] {
  const [few, many] = [withStored(kind, 1000), withStored(kind, 1_000_000)];
  return [
    { label: few.name, trial: few, metric: "call" },
    { label: many.name, trial: many, metric: "call", baseline: few, target: { ratio: 1.2 } },
    { label: `${many.name}, a page of the list`, trial: many, metric: "showing", baseline: few },
  ];
}

export const HOSTING_ROWS: Row[] = [
  {
    name: "hosting",
    title: "`serve` under load",
    lines: [...underLoad("SQLite", 2400), ...underLoad("Postgres", 1000)],
  },
  {
    name: "stored",
    title: "A whole round, as the store fills",
    against: "a thousand",
    lines: [...asItFills("SQLite"), ...asItFills("Postgres")],
  },
];
