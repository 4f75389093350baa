// Fields that start from a value: proposed text, and the arguments of a tool's call.

import { readFileSync } from "node:fs";

import { expectAccessible } from "../support/axe";
import { asking, BINARY } from "../support/cli";
import { ask, setOf } from "../support/requests";
import { expect, test } from "../support/test";

test("a proposal is no answer until it is kept or edited, and the summary shows the edit", async ({
  open,
  panel,
  send,
}) => {
  await open(
    setOf(
      ask("kept", "text", { initial: "Hello" }),
      ask("edited", "text", { initial: "Dear Sam,\r\nsee you Monday.\r\n" }),
    ),
  );
  await panel.submit();
  await expect(panel.alert).toContainText("These still need an answer");
  await panel.button("Keep this text", panel.ask("kept")).click();
  const field = panel.ask("edited").getByRole("textbox");
  await field.fill("Dear Sam,\nsee you Friday.\n");
  await panel.button("Undo my changes").click();
  await expect(field).toHaveValue(/Monday/);
  await panel.button("Undo my changes").click();
  expect(await send()).toEqual({ kept: "Hello", edited: "Dear Sam,\r\nsee you Friday.\r\n" });
  await expect(panel.root.getByRole("deletion")).toHaveText("Monday");
  await expect(panel.root.getByRole("insertion")).toHaveText("Friday");
});

test("a JSON error gives its line", async ({ open, panel }) => {
  await open(setOf(ask("a", "text", { format: "json" })));
  await panel.root.getByRole("textbox").fill('{\n  "a": 1\n  "b": 2\n}');
  await panel.submit();
  await expect(panel.ask("a")).toContainText("Look at line 3, column 3.");
  await expect(panel.root.getByRole("textbox")).toHaveCSS("font-family", /monospace/);
});

const CALL = "examples/dialects/tool-call.json";

test("a tool's call is corrected by keyboard, and the rest comes back digit for digit", async ({ page, panel }) => {
  const { link, finished } = await asking(BINARY, ["ask", CALL, "--no-open", "--exit-status"]);
  await page.goto(link);
  await panel.tabTo(panel.ask("input.instances").getByRole("spinbutton"));
  await panel.keys("ArrowDown");
  await expect(panel.ask("input.instances")).toContainText("Edited");
  await expectAccessible(page);
  await panel.tabTo(panel.button("Allow"));
  await panel.keys("Space");
  const { code, stdout } = await finished;
  const squeezed = (json) => json.replaceAll(/\s/g, "");
  const [, input] = /"input":(.*),"inputSchema"/.exec(squeezed(readFileSync(CALL, "utf8")));
  expect([code, squeezed(stdout)]).toEqual([0, `{"approved":true,"input":${input.replace("12", "11")}}`]);
});

test("a page posts every digit too, and a refusal has its reason", async ({ open, page, panel, site }) => {
  await open(readFileSync(CALL, "utf8"));
  const [posted] = await Promise.all([page.waitForRequest("**/submit"), panel.button("Allow").click()]);
  expect(posted.postData()).toContain('"buildId":18446744073709551999');
  await panel.expectState("sent");

  await page.reload();
  await panel.ask("approved").getByRole("textbox").last().fill("Not on a Friday");
  await panel.button("Deny").click();
  await panel.expectState("sent");
  expect(site.posts[1].body.reply).toEqual({ approved: false, reason: "Not on a Friday" });
});
