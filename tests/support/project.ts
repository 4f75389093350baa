// A new project outside the checkout, with the packed tarball installed.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const runIn = (cwd, program, args) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe", env: { ...process.env, FORCE_COLOR: "0" } });

/** It has the files of an example. Its other packages are links to the checkout's, which spares the network. */
export function newProject(example, packages, linksTo = "node_modules") {
  const app = mkdtempSync(join(tmpdir(), "askpanel-app-"));
  const tarball = resolve(`target/tarballs/askpanel-${JSON.parse(readFileSync("package.json", "utf8")).version}.tgz`);
  cpSync(example, app, { recursive: true, filter: (path) => !/(embedding.tsconfig.json|node_modules)$/.test(path) });
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  runIn(app, "npm", ["install", "--no-audit", "--offline", tarball]);
  for (const name of packages) {
    mkdirSync(dirname(join(app, "node_modules", name)), { recursive: true });
    symlinkSync(resolve(linksTo, name), join(app, "node_modules", name));
  }
  return { app, tarball };
}
