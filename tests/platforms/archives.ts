// What `cargo xtask dist all` has built.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const { version } = JSON.parse(readFileSync("package.json", "utf8"));

/** Unpacks a target's archive into a folder, and returns the program's path. */
export function unpack(target, folder) {
  mkdirSync(folder, { recursive: true });
  execFileSync("tar", ["-xzf", `dist/askpanel-v${version}-${target}.tar.gz`, "-C", folder]);
  return join(folder, target.includes("windows") ? "askpanel.exe" : "askpanel");
}
