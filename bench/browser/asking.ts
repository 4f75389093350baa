import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { binary } from "../binary.js";
import type { Site } from "./site.js";

/** Starts `askpanel ask`, and waits for its link. */
export async function asking(request: unknown): Promise<Site> {
  const child = spawn(binary(), ["ask", "-", "--no-open"], { stdio: ["pipe", "ignore", "pipe"] });
  await once(child, "spawn");
  child.stdin.end(JSON.stringify(request));
  for await (const line of createInterface(child.stderr)) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) return { url, close: () => child.kill() };
  }
  throw new Error("`askpanel ask` printed no link");
}
