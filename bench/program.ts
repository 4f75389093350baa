// From the first `ask` of a new program to the link. Each program prints that time, and withdraws its round.
import { execFile } from "node:child_process";
import { cp, mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";

import { binary } from "./binary.js";
import { quiet } from "./browser/quiet.js";
import { order } from "./inputs/nested.js";
import type { Trial } from "./trial.js";

const PYTHON = `
import sys, time, askpanel
from pydantic import BaseModel
class Line(BaseModel):
    sku: str
    quantity: int
class Order(BaseModel):
    lines: list[Line]
    tags: list[str]
    labels: dict[str, str]
def on_link(link):
    print((time.perf_counter() - start) * 1000)
    sys.exit()
start = time.perf_counter()
askpanel.ask(Order, on_link=on_link)
`;

const NODE = `
import { ask } from "./lib/node.js";
const [stop, start] = [new AbortController(), performance.now()];
const onLink = () => (console.log(String(performance.now() - start)), stop.abort());
await ask(${JSON.stringify(order())}, { onLink, signal: stop.signal }).catch(() => {});
`;

interface Program {
  name: string;
  interpreter: string;
  code: string;
  /** A file or folder of the repository, and the name of its copy. */
  library: [string, string];
  /** Where that looks for the command. */
  command: string;
}

function timed({ name, interpreter, code, library: [source, copy], command }: Program): Trial {
  return {
    name,
    async run(browser) {
      const folder = await mkdtemp(join(tmpdir(), "askpanel-bench-"));
      const [main, link] = [join(folder, "main"), join(folder, command)];
      await cp(source, join(folder, copy), { recursive: true });
      await mkdir(dirname(link), { recursive: true });
      await symlink(binary(), link);
      await writeFile(join(folder, "package.json"), '{"type": "module"}');
      await writeFile(main, code);
      await quiet(browser);
      const env = { ...process.env, XDG_STATE_HOME: folder, PYTHONPATH: folder + delimiter + process.env.PYTHONPATH };
      const { stdout } = await promisify(execFile)(interpreter, [main], { env });
      await rm(folder, { recursive: true });
      return { call: parseFloat(stdout) };
    },
  };
}

export const fromPython = timed({
  name: "Python, with a Pydantic model",
  interpreter: process.env.PYTHON ?? "python3",
  code: PYTHON,
  library: ["python/askpanel", "askpanel"],
  command: "bin/askpanel",
});

export const fromNode = timed({
  name: "Node.js, with a JSON Schema",
  interpreter: process.execPath,
  code: NODE,
  library: ["lib/node.js", "lib/node.js"],
  command: `node_modules/askpanel-${process.platform}-${process.arch}/askpanel`,
});
