// Follows the hosting guide in one shell, with a real Postgres and nginx.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";

import { freePort } from "../../bench/stores";
import { BINARY } from "../support/cli";
import { blocksOf, runScript } from "../support/script";
import { expect } from "../support/test";
import { test } from "../support/user";

const folder = { path: undefined };
const postgres = (...command) => execFileSync("sh", [resolve("tests/support/postgres.sh"), folder.path, ...command]);

test.afterEach(() => {
  postgres("crash");
  rmSync(folder.path, { recursive: true });
});

test("the hosting guide", async ({ user, page, panel }) => {
  test.slow();
  const ports = {
    5432: await freePort(),
    7391: await freePort(),
    7392: await freePort(),
    7400: await freePort(),
    8080: await freePort(),
  };
  // The guide's ports may be taken on this machine.
  const onFreePorts = (text) =>
    text
      .replaceAll("serve --store", "serve --port 7391 --store")
      .replace(/\b(739[12]|7400|8080)\b/g, (port) => ports[port]);
  folder.path = mkdtempSync(join(tmpdir(), "askpanel-postgres-"));
  postgres("create", String(ports[5432]), "guide");
  postgres("start");

  const blocks = [
    ...blocksOf("docs/guides/hosting.md"),
    { file: "nginx.conf", code: readFileSync("deploy/nginx.conf", "utf8") },
  ];
  for (const { file, code } of blocks) if (file) writeFileSync(join(user.cwd, file), onFreePorts(code));
  const steps = blocks.filter(({ file }) => !file).map(({ code }) => onFreePorts(code));
  const env = {
    ...user.env,
    PATH: [dirname(BINARY), dirname(process.env.NGINX_PROGRAM), process.env.PATH].join(delimiter),
    DATABASE_URL: `postgres://askpanel:guide@127.0.0.1:${ports[5432]}/postgres`,
  };
  const links = [];
  const { stdout } = await runScript(
    `trap 'kill $(jobs -p) 2> /dev/null || :' EXIT\n${steps.join("\n")}`,
    { ...user, env },
    async (link) => {
      links.push(link);
      await page.goto(link);
      await panel.radio("refund", "Yes").click();
      await panel.submit();
      await panel.expectState("sent");
    },
  );

  expect(links.map((link) => Number(new URL(link).port))).toEqual([ports[7391], ports[7391], ports[8080]]);
  expect(stdout.match(/"answeredAt": "20/g)).toHaveLength(4);
  expect(stdout.match(/round\.answered \{ order: 1042 \} true/g)).toHaveLength(2);
  expect(stdout).toMatch(/"status": "answered",\n.*"changedAt"[^]*"order": 1042/);
});
