import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

import { mergeTests } from "@playwright/test";

import { expectAccessible } from "../support/axe";
import { test as withChat } from "../support/chat";
import { add, test as withPackage } from "../support/embedded";
import { APPS, test as withServers } from "../support/mcp";
import { ask, example, outcomes, setOf } from "../support/requests";
import { expect } from "../support/test";

const test = mergeTests(withChat, withPackage, withServers);

const bytes = (count) => createHash("shake256", { outputLength: count }).digest();
const PICTURE = { name: "shot.png", mimeType: "image/png", buffer: readFileSync("docs/images/themes.png") };
const blob = (name, count) => ({ name, mimeType: "application/octet-stream", buffer: bytes(count) });
const sent = ({ name, mimeType, buffer }) => ({ name, mimeType, data: buffer.toString("base64") });
const choose = (panel, id, ...files) => panel.ask(id).locator("[type=file]").setInputFiles(files);
const listed = (panel, id) => panel.ask(id).getByRole("listitem");

/** A stand-in for the system's drag, which a test cannot start. */
const drop = (target, name) =>
  target.evaluate((element, name) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([name], name));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true, composed: true }));
  }, name);

test("the bug report is answered by keyboard, and the bytes come back exactly @engines", async ({
  open,
  page,
  panel,
  send,
}) => {
  const request = example("bug-report");
  await open(request);
  // Playwright takes a moment to start catching the dialog.
  const chooser = page.waitForEvent("filechooser");
  await panel.tabTo(panel.button("Choose a file", panel.ask("screenshot")));
  await panel.keys("Enter");
  await (await chooser).setFiles([PICTURE, { ...PICTURE, name: "twice.png" }]);
  await expect(listed(panel, "screenshot").locator("img")).toHaveCount(2);
  for (const name of ["Remove twice.png", "Keep this text"]) {
    await panel.tabTo(panel.button(name));
    await panel.keys("Enter");
  }
  await expectAccessible(page);
  await page.reload();
  expect(await send()).toEqual({ screenshot: [sent(PICTURE)], report: request.asks[1].spec.initial, log: "declined" });
});

test("a picture on the clipboard is pasted into the field that has focus, and text stays text", async ({
  open,
  page,
  panel,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(setOf(ask("a", "attachment"), ask("b", "attachment"), ask("words", "text")));
  await page.evaluate(
    async (bytes) => {
      await navigator.clipboard.write([
        new ClipboardItem({
          "image/png": new Blob([new Uint8Array(bytes)], { type: "image/png" }),
          "text/plain": new Blob(["copied"], { type: "text/plain" }),
        }),
      ]);
    },
    [...PICTURE.buffer],
  );
  await panel.ask("words").getByRole("textbox").press("Control+v");
  await expect(panel.ask("words").getByRole("textbox")).toHaveValue("copied");
  await panel.button("Choose a file", panel.ask("b")).press("Control+v");
  await expect(listed(panel, "b")).toContainText("image.png");
  await expect(listed(panel, "a")).toHaveCount(0);
});

test("an element takes the drops on itself, and leaves the page its own", async ({ embed, page, panel }) => {
  await embed("<p>Elsewhere</p>");
  await add(page, { request: setOf(ask("a", "attachment", { max: 3 }), ask("b", "attachment")) });
  await drop(panel.ask("b"), "second.txt");
  await drop(page.getByText("Elsewhere"), "stray.txt");
  await drop(panel.button("Submit"), "first.txt");
  await expect(listed(panel, "a")).toHaveText([/first.txt/]);
  await expect(listed(panel, "b")).toHaveText([/second.txt/]);
});

test("a wrong type or size is refused beside the field, and the rest is kept", async ({ open, panel }) => {
  await open(setOf(ask("a", "attachment", { accept: [".bin"], max: 3, maxBytes: 2048 })));
  await choose(panel, "a", blob("over.bin", 2049), blob("just.bin", 2048), blob("other.txt", 1));
  await expect(panel.ask("a")).toContainText("“over.bin” has 2.1 KiB. Choose a file of up to 2 KiB.");
  await expect(panel.ask("a")).toContainText("“other.txt” is of another type.");
  await expect(listed(panel, "a")).toHaveText([/just.bin/]);
});

test("10 MiB arrive at the server; while it cannot keep them, the panel says so and keeps the text", async ({
  serve,
  page,
  panel,
}) => {
  const server = await serve();
  const askSet = setOf(ask("a", "attachment", { max: 3 }), ask("words", "text"));
  const { panelUrl, token } = await server.send("/elicit", { askSet });
  const files = [blob("1", 5 << 20), blob("2", 5 << 20)];
  await page.route("**/elicit/result/*", (route) => route.abort());
  await page.goto(panelUrl);
  await choose(panel, "a", ...files, blob("3", 1));
  await expect(panel.ask("a")).toContainText("With “3”, the form would be over the limit of 20 files and 10 MiB.");
  await panel.ask("words").getByRole("textbox").fill("kept");
  await expect(panel.root).toContainText("no room to keep the files");
  await page.reload();
  await expect(panel.ask("words").getByRole("textbox")).toHaveValue("kept");
  await choose(panel, "a", ...files);
  await expect(listed(panel, "a")).toHaveCount(2);
  await panel.submit();
  await panel.expectState("sent");
  const { answers } = await server.send(`/elicit/result/${token}`);
  expect(JSON.stringify(outcomes(answers).a) === JSON.stringify(files.map(sent))).toBe(true);
});

const BOTH = setOf(ask("a", "attachment", { max: 2 }));

test("the widget sends files to the server, and only their names to the chat", async ({ chat, connect }) => {
  await chat.client.close();
  chat.client = await connect({ capabilities: APPS });
  await chat.elicit(BOTH);
  const panel = await chat.show();
  await choose(panel, "a", PICTURE);
  await expect(listed(panel, "a").locator("img")).toHaveJSProperty("complete", true);
  await panel.submit();
  await panel.expectState("sent");
  await expect.poll(() => chat.heard.message.length).toBe(1);
  const [{ text }] = chat.heard.message[0].content;
  expect(text).toContain(`{"name":"shot.png","mimeType":"image/png","size":${PICTURE.buffer.length}}`);
  expect(text.length).toBeLessThan(400);
  await chat.page.reload();
  await expect((await chat.show()).root).toContainText("shot.png");
});
