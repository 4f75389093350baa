import { execFile } from "node:child_process";
import { promisify } from "node:util";

const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "sign-ext"].map((name) => `--enable-${name}`);

/** A browser compiles a function when it is first called, so rare paths must not be inlined into common ones. */
export const FOR_SIZE = ["-Oz", "--one-caller-inline-max-function-size", "30"];

/** Returns what the tool prints. */
export async function binaryen(tool: string, input: string, output: string, flags: string[]): Promise<string> {
  const program = `node_modules/binaryen/bin/${tool}`;
  return (await promisify(execFile)(process.execPath, [program, input, "-o", output, ...FEATURES, ...flags])).stdout;
}
