// The programs for Linux: arm64 under qemu, and x64 as it is.

import { resolve } from "node:path";

import { asking } from "../support/cli";
import { expect, test } from "../support/test";
import { unpack } from "./archives";

for (const [processor, ...emulator] of [["aarch64", process.env.QEMU_AARCH64], ["x86_64"]]) {
  test(`a round on ${processor}, with nothing on the PATH`, async ({ page, panel }, info) => {
    const [program, ...args] = [...emulator, unpack(`${processor}-unknown-linux-musl`, info.outputPath())];
    const run = await asking(program, [...args, "ask", resolve("examples/release.json"), "--no-open"], {
      env: { HOME: info.outputPath() },
    });
    await page.goto(run.link);
    await panel.answerRelease();
    await panel.submit();
    const { code, stdout } = await run.finished;
    expect([code, JSON.parse(stdout).map(({ status }) => status)]).toEqual([0, Array(10).fill("answered")]);
  });
}
