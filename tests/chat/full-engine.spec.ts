// panel.html has a smaller engine, and reads the full one from its server for a review.

import { test } from "../support/chat";
import { documentOf, plan } from "../support/plans";
import { ask, example, outcomes, setOf } from "../support/requests";
import { expect } from "../support/test";

const DIFF = ask("d", "code_diff", {
  files: [{ path: "a.ts", hunks: [{ id: "h", before: "let a;\n", after: "let b;\n" }] }],
});

test("a plain form asks for nothing more", async ({ chat }) => {
  await chat.elicit(example("approval"));
  await (await chat.show()).expectState("open");
  expect(chat.heard.read).toEqual([]);
});

test("a diff gets the full engine, and what was entered while it streamed stays", async ({ chat }) => {
  const askSet = setOf(ask("name", "text"), DIFF, ask("more", "text", {}, { required: false }));
  await chat.elicit(askSet);
  const panel = await chat.show({ input: null, result: null });
  await chat.bridge("sendToolInputPartial", { arguments: { askSet } });
  await panel.ask("name").getByRole("textbox").fill("Zoë");
  await panel.button("Accept").click();
  await chat.bridge("sendToolInput", { arguments: chat.input });
  await chat.bridge("sendToolResult", chat.result);
  await expect(panel.hunk("h").locator(".ap-t-keyword").first()).toBeVisible();
  await expect(panel.button("Submit")).toHaveAttribute("aria-disabled", "false");
  await panel.submit();
  await panel.expectState("sent");
  expect(outcomes(await chat.storedAnswers())).toMatchObject({ name: "Zoë", d: { accepted: ["h"] } });
  expect(chat.heard.read).toEqual(["ui://askpanel/panel-full.html"]);
});

test("where that cannot be had, a diff and a document are answered plainly", async ({ chat }) => {
  await chat.elicit(setOf(DIFF, ...documentOf(plan("table-breaks")).asks));
  const panel = await chat.show({ without: ["onreadresource"] });
  await chat.page.setViewportSize({ width: 900, height: 1400 });
  await expect(panel.hunk("h")).toContainText("-let a;+let b;");
  await expect(panel.root.getByRole("cell", { name: "Fit it" })).toBeVisible();
  await panel.button("Reject").click();
  await panel.root.getByLabel("Remark on this change").fill("Why?");
  await panel.button("Approve").click();
  await panel.submit();
  await panel.expectState("sent");
  expect(await chat.storedAnswers()).toMatchObject([
    { value: { rejected: ["h"] }, meta: { hunkNotes: { h: "Why?" } } },
    { value: { approved: true } },
  ]);
});

test("a list gets the full engine too, or says what is missing", async ({ chat }) => {
  await chat.elicit(setOf(ask("l", "list", { items: [ask("name", "text")], min: 1 })));
  await expect(
    (await chat.show({ without: ["onreadresource"] })).scope.getByText("serve panel-full.html"),
  ).toBeVisible();
  const panel = await chat.show();
  await panel.ask("name").getByRole("textbox").fill("Zoë");
  await panel.submit();
  await panel.expectState("sent");
  expect(outcomes(await chat.storedAnswers())).toEqual({ l: [{ name: "Zoë" }] });
});
