import { execFile } from "node:child_process";
import { promisify } from "node:util";

const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "sign-ext"].map((name) => `--enable-${name}`);

/** Returns what the tool prints. */
export async function binaryen(tool: string, input: string, output: string, flags: string[]): Promise<string> {
  const program = `node_modules/binaryen/bin/${tool}`;
  return (await promisify(execFile)(process.execPath, [program, input, "-o", output, ...FEATURES, ...flags])).stdout;
}

export function optimise(input: string, output: string, more: string[] = []): Promise<string> {
  // By name, similar functions stand together and compress better.
  return binaryen("wasm-opt", input, output, [
    "-Oz",
    "--reorder-functions-by-name",
    "--strip-debug",
    "--strip-producers",
    ...more,
  ]);
}
