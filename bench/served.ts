// `askpanel serve` as a process, and what Linux tells of it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";

import { binary } from "./binary.js";

export const ASK_SET = { specVersion: "0.1.0", asks: [{ id: "a", type: "ask_text", prompt: "Why?", spec: {} }] };
export const answersWith = (value: string) => [{ id: "a", type: "ask_text", status: "answered", value }];

export interface Reply {
  status: number;
  id: string;
  token: string;
  answers?: { value: string }[];
  roundStatus?: string;
}

export type Served = Awaited<ReturnType<typeof start>>;

export async function start(store: string, command = "serve", ...flags: string[]) {
  const child = spawn(binary(), [command, "--port", "0", "--store", store, ...flags]);
  const [first] = (await once(child.stderr, "data")) as [Buffer];
  const link = /http:\S+/.exec(String(first))?.[0];
  if (!link) throw new Error(`the server said: ${first}`);
  const [folder, closed] = [`/proc/${child.pid}`, once(child, "close")];
  const total = (times: string[]) => times.reduce((sum, time) => sum + parseInt(time), 0);
  return {
    link,
    async call(path: string, body?: object, headers: Record<string, string> = {}): Promise<Reply> {
      const response = await fetch(link + path, body && { method: "POST", body: JSON.stringify(body), headers });
      return { ...((await response.json()) as Reply), status: response.status };
    },
    cpuMs: () => 10 * total(readFileSync(`${folder}/stat`, "utf8").split(" ").slice(13, 15)),
    memory: () => 1024 * Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`${folder}/status`, "utf8"))?.[1]),
    descriptors: () => readdirSync(`${folder}/fd`).length,
    kill: () => (child.kill("SIGKILL"), closed),
  };
}

/** The share of a core that a process takes over some seconds, in percent. */
export async function cpuShare(server: Served, seconds: number): Promise<number> {
  const before = server.cpuMs();
  await new Promise((done) => setTimeout(done, seconds * 1000));
  return (server.cpuMs() - before) / seconds / 10;
}
