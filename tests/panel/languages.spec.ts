import { readdirSync, readFileSync } from "node:fs";

import { expectAccessible } from "../support/axe";
import { add, test } from "../support/embedded";
import { overflowing } from "../support/overflow";
import { ask, example, outcomes, setOf } from "../support/requests";
import { expect } from "../support/test";

for (const file of readdirSync("www/locales")) {
  const [lang, texts] = [file.replace(".json", ""), JSON.parse(readFileSync(`www/locales/${file}`, "utf8"))];

  test(`${lang} words buttons and errors, fits 320 px, and is fetched alone`, async ({ embed, page, panel, site }) => {
    await page.setViewportSize({ width: 336, height: 700 });
    await embed();
    await add(page, { request: example("release"), lang });
    await panel.ask("replicas").getByRole("spinbutton").fill("2,5");
    await panel.button(texts.submit).click();
    await expect(panel.ask("replicas")).toContainText(texts.numberNotWhole);
    await expect(panel.root.locator(".ap-card")).toHaveAttribute("lang", lang);
    expect(await overflowing(panel)).toEqual([]);
    expect(site.gets.flatMap((path) => /^\/([a-z]{2})\./.exec(path)?.[1] ?? [])).toEqual([lang]);
  });
}

test("in Arabic, a size has its number before its unit, and a file type is a word", async ({ embed, page, panel }) => {
  await embed();
  await add(page, { request: setOf(ask("a", "attachment", { accept: ["image/*", "application/pdf"] })), lang: "ar" });
  await expect(panel.ask("a")).toContainText("صور, PDF");
  const [number, unit] = await panel.root.locator(".ap-bounds").evaluate(({ firstChild: text }) =>
    ["5", "MiB"].map((word) => {
      const range = new Range();
      range.setStart(text, text.data.indexOf(word));
      range.setEnd(text, text.data.indexOf(word) + word.length);
      return range.getBoundingClientRect().x;
    }),
  );
  expect(number).toBeLessThan(unit);
});

test("the element follows the page's language", async ({ embed, page, panel }) => {
  await embed('<body lang="pt-BR">');
  await add(page, { request: example("approval") });
  await expect(panel.button("Recusar")).toBeVisible();
});

test.describe("in a German browser", () => {
  test.use({ locale: "de-DE" });

  test("a comma is the decimal mark, and a point may be asked about @engines", async ({ open, panel, site }) => {
    await open(setOf(ask("a", "number", { max: 1e4 }), ask("b", "date", { min: "2027-03-01" })));
    await expect(panel.ask("b")).toContainText("01.03.2027");
    await panel.button("Überspringen", panel.ask("b")).click();
    await panel.root.getByRole("spinbutton").fill("1.234");
    await panel.button("Senden").click();
    await expect(panel.ask("a")).toContainText("Meinen Sie 1234 oder 1,234?");
    await panel.root.getByRole("spinbutton").fill("1,234");
    await panel.button("Senden").click();
    await panel.expectState("sent");
    expect(outcomes(site.posts[0].body.answers).a).toBe(1.234);
  });
});

test.describe("in an Arabic browser", () => {
  test.use({ locale: "ar-EG", viewport: { width: 900, height: 2200 } });

  test("the layout runs right to left, while request text and code keep their own direction", async ({
    open,
    page,
    panel,
  }) => {
    const request = example("release");
    request.asks[0].prompt = "كيف ننشر الإصدار؟";
    await open(request);
    const left = async (id) => (await panel.ask(id).boundingBox()).x;
    expect(await left("traffic")).toBeGreaterThan(await left("replicas"));
    await expect(panel.ask("strategy").locator(".ap-prompt")).toHaveCSS("direction", "rtl");
    await expect(panel.ask("traffic").locator(".ap-prompt")).toHaveCSS("direction", "ltr");
    await expect(panel.hunk("backoff").locator("code").first()).toHaveCSS("direction", "ltr");
    await expectAccessible(page);
  });
});
