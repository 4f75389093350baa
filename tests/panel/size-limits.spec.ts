// Each limit just under and just over, in the browser, under caps on memory.

import { deflateRawSync } from "node:zlib";

import { ask, setOf, times } from "../support/requests";
import { PAGE } from "../support/site";
import { expect, test } from "../support/test";

const MIB = 1 << 20;
const one = (type, spec) => setOf(ask("a", type, spec));
const nested = (levels) => (levels ? [nested(levels - 1)] : 0);

/** What a request of this size is, the largest that is allowed, and how its refusal starts. */
const LIMITS = {
  bytes: [(size) => JSON.stringify(one("text")).padEnd(size), 16 * MIB, "limit of 16 MiB"],
  nesting: [(size) => ({ ...one("text"), deep: nested(size - 1) }), 64, "limit of 64 levels"],
  asks: [(size) => setOf(...times(size, (id) => ask(id, "confirm"))), 5000, "limit of 5000"],
  options: [(size) => one("select", { options: times(size, (id) => ({ id, label: id })) }), 10_000, "limit of 10000"],
  items: [(size) => one("rank", { items: times(size, (id) => ({ id, label: id })) }), 10_000, "limit of 10000"],
  hunks: [
    (size) => one("code_diff", { files: [{ path: "a", hunks: times(size, (id) => ({ id, after: "x" })) }] }),
    20_000,
    "limit of 20000",
  ],
};
const textOf = (request) => (typeof request === "string" ? request : JSON.stringify(request));

// The caps stop a runaway. They are far above what is needed, and are no measure of speed.
test.use({
  launchOptions: {
    executablePath: process.env.CHROMIUM,
    args: ["--js-flags=--max-old-space-size=512 --wasm-max-mem-pages=8192"],
  },
});

async function paste({ page, site, panel }, text) {
  site.pages.set("/", PAGE);
  await page.goto(site.url);
  await panel.expectState("open");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "request.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

for (const [name, [make, most, refusal]] of Object.entries(LIMITS)) {
  test(`the limit on ${name}`, async ({ page, site, panel }) => {
    const [under, over] = [most, most + 1].map((size) => textOf(make(size)));

    await paste({ page, site, panel }, over);
    await expect(panel.alert).toContainText(refusal);
    await paste({ page, site, panel }, under);
    await page.locator("[data-action=decline]").click();
    await panel.expectState("copy");
  });
}

test("the limit on a text answer, and a pattern that would backtrack for ever", async ({ open, panel, send }) => {
  const request = setOf(ask("a", "text", { pattern: "(a+)+$" }));
  await open(request);
  for (const [value, refusal] of [
    ["a".repeat(MIB + 1), "limit of 1 MiB"],
    ["a".repeat(MIB - 1) + "!", "expected format"],
    ["a".repeat(MIB), ""],
  ]) {
    await panel.ask("a").locator("input").fill(value);
    if (!refusal) expect((await send()).a.length).toBe(MIB);
    else {
      await panel.submit();
      await expect(panel.ask("a").locator(".ap-error")).toContainText(refusal);
    }
  }
});

test("a link that would expand to a gigabyte is refused @engines", async ({ page, site, panel }) => {
  const megabyte = deflateRawSync(Buffer.alloc(MIB, " "), { finishFlush: 2 });
  site.pages.set("/", PAGE);
  await page.goto(`${site.url}/#v=1&z=${Buffer.concat(times(1024, () => megabyte)).toString("base64url")}`);
  await expect(panel.alert).toContainText("limit of 16 MiB");
});
