import { expectAccessible } from "../support/axe";
import { overflowing } from "../support/overflow";
import { ask, example, gallery, setOf, withMeta } from "../support/requests";
import { json, PAGE } from "../support/site";
import { expect, test } from "../support/test";

const THEMES = [
  ["system", "light"],
  ["system", "dark"],
  ["midnight", "light"],
  ["paper", "dark"],
  ["high-contrast", "light"],
];

for (const [theme, colorScheme] of THEMES) {
  test(`${theme} on a ${colorScheme} system is accessible in every state`, async ({ page, open, panel, site }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // Tall enough that the footer covers nothing, so that axe can judge every colour.
    await page.setViewportSize({ width: 900, height: 5000 });
    await open(withMeta(gallery(), { theme }));
    await expectAccessible(page);

    await panel.answerRelease();
    await panel.ask("name").getByRole("textbox").fill("Not a slug");
    await panel.button("Later", panel.ask("refunds")).click();
    await panel.button("Add note", panel.ask("lesson")).click();
    await panel.submit();
    await expect(panel.alert).toContainText("Check these answers");
    await expectAccessible(page);

    site.onPost = json(500, {});
    await panel.button("Use", panel.ask("name")).click();
    await panel.button("Send them as declined").click();
    await panel.expectState("error");
    await expectAccessible(page);

    site.onPost = json(200, { ok: true });
    await panel.button("Retry").click();
    await panel.expectState("sent");
    await expectAccessible(page);
  });
}

test("the welcome and the list of problems are accessible and fit 320 px", async ({ page, site, panel }) => {
  site.pages.set("/", PAGE);
  await page.setViewportSize({ width: 320, height: 900 });
  await page.goto(site.url);
  await panel.button("Open").click();
  await panel.expectState("error");
  await expectAccessible(page);
  expect(await overflowing(panel)).toEqual([]);
});

test("nothing overflows at 320 px, however long the words", async ({ page, open, panel }) => {
  await page.setViewportSize({ width: 320, height: 700 });
  const isProse = /^(prompt|help|label|description|unit|path|after|header|affirm|consequence|icon|title)$/;
  const lengthen = (key, value) => (isProse.test(key) && value !== "number" ? value + "W".repeat(70) : value);
  for (const request of [gallery(), JSON.parse(JSON.stringify(withMeta(gallery(), { title: "" }), lengthen))]) {
    await open(request, {});
    await panel.button("Use", panel.ask("replicas")).click();
    await panel.submit();
    await expect(panel.alert).toBeVisible();
    expect(await overflowing(panel)).toEqual([]);
    await panel.button("Send them as declined").click();
    await panel.expectState("copy");
    expect(await overflowing(panel)).toEqual([]);
  }
});

test("columns follow the panel's width, not the window's", async ({ page, open, panel }) => {
  await open(example("release"));
  const top = async (id) => (await panel.ask(id).boundingBox()).y;
  expect(await top("replicas")).toBe(await top("traffic"));
  await page.addStyleTag({ content: "main { width: 600px } main > .askpanel { padding: 0 }" });
  expect(await top("replicas")).toBeGreaterThan(await top("traffic"));
});

test("text on and in any accent has a contrast of 4.5", async ({ page, open, panel }) => {
  const accents = [
    "white",
    "black",
    "yellow",
    "#777",
    "blue",
    "red",
    "#f008",
    "transparent",
    "oklch(0.7 0.4 150)",
    "brand",
  ];
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    for (const accent of accents) {
      await open(withMeta(setOf(ask("a", "text", {}, { meta: { specVersion: "0.1.0", header: "Chip" } })), { accent }));
      for (const element of [panel.button("Submit"), panel.root.getByText("Chip")]) {
        const contrast = await element.evaluate((element) => {
          const canvas = new OffscreenCanvas(1, 1).getContext("2d");
          const { color, backgroundColor } = getComputedStyle(element);
          const [a, b] = [backgroundColor, color].map((fillStyle) => {
            Object.assign(canvas, { fillStyle }).fillRect(0, 0, 1, 1);
            const linear = (byte) => (byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
            const [r, g, b] = Array.from(canvas.getImageData(0, 0, 1, 1).data, linear);
            return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
          });
          return Math.max(a / b, b / a);
        });
        expect(contrast, `${accent} on ${colorScheme}`).toBeGreaterThanOrEqual(4.5);
      }
      if (accent === "yellow") await expect(panel.button("Submit")).toHaveCSS("background-color", "color(srgb 1 1 0)");
    }
  }
});

test("reduced motion and forced colours are respected", async ({ page, open, panel }) => {
  await open(example("release"));
  const accept = panel.button("Accept", panel.hunk("backoff"));
  await expect(accept).not.toHaveCSS("transition-duration", "0s");
  await page.emulateMedia({ reducedMotion: "reduce", forcedColors: "active" });
  await expect(accept).toHaveCSS("transition-duration", "0s");

  const fill = (locator) => locator.evaluate((element) => getComputedStyle(element).backgroundColor);
  await accept.click();
  expect(await fill(accept)).not.toBe(await fill(panel.button("Reject", panel.hunk("backoff"))));
  expect(await fill(panel.ask("banner").locator(".ap-swatch").first())).toBe("rgb(79, 85, 217)");
});

test("the footer never covers what has focus", async ({ page, open, panel }) => {
  await page.setViewportSize({ width: 380, height: 400 });
  await open(example("release"));
  const covered = [];
  do {
    await panel.keys("Tab");
    const [focus, footer] = [
      await page.locator(":focus, input:focus-within").boundingBox(),
      await page.locator(".ap-footer").boundingBox(),
    ];
    if (focus.y + Math.min(focus.height, 24) > footer.y) covered.push(await page.locator(":focus").textContent());
  } while (covered.length === 0);
  expect(covered).toEqual(["Decline all"]);
});
