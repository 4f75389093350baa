// A slip of the hand is no answer, and a right answer is not hard to give.

import { expectAccessible } from "../support/axe";
import { validate } from "../support/cli";
import { ask, choices, example, setOf, times, withMeta } from "../support/requests";
import { json } from "../support/site";
import { expect, test } from "../support/test";

const optional = { required: false };
const steps = (...asks) => withMeta(setOf(...asks), { mode: "steps" });
const input = (panel, id) => panel.ask(id).locator("input");
const error = (panel, id) => panel.ask(id).locator(".ap-error");

/** Two clicks at one place, as a slow hand makes them: the page has time to change in between. */
async function doubleClick(target, between = async () => {}) {
  const [{ x, y, width, height }, { mouse }] = [await target.boundingBox(), target.page()];
  await mouse.move(x + width / 2, y + height / 2);
  for (const clickCount of [1, 2]) {
    await mouse.down({ clickCount });
    await mouse.up({ clickCount });
    if (clickCount === 1) await between({ x: x + width / 2, y: y + height / 2 });
  }
}

test("a year of two or three digits is questioned, unless the bounds call for it @engines", async ({
  open,
  panel,
  send,
}) => {
  await open(setOf(ask("day", "date"), ask("when", "date", { time: true }), ask("old", "date", { min: "0001-01-01" })));
  await input(panel, "day").pressSequentially("030427");
  await input(panel, "when").fill("0202-03-04T09:30");
  await input(panel, "old").fill("0079-08-24");
  await panel.submit();
  await expect(error(panel, "day")).toHaveText("That is the year 27. Enter all four digits of the year.");
  await expect(error(panel, "when")).toContainText("the year 202");
  await input(panel, "day").fill("2027-03-04");
  await input(panel, "when").fill("2027-03-04T09:30");
  expect(await send()).toMatchObject({ day: "2027-03-04", old: "0079-08-24" });
});

for (const place of ["the button", "the list"]) {
  test(`Enter after Skip or Later goes on, with focus on ${place}`, async ({ open, panel, send }) => {
    const options = choices("x", "y");
    await open(steps(ask("a", "select", { options }), ask("b", "confirm", {}, optional), ask("c", "text")));
    for (const [id, mark, next] of [
      ["a", "Skip", "b"],
      ["b", "Later", "c"],
    ]) {
      await panel.button(mark).click();
      if (place === "the list") await input(panel, id).first().focus();
      await panel.keys("Enter");
      await expect(panel.ask(next)).toBeVisible();
    }
    await panel.keys("z", "Enter");
    expect(await send()).toEqual({ a: "declined", b: "deferred", c: "z" });
  });
}

test.describe("the second click of a double click", () => {
  test("on Next or Previous passes over no ask", async ({ open, panel }) => {
    await open(steps(...times(4, (id) => ask(id, "text", {}, optional))));
    for (const [button, shown] of [
      ["Next", "1"],
      ["Next", "2"],
      ["Previous", "1"],
    ]) {
      await doubleClick(panel.button(button));
      await expect(panel.ask(shown)).toBeVisible();
    }
  });

  // Where things land depends on fonts and texts, so the test moves the control under the pointer itself.
  for (const [name, first, second] of [
    ["Submit", (panel) => panel.button("Submit"), (panel) => panel.button("Send them as declined")],
    ["a suggestion", (panel) => panel.button("Use"), (panel) => panel.ask("go").locator("label").first()],
    ["a suggestion, above a slider,", (panel) => panel.button("Use"), (panel) => panel.root.getByRole("slider")],
  ]) {
    test(`on ${name} is ignored by what has come under the pointer @engines`, async ({ open, page, panel, site }) => {
      const size = ask("size", "number", {}, { agentGuess: 3 });
      await open(setOf(size, ask("go", "confirm"), ask("share", "slider", { min: 0, max: 9 })));
      await doubleClick(first(panel), ({ x, y }) =>
        second(panel).evaluate(
          (element, [x, y]) => {
            const box = element.getBoundingClientRect();
            const [dx, dy] = [x - box.x - box.width / 2, y - box.y - box.height / 2];
            element.style.cssText += `position: relative; z-index: 9; translate: ${dx}px ${dy}px`;
          },
          [x, y],
        ),
      );
      await page.waitForTimeout(200);
      expect(site.posts).toEqual([]);
      await expect(panel.root).toContainText(name === "Submit" ? "0 of 3 done" : "1 of 3 done");
    });
  }

  test("on Submit does not retry, and on a stepper still steps", async ({ open, panel, site }) => {
    await open(setOf(ask("size", "number", { min: 0 })));
    await input(panel, "size").fill("1");
    await doubleClick(panel.button("Increase"));
    await expect(input(panel, "size")).toHaveValue("3");
    site.onPost = json(403, {});
    await doubleClick(panel.button("Submit"), () => panel.expectState("error"));
    expect(site.posts).toHaveLength(1);
  });
});

test("an empty palette is no palette", async ({ open, panel, send }) => {
  const request = setOf(ask("a", "color", { palette: [] }));

  await open(request);
  await panel.ask("a").getByRole("textbox", { name: "Custom colour", exact: true }).fill("teal");
  expect(await send()).toEqual({ a: "teal" });
});

test("a filter folds case and accents @engines", async ({ open, panel }) => {
  const cities = ["Kraków", "Łódź", "İzmir", "Gießen", "Sa\u0303o Paulo", "Ἀθήνας", "Cafe"];
  const options = [...cities, ...times(9, (id) => id)].map((label) => ({ id: label, label }));
  await open(setOf(ask("a", "select", { options })));
  for (const [at, query] of ["krakow", "LODZ", "izmir", "giessen", "são", "ΑΘΗΝΑΣ", "café"].entries()) {
    await panel.root.getByRole("searchbox").fill(query);
    await expect(panel.ask("a").locator("label")).toHaveText([cities[at]]);
  }
});

test("an address with letters outside ASCII is encoded, or told what is wrong @engines", async ({
  open,
  panel,
  send,
  site,
}) => {
  const request = setOf(ask("uri", "text", { format: "uri" }), ask("email", "text", { format: "email" }));
  await open(request);
  await input(panel, "uri").fill("https://bücher.example:8080/café?q=%20é");
  await input(panel, "email").fill("zoë@example.org");
  await panel.submit();
  await expect(error(panel, "email")).toContainText("cannot have “ë”");
  await input(panel, "email").fill("zoe@Bücher.example");
  const sent = { uri: "https://xn--bcher-kva.example:8080/caf%C3%A9?q=%20%C3%A9", email: "zoe@xn--bcher-kva.example" };
  expect(await send()).toEqual(sent);
  await expect(panel.root.getByRole("definition")).toHaveText(Object.values(sent));
  expect(validate(request, site.posts[0].body).ok).toBe(true);
});

test("a pattern's error leads with the placeholder or the help, and folds the regex away", async ({
  open,
  page,
  panel,
}) => {
  const pattern = "^[A-Z]+-\\d+$";
  const asks = [
    ask("example", "text", { pattern, placeholder: "OPS-12" }),
    ask("help", "text", { pattern }, { help: "A ticket's key." }),
    ask("bare", "text", { pattern }),
  ];
  await open(setOf(...asks));
  for (const { id } of asks) await input(panel, id).fill("no");
  await panel.submit();
  await expect(panel.root.locator(".ap-error")).toHaveText([
    "Write it like OPS-12",
    "This is not in the expected format. A ticket's key.",
    "This is not in the expected format.",
  ]);
  expect(await panel.root.innerText()).not.toContain(pattern);
  await panel.ask("bare").getByText("Show the exact rule").click();
  expect(await panel.ask("bare").innerText()).toContain(pattern);
  await expectAccessible(page);
});

test("a half-typed date can be cleared, also after a reload", async ({ open, page, panel, send }) => {
  await open(setOf(ask("day", "date", {}, optional)));
  await input(panel, "day").pressSequentially("03");
  await panel.button("Clear").click();
  expect(await input(panel, "day").evaluate((field) => field.validity.badInput)).toBe(false);
  await expect(panel.button("Clear")).toHaveCount(0);
  await input(panel, "day").pressSequentially("03");
  await page.reload();
  await panel.button("Clear").press("Enter");
  expect(await send()).toEqual({ day: "declined" });
});

test("a joiner in a diff is spelled out only where it joins nothing", async ({ open, panel }) => {
  const after = "👩\u200d💻 می\u200cخواهم क्\u200dष\nad\u200dmin";
  await open(setOf(ask("a", "code_diff", { files: [{ path: "a.txt", hunks: [{ id: "h", after }] }] })));
  await expect(panel.hunk("h").locator(".ap-hidden")).toHaveText(["‹U+200D›"]);
});

test("Decline is worded for the case, and stands at the far end from Submit", async ({ open, page, panel }) => {
  for (const [request, label] of [
    [setOf(ask("a", "confirm")), "Decline"],
    [example("release"), "Decline all"],
  ]) {
    await open(request);
    for (const width of [320, 900]) {
      await page.setViewportSize({ width, height: 700 });
      const [decline, submit] = [await panel.button(label).boundingBox(), await panel.button("Submit").boundingBox()];
      expect(submit.x - decline.x - decline.width).toBeGreaterThan(width / 4);
    }
  }
});
