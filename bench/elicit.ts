// Times `elicit` as a host sees it: the SDK's client, over stdio, on a store on disk.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { binary } from "./binary.js";
import { askSet } from "./inputs/ask-set.js";
import { mixedQuestions } from "./inputs/questions.js";
import { median } from "./statistics.js";
import type { Trial } from "./trial.js";

const CALLS = 50;
const SET = askSet(mixedQuestions(10));
const DECLINED = SET.asks.map(({ id, type }) => ({ id, type, status: "declined", value: null }));

async function call(client: Client, name: string, input: Record<string, unknown>): Promise<Record<string, unknown>> {
  const result = await client.callTool({ name, arguments: input });
  const body = result.structuredContent as Record<string, unknown> | undefined;
  if (result.isError || !body || body.ok === false) throw new Error(`${name} gave ${JSON.stringify(result)}`);
  return body;
}

async function openRound(client: Client): Promise<unknown> {
  const { tier, token } = await call(client, "elicit", { askSet: SET });
  if (tier !== "url") throw new Error(`elicit chose the tier ${String(tier)}`);
  return token;
}

async function medianCall(client: Client): Promise<number> {
  const times: number[] = [];
  while (times.length < CALLS) {
    const start = performance.now();
    const token = await openRound(client);
    times.push(performance.now() - start);
    // Finishing it keeps the number of open rounds as it was.
    await call(client, "elicit_submit", { token, answers: DECLINED });
  }
  return median(times);
}

export function elicit(openRounds: number): Trial {
  const client = new Client({ name: "bench", version: "1" });
  let folder: string | undefined;

  async function start(): Promise<void> {
    const command = binary();
    folder = await mkdtemp(join(tmpdir(), "askpanel-bench-"));
    const args = ["mcp", "--tiers", "url", "--port", "0", "--store", join(folder, "rounds.db")];
    await client.connect(new StdioClientTransport({ command, args }));
    for (let round = 0; round < openRounds; round++) await openRound(client);
    // Otherwise only the full server would be warm.
    await medianCall(client);
  }

  return {
    name: `${openRounds.toLocaleString("en")} rounds open`,
    async run() {
      if (!folder) await start();
      return { call: await medianCall(client) };
    },
    async close() {
      await client.close();
      if (folder) await rm(folder, { recursive: true });
    },
  };
}
