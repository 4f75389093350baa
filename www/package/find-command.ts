// Finds the command, which is in a package for this platform.
import { createRequire } from "node:module";

import { version } from "#package";

const { platform, arch } = process;
const PACKAGE = `askpanel-${platform}-${arch}`;
const FROM_SOURCE = "build it with Rust: `cargo install --path crates/cli` in a copy of askpanel's repository";

export const whyNotStarted = ({ message }: Error): string =>
  `could not start the command of ${PACKAGE}: ${message}; ${FROM_SOURCE}`;

/** Throws an error that says how to get it. */
export function findCommand(): string {
  if (!["darwin", "linux", "win32"].includes(platform) || !["arm64", "x64"].includes(arch)) {
    throw new Error(`askpanel has no prebuilt command for ${platform} on ${arch}; ${FROM_SOURCE}`);
  }
  try {
    return createRequire(import.meta.url).resolve(`${PACKAGE}/askpanel${platform === "win32" ? ".exe" : ""}`);
  } catch {
    throw new Error(
      `the command is in the optional package ${PACKAGE}, which is not installed. ` +
        `Install its tarball, ${PACKAGE}-${version}.tgz, beside askpanel, or ${FROM_SOURCE}`,
    );
  }
}
