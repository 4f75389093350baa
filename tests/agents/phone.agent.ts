// A real ntfy server, a paired phone, and Claude Code in its terminal.

import { join, resolve } from "node:path";

import { devices, expect } from "@playwright/test";
import jsQR from "jsqr";

import { BINARY } from "../support/cli";
import { Panel } from "../support/panel";
import { AGENTS, PROGRAMS, test } from "./agents";

const TOPIC = "http://127.0.0.1:7400/my-agents";
const PIXELS = 4;

/** Reads a QR code that is drawn with half blocks, light on dark. */
function decode(printed) {
  const lines = printed.split("\n").filter((line) => line.includes("█"));
  const [width, height] = [lines[0].length * PIXELS, lines.length * 2 * PIXELS];
  const image = Uint8ClampedArray.from({ length: width * height * 4 }, (_, at) => {
    const [x, y] = [(at >> 2) % width, (at >> 2) / width].map((pixel) => Math.floor(pixel / PIXELS));
    return at % 4 === 3 || (y % 2 ? "█▄" : "█▀").includes(lines[y >> 1][x]) ? 255 : 0;
  });
  return jsQR(image, width, height, { inversionAttempts: "dontInvert" }).data;
}

async function startNtfy(home) {
  home.start(join(PROGRAMS, "ntfy"), ["serve", "--listen-http", "127.0.0.1:7400"]);
  const published = async () =>
    (await (await fetch(`${TOPIC}/json?poll=1`)).text()).split("\n").filter(Boolean).map(JSON.parse);
  await expect(published).toPass();
  return published;
}

const askPermission = (home) =>
  home.start(BINARY, ["ask", "--no-open", "--dialect", "permission", resolve("examples/dialects/permission.json")]);
const newPhone = async (browser) => (await browser.newContext(devices["Pixel 7"])).newPage();

async function pair(home, browser) {
  const [phone, { stdout }] = [await newPhone(browser), home.askpanel("pair")];
  expect(stdout).toContain(decode(stdout));
  await phone.goto(decode(stdout));
  await expect(phone.getByText("Nothing is waiting for you.")).toBeVisible();
  await phone.goto("about:blank");
  return phone;
}

test("a command is allowed from a notification's link, which is of no use to an unpaired browser", async ({
  home,
  browser,
}) => {
  const published = await startNtfy(home);
  await home.inbox(undefined, "--ntfy", TOPIC, "--ntfy-after", "1");
  const phone = await pair(home, browser);
  const { finished } = await AGENTS.claude(home, [["Bash", { command: "touch hunter2" }]], { inTerminal: true });
  await expect
    .poll(published)
    .toMatchObject([{ title: "askpanel: Claude Code · shop · main", message: "Permission: Bash" }]);
  const [notification] = await published();
  expect(JSON.stringify(notification)).not.toContain("hunter2");

  const stranger = await newPhone(browser);
  const bodies = [];
  stranger.on("response", (response) => bodies.push(response.text()));
  await stranger.goto(notification.click);
  await expect(stranger.getByText("This browser is not paired")).toBeVisible();
  expect((await Promise.all(bodies)).join()).not.toMatch(/hunter2|Claude Code · shop/);

  await phone.goto(notification.click);
  await expect(phone.locator(".ap-permission-code")).toHaveText("touch hunter2");
  await new Panel(phone).button("Allow").tap();
  await finished;
  expect(home.has("shop/hunter2")).toBe(true);
  await expect
    .poll(published)
    .toContainEqual(expect.objectContaining({ event: "message_clear", sequence_id: notification.sequence_id }));
});

test("the phone is silent while a page is in view, and then has codex wait for it", async ({ home, page, browser }) => {
  const published = await startNtfy(home);
  await home.inbox(page, "--ntfy", TOPIC, "--ntfy-after", "0.5", "--ntfy-details");
  const phone = await pair(home, browser);
  const script = ["one", "two"].map((name) => [
    "exec_command",
    { cmd: `touch ${name}`, sandbox_permissions: "require_escalated", justification: "May I?" },
  ]);
  const { terminal } = await AGENTS.codex(home, script, { inTerminal: true });
  await page.locator(".ap-permission-code").hover();
  await page.waitForTimeout(3000);
  expect(await published()).toEqual([]);
  await page.close();
  await expect.poll(published).toMatchObject([{ message: "Permission: touch one" }]);
  await phone.goto((await published())[0].click);
  await new Panel(phone).button("Allow").tap();
  await expect.poll(() => home.has("shop/one")).toBe(true);
  await phone.close();
  await expect.poll(async () => (await published()).at(-1).message).toBe("Permission: touch two");
  await terminal.shows(/Waiting for your answer in askpanel's inbox/);
});

test("of many rounds the phone is told five at a time, until none waits", async ({ home, page, panel }) => {
  const published = await startNtfy(home);
  const { link } = await home.inbox(undefined, "--ntfy", TOPIC, "--ntfy-after", "0.5");
  const count = async () => (await published()).filter(({ event }) => event === "message").length;
  for (let rounds = 0; rounds < 6; rounds++) askPermission(home);
  await expect.poll(count).toBe(5);
  await page.waitForTimeout(1500);
  expect(await count()).toBe(5);
  await page.goto(link);
  await panel.button("Deny").click();
  await panel.expectState("sent");
  await page.close();
  await expect.poll(count).toBe(6);
});

test("a restarted inbox clears what ended meanwhile, and repeats nothing", async ({ home }) => {
  const published = await startNtfy(home);
  const start = () => home.inbox(undefined, "--ntfy", TOPIC, "--ntfy-after", "0.5");
  const events = async () => (await published()).map(({ event }) => event);
  const [inbox, ending] = [await start(), askPermission(home), askPermission(home)];
  await expect.poll(events).toEqual(["message", "message"]);
  expect(home.askpanel("doctor").stdout).toContain("No device is paired");
  await inbox.kill();
  ending.kill("SIGINT");
  await start();
  await expect.poll(events).toEqual(["message", "message", "message_clear"]);
});

test("doctor says why ntfy takes no notification", async ({ home }) => {
  await home.inbox(undefined, "--ntfy", TOPIC, "--ntfy-after", "0.5");
  askPermission(home);
  await expect.poll(() => home.askpanel("doctor").stdout).toMatch(/FAULT.*took no notification.*refused/i);
});
