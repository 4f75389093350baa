import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { askpanel } from "../support/cli";
import { ask, setOf } from "../support/requests";
import { json } from "../support/site";
import { expect, test } from "../support/test";

const MARKUP = `"'></script><!--<script>breached=1</script><img src=/leak onerror="breached=1"><style>@import"/leak"</style>`;

/** A request with markup in every string field, and `color` wherever a colour goes. */
function hostile(color) {
  const m = (field) => `${field}:${MARKUP}`;
  const choice = (id) => ({ id: m(id), label: m(`label${id}`), description: m("description") });
  const options = [1, 2].map((id) => ({ ...choice(id), icon: m("icon"), color, preview: m("preview") }));
  const hunk = { id: m("hunk"), header: m("header"), before: m("before"), after: m("after") };
  const specs = {
    text: [{ placeholder: m("placeholder"), pattern: m("pattern") }, m("pattern")],
    select: [{ options }, m(1)],
    confirm: [{ affirm: m("affirm"), deny: m("deny"), consequence: m("consequence") }, true],
    code_diff: [
      { files: [{ path: m("path"), note: m("note"), hunks: [hunk] }] },
      { accepted: [hunk.id], rejected: [] },
    ],
    number: [{ unit: m("unit") }, 1],
    rating: [{ labels: { min: m("low"), max: m("high") } }, 1],
    slider: [{ min: 0, max: 9, unit: m("unit") }, 1],
    date: [{}, "2027-01-01"],
    rank: [{ items: [1, 2].map(choice) }, [m(2), m(1)]],
    color: [{ palette: [color, "red"] }, "red"],
  };
  const asks = Object.entries(specs).map(([type, [spec, agentGuess]]) =>
    ask(m(type), type, spec, {
      prompt: m("prompt"),
      help: m("help"),
      memoryKey: m("key"),
      agentGuess,
      meta: {
        specVersion: "0.1.0",
        header: m("chip"),
        details: m("details"),
        link: m("link"),
        span: m("span"),
        accent: color,
      },
    }),
  );
  return { ...setOf(...asks), meta: { title: m("title"), theme: m("theme"), layout: m("layout"), accent: color } };
}

const SHOWN =
  "title chip details preview note prompt help label1 description icon affirm deny consequence path header before after unit low high";

async function expectInert(page, panel) {
  await expect(panel.root.locator("img, script, style, [onerror], [style*=url]")).toHaveCount(0);
  expect(await page.evaluate(() => window.breached)).toBeUndefined();
}

async function takeEverySuggestion(page, panel) {
  await expect(panel.button("Use")).toHaveCount(10);
  for (const field of SHOWN.split(" ")) await expect(panel.root).toContainText(`${field}:${MARKUP}`);
  for (const use of await panel.button("Use").all()) await use.click();
  await expectInert(page, panel);
}

function watchRequests(page) {
  const requests = [];
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  return requests;
}

for (const color of ["url(/leak)", "red;background:url(/leak)", 'image-set("/leak" 1x)']) {
  test(`markup and ${color} stay text in the form, errors and summary @engines`, async ({
    page,
    open,
    panel,
    site,
    send,
  }) => {
    const requests = watchRequests(page);
    await open(hostile(color), { token: MARKUP, submitUrl: "/submit" });
    await takeEverySuggestion(page, panel);

    site.onPost = json(422, { ok: false, errors: [`/answers/0: ${MARKUP}`, MARKUP] });
    await panel.submit();
    await expect(panel.alert).toContainText(MARKUP);
    await expectInert(page, panel);

    site.onPost = json(200, { ok: true });
    expect((await send())[`select:${MARKUP}`]).toBe(`1:${MARKUP}`);
    await expect(panel.root).toContainText(`label1:${MARKUP}`);
    await expectInert(page, panel);
    expect(requests).toEqual(["/", "/submit", "/submit"].map((path) => site.url + path));
  });
}

test("`render` refuses an unsafe colour, and embeds markup as text", async ({ page, panel }, info) => {
  expect(askpanel(["render", "-"], hostile("url(/leak)")).status).toBe(1);
  const file = info.outputPath("panel.html");
  writeFileSync(file, askpanel(["render", "-", "--token", MARKUP], hostile("teal")).stdout);
  const requests = watchRequests(page);
  await page.goto(pathToFileURL(file).href);
  await takeEverySuggestion(page, panel);
  await panel.submit();
  expect((await panel.copied()).token).toBe(MARKUP);
  expect(requests).toHaveLength(1);
});

test("the list of problems quotes markup as text", async ({ page, open, panel }) => {
  await open({ specVersion: "<img src=/leak>", asks: [] });
  await expect(panel.alert).toContainText("<img src=/leak>");
  await expectInert(page, panel);
});
