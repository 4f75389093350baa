// Each platform's packages, and the form of its program. For macOS, and Windows on arm64, that is all that can be checked here.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

import { expect, test } from "@playwright/test";

import { unpack, version } from "./archives";

const OF_MACOS = /^\/usr\/lib\/lib(System\.B|iconv\.2|charset\.1)\.dylib$/;
const OF_WINDOWS =
  /^(api-ms-win-[\w-]+|kernel32|ntdll|advapi32|bcrypt|bcryptprimitives|ws2_32|user32|userenv|shell32|ole32|combase|oleaut32|pdh|powrprof|psapi)\.dll$/;
const NONE = /^$/;

for (const [name, target, wheel, format, processor, library] of [
  ["linux-x64", "x86_64-unknown-linux-musl", "musllinux_1_1_x86_64", "ELF", "X86_64", NONE],
  ["linux-arm64", "aarch64-unknown-linux-musl", "musllinux_1_1_aarch64", "ELF", "ARM64", NONE],
  ["darwin-x64", "x86_64-apple-darwin", "macosx_OLDEST_x86_64", "MACHO", "X86_64", OF_MACOS],
  ["darwin-arm64", "aarch64-apple-darwin", "macosx_OLDEST_arm64", "MACHO", "ARM64", OF_MACOS],
  ["win32-x64", "x86_64-pc-windows-gnu", "win_amd64", "PE", "X86_64", OF_WINDOWS],
  ["win32-arm64", "aarch64-pc-windows-gnullvm", "win_arm64", "PE", "ARM64", OF_WINDOWS],
]) {
  test(`${name} links only what its system has, and is the same program in each package`, () => {
    const program = unpack(target, test.info().outputPath());
    const facts = JSON.parse(String(execFileSync(process.env.PYTHON, ["tests/platforms/inspect_program.py", program])));
    expect(facts).toMatchObject({ format, processor });
    expect(facts.libraries.filter((linked) => !library.test(linked))).toEqual([]);
    // Apple silicon runs nothing that is not signed.
    if (name === "darwin-arm64") expect(facts.isSigned).toBe(true);

    const [file, content] = [program.split("/").pop(), readFileSync(program)];
    const wheels = readdirSync("dist").filter((each) =>
      each.endsWith(`${wheel.replace("OLDEST", facts.oldestSystem)}.whl`),
    );
    expect(wheels, JSON.stringify(facts)).toHaveLength(1);
    const readZip = "import sys, zipfile; sys.stdout.buffer.write(zipfile.ZipFile(sys.argv[1]).read(sys.argv[2]))";
    for (const [reader, ...args] of [
      ["tar", "-xzOf", `dist/askpanel-${name}-${version}.tgz`, `package/${file}`],
      [process.env.PYTHON, "-c", readZip, `dist/${wheels[0]}`, `askpanel-${version}.data/scripts/${file}`],
    ]) {
      expect(execFileSync(reader, args, { maxBuffer: 1 << 27 }).equals(content)).toBe(true);
    }
  });
}
