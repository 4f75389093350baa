import { ask, choices, example, setOf } from "../support/requests";
import { expect, test } from "../support/test";

/** Playwright can tap, but not drag. */
async function finger(page) {
  const screen = await page.context().newCDPSession(page);
  return (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
}

test("text counts code points, and never cuts what was pasted", async ({ open, panel, send }) => {
  await open(setOf(ask("a", "text", { maxLen: 3, placeholder: "Three at most" })));
  const field = panel.root.getByPlaceholder("Three at most");
  await field.fill("😀😀😀😀");
  await field.blur();
  await expect(panel.ask("a")).toContainText("4 / 3");
  await expect(field).toHaveAccessibleDescription(/Use at most 3 characters. This has 4./);
  await expect(field).toHaveAttribute("aria-invalid", "true");
  await field.fill("😀😀😀");
  expect(await send()).toEqual({ a: "😀😀😀" });
});

test("a secret is masked, and stays out of the draft and the summary", async ({ open, page, panel, send }) => {
  await open(setOf(ask("key", "text", { secret: true }), ask("b", "text")));
  await panel.ask("key").locator("input[type=password]").fill("hunter2");
  await panel.button("Show what I typed").click();
  await expect(panel.ask("key").locator("input[type=text]")).toHaveValue("hunter2");
  await panel.ask("b").getByRole("textbox").fill("plain");
  await page.reload();
  await expect(panel.ask("b").getByRole("textbox")).toHaveValue("plain");
  await expect(panel.ask("key").locator("input")).toHaveValue("");
  await panel.ask("key").locator("input").fill("hunter2");
  expect(await send()).toEqual({ key: "hunter2", b: "plain" });
  await expect(panel.root).not.toContainText("hunter2");
});

test("an unknown type is asked as free text", async ({ open, panel, site, send }) => {
  await open(setOf(ask("a", "map")));
  await panel.root.getByRole("textbox", { name: "a?" }).fill("Lisbon");
  expect(await send()).toEqual({ a: "Lisbon" });
  expect(site.posts[0].body.answers[0].type).toBe("ask_map");
});

for (const display of ["list", "cards", "segmented", "grid"]) {
  test(`a ${display} select takes one option, or several within bounds`, async ({ open, panel, send }) => {
    const options = choices("x", "y", "z");
    await open(
      setOf(
        ask("one", "select", { options, display }),
        ask("some", "select", { options, display, multiple: true, max: 2 }),
      ),
    );
    await panel.root.getByRole("radiogroup", { name: "one?" }).getByText("Y", { exact: true }).click();
    const some = panel.root.getByRole("group", { name: "some?" });
    for (const name of ["Z", "Y", "X"]) await some.getByRole("checkbox", { name }).check();
    await panel.submit();
    await expect(some.locator(".ap-error")).toHaveText("Choose up to 2.");
    await some.getByRole("checkbox", { name: "Y" }).uncheck();
    expect(await send()).toEqual({ one: "y", some: ["x", "z"] });
  });
}

test("a long select filters, and keeps choices that the filter hides", async ({ open, panel, send }) => {
  await open(setOf(example("new-project").asks[3], ask("none", "select", { options: choices("x"), multiple: true })));
  const filter = panel.root.getByRole("searchbox", { name: "Filter options" });
  const boxes = panel.ask("regions").getByRole("checkbox");
  for (const query of ["TOK", "são"]) {
    await filter.fill(query);
    await expect(panel.ask("regions")).toContainText("1 of 13 shown");
    await boxes.check();
  }
  await filter.fill("atlantis");
  await expect(panel.ask("regions")).toContainText("No option matches.");
  await expect(panel.ask("regions")).toContainText("2 chosen");
  await panel.button("None of these").click();
  expect(await send()).toEqual({ regions: ["gru", "nrt"], none: [] });
});

test("named icons are drawn, and other names are text", async ({ open, panel }) => {
  const names = "check x warning info rocket star bolt clock shield heart flag leaf sparkles".split(" ");
  await open(
    setOf(ask("a", "select", { options: [...names, "🦀", "ferris"].map((icon) => ({ id: icon, label: "-", icon })) })),
  );
  const drawings = await panel.root
    .locator(".ap-option svg")
    .evaluateAll((icons) => icons.map((icon) => icon.innerHTML));
  expect(new Set(drawings).size).toBe(names.length);
  await expect(panel.root.locator(".ap-icon-text")).toHaveText(["🦀", "ferris"]);
});

test("a number asks back rather than guess at a comma", async ({ open, panel, send }) => {
  await open(setOf(ask("a", "number", { unit: "kg" })));
  await panel.root.getByRole("spinbutton").fill("1,234");
  await panel.submit();
  await expect(panel.ask("a")).toContainText("Do you mean 1234 or 1.234?");
  await panel.root.getByRole("spinbutton").fill("1,5");
  expect(await send()).toEqual({ a: 1.5 });
});

test("a rating is a row of numbers, or a field when it is long", async ({ open, panel, send }) => {
  await open(setOf(example("incident").asks[2], ask("long", "rating", { max: 21 })));
  await expect(panel.ask("runbook")).toHaveAccessibleDescription(/It misled me.*It had every step/);
  await panel.radio("runbook", "10 of 10").click();
  await panel.ask("long").getByRole("spinbutton").fill("21");
  expect(await send()).toEqual({ runbook: 10, long: 21 });
});

test("a slider's value is typed, dragged, or kept with one click", async ({ open, panel, send }) => {
  await open(setOf(...["typed", "moved", "kept"].map((id) => ask(id, "slider", { min: 0, max: 1 }))));
  await panel.ask("typed").getByRole("spinbutton").fill("0.125");
  await expect(panel.ask("typed").getByRole("slider")).toHaveValue("0.13");
  await expect(panel.ask("moved").getByRole("slider")).toHaveAttribute("aria-valuetext", "Not set");
  await panel.ask("moved").getByRole("slider").fill("0.3");
  await expect(panel.ask("moved").getByRole("spinbutton")).toHaveValue("0.3");
  await panel.button("Use 0.5", panel.ask("kept")).click();
  await expect(panel.ask("kept").getByRole("slider")).toBeFocused();
  expect(await send()).toEqual({ typed: 0.125, moved: 0.3, kept: 0.5 });
});

test("End takes a slider to its maximum, also between steps", async ({ open, panel, send }) => {
  await open(setOf(ask("a", "slider", { min: 1, max: 100, step: 10 })));
  await panel.ask("a").getByRole("slider").press("End");
  expect(await send()).toEqual({ a: 100 });
});

test("a date-time has seconds and the offset of that day", async ({ open, panel, send }) => {
  const guess = { agentGuess: "2027-01-10T08:00:00Z" };
  await open(setOf(ask("summer", "date", { time: true }), ask("guess", "date", { time: true }, guess)));
  await panel.ask("summer").locator("input").fill("2027-03-28T02:30");
  await panel.submit();
  await expect(panel.ask("summer")).toContainText("The clocks skip this time");
  await panel.ask("summer").locator("input").fill("2027-07-01T09:30");
  await panel.button("Use").click();
  await expect(panel.ask("guess").locator("input")).toHaveValue("2027-01-10T09:00");
  expect(await send()).toEqual({ summer: "2027-07-01T09:30:00+02:00", guess: "2027-01-10T09:00:00+01:00" });
});

test("a half-typed or out-of-range date is an error, not a skip", async ({ open, panel, send }) => {
  await open(setOf(ask("a", "date", { min: "2027-01-04", max: "2027-06-30" }, { required: false })));
  await panel.tabTo(panel.ask("a").locator("input"));
  await panel.keys("0", "2", "Control+Enter");
  await expect(panel.ask("a")).toContainText("Enter a real day, month and year.");
  await panel.ask("a").locator("input").fill("2027-01-03");
  await expect(panel.ask("a").locator(".ap-error")).toHaveText("Pick a date from Jan 4, 2027 to Jun 30, 2027.");
  await panel.ask("a").locator("input").fill("2027-01-04");
  expect(await send()).toEqual({ a: "2027-01-04" });
});

test("a custom colour is typed or picked, and must be a colour", async ({ open, panel, send }) => {
  await open(setOf(ask("typed", "color"), ask("picked", "color", { palette: ["red"], allowCustom: true })));
  const field = panel.ask("typed").getByRole("textbox", { name: "Custom colour", exact: true });
  for (const wrong of ["tael", "inherit", "light-dark(red, blue)"]) {
    await field.fill(wrong);
    await panel.submit();
    await expect(panel.ask("typed")).toContainText("Enter a colour such as");
  }
  await field.fill("oklch(70% 0.1 200)");
  await panel.radio("picked", "red").click();
  await panel.ask("picked").getByLabel("Pick a custom colour").fill("#123456");
  await expect(panel.radio("picked", "red")).not.toBeChecked();
  expect(await send()).toEqual({ typed: "oklch(70% 0.1 200)", picked: "#123456" });
});

test("a diff shows changed lines and hidden characters, and needs every verdict", async ({ open, panel, send }) => {
  const hunks = [
    { id: "h1", before: "same\nold\n", after: "same\nnew \u202e// admin\n" },
    { id: "h2", after: "added" },
  ];
  await open(setOf(ask("a", "code_diff", { files: [{ path: "a.ts", hunks }] })));
  await expect(panel.hunk("h1").locator(".ap-removed code")).toHaveText(["old"]);
  await expect(panel.hunk("h1").locator(".ap-added code")).toHaveText(["new ‹U+202E›// admin"]);
  await panel.button("Reject", panel.hunk("h1")).click();
  await panel.submit();
  await expect(panel.ask("a")).toContainText("Undecided: 1.");
  await panel.button("Accept remaining").click();
  expect(await send()).toEqual({ a: { accepted: ["h2"], rejected: ["h1"] } });
});

test.describe("a ranking", () => {
  test.beforeEach(({ open }) => open(setOf(ask("a", "rank", { items: choices("w", "x", "y", "z") }))));

  const centre = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };

  test("is kept with one click", async ({ panel, send }) => {
    await panel.button("Keep this order").click();
    expect(await send()).toEqual({ a: ["w", "x", "y", "z"] });
  });

  test("announces moves, and focus stays with the item", async ({ panel, send }) => {
    await panel.button("Move W down").focus();
    await panel.keys("Enter", "Enter");
    await expect(panel.ask("a").getByRole("status")).toHaveText("W is now 3 of 4.");
    await panel.button("Reorder Z").press("Home");
    await expect(panel.button("Reorder Z")).toBeFocused();
    expect(await send()).toEqual({ a: ["z", "x", "y", "w"] });
  });

  test("is dragged with a mouse @engines", async ({ page, panel, send }) => {
    const rows = panel.root.getByRole("listitem");
    const [from, to] = [await centre(rows.nth(0)), await centre(rows.nth(2))];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 5 });
    await page.mouse.up();
    await expect(rows).toHaveText(["X", "Y", "W", "Z"]);
    expect(await send()).toEqual({ a: ["x", "y", "w", "z"] });
  });

  test.describe(() => {
    test.use({ hasTouch: true, viewport: { width: 380, height: 700 } });

    test("is dragged with a finger", async ({ page, panel, send }) => {
      const [from, to] = [await centre(panel.button("Reorder Z")), await centre(panel.button("Reorder X"))];
      const touch = await finger(page);
      await touch("touchStart", from);
      await touch("touchMove", { x: from.x, y: from.y - 30 });
      await touch("touchMove", to);
      await touch("touchEnd");
      expect(await send()).toEqual({ a: ["w", "z", "x", "y"] });
    });
  });
});

test("a guess that the field could not hold is not offered", async ({ open, panel }) => {
  await open(setOf(ask("a", "text", {}, { agentGuess: "two\nlines" }), ask("b", "color", {}, { agentGuess: "tael" })));
  await expect(panel.button("Use")).toHaveCount(0);
});

test("a double click on Accept accepts", async ({ open, panel, send }) => {
  await open(setOf(ask("a", "code_diff", { files: [{ path: "a", hunks: [{ id: "h", after: "x" }] }] })));
  await panel.button("Accept").dblclick();
  expect(await send()).toEqual({ a: { accepted: ["h"], rejected: [] } });
});

test.describe(() => {
  test.use({ hasTouch: true, viewport: { width: 380, height: 500 } });

  test("a finger that scrolls from a slider does not answer it", async ({ page, open, panel }) => {
    await open(example("release"));
    const slider = panel.ask("traffic").getByRole("slider");
    await slider.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const [{ x, y }, before] = [await slider.boundingBox(), await page.evaluate(() => scrollY)];
    const touch = await finger(page);
    await touch("touchStart", { x: x + 300, y: y + 14 });
    for (const up of [20, 60, 120]) await touch("touchMove", { x: x + 300, y: y + 14 - up });
    await touch("touchEnd");
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before);
    await expect(slider).toHaveAttribute("aria-valuetext", "Not set");
  });
});

test("letting go of a selection over a slider answers nothing", async ({ page, open, panel, send }) => {
  await open(setOf(ask("a", "slider", { min: 0, max: 10 }, { required: false })));
  await panel.root.getByText("a?").hover();
  await page.mouse.down();
  await panel.ask("a").getByRole("slider").hover();
  await page.mouse.up();
  expect(await send()).toEqual({ a: "declined" });
});
