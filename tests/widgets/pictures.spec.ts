import { expectAccessible } from "../support/axe";
import { ask, example, setOf, withMeta } from "../support/requests";
import { expect, test } from "../support/test";

test("a picture is enlarged and chosen by keyboard @engines", async ({ open, page, panel, send }) => {
  await open(example("pictures"));
  const picture = panel.root.getByRole("img", { name: "Top bar" });
  const { width } = await picture.boundingBox();
  await panel.tabTo(panel.radio("layout", "Sidebar"));
  await panel.keys("ArrowDown");
  await expectAccessible(page);
  await panel.tabTo(panel.button("Larger view: Top bar"));
  await panel.keys("Enter");
  await expect.poll(async () => (await picture.boundingBox()).width).toBeGreaterThan(2 * width);
  expect(await send()).toEqual({ layout: "top" });
});

for (const place of ["the page", "the Leptos component"]) {
  test(`in ${place}, Markdown shows a large picture, nothing is fetched, and an SVG runs no script`, async ({
    open,
    page,
    panel,
    site,
  }) => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60"><script>fetch("${site.url}/ran")</script>
      <image href="${site.url}/fetched" width="9" height="9"/><!--${"x".repeat(100_000)}--></svg>`;
    const image = `data:image/svg+xml;base64,${btoa(svg)}`;
    const help = `![The logo](${image}) ![remote](${site.url}/remote) ![local](logo.png) \`![quoted](data:image/png;base64,AAAA)\``;
    const options = [
      { id: "a", label: "A", image },
      { id: "b", label: "B", image: `${site.url}/option` },
    ];
    const request = withMeta(setOf(ask("a", "select", { options }, { help })), { markdown: true });
    if (place === "the page") {
      await open(request);
    } else {
      site.folder = "target/site";
      await page.goto(site.url);
      await page.getByLabel("Request JSON").fill(JSON.stringify(request));
    }
    await panel.button("The logo").click();
    expect((await panel.button("The logo").boundingBox()).width).toBeGreaterThan(300);
    await expect(panel.root.locator("img")).toHaveCount(2);
    await expect(panel.root.getByRole("img", { name: "The logo" })).toHaveJSProperty("naturalWidth", 90);
    await expect(panel.root.locator("code")).toHaveText("![quoted](data:image/png;base64,AAAA)");
    expect(site.gets.filter((path) => /ran|fetched|remote|option|logo/.test(path))).toEqual([]);
  });
}
