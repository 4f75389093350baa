// The same rounds in Firefox and in WebKit, by real clicks and keys.

import { readFileSync, writeFileSync } from "node:fs";

import { VALID, validate } from "../support/cli";
import { documentOf, plan, selectWords } from "../support/plans";
import { ask as makeAsk, example, outcomes, RELEASE_OUTCOMES, setOf, times } from "../support/requests";
import { pageWith } from "../support/site";
import { test as base, expect } from "../support/test";
import { firefox } from "./firefox";
import { Tab } from "./tab";
import { webkit } from "./webkit";

/** WebDriver reports no uncaught errors, so the page keeps them. */
const KEEP_ERRORS = `<script>
  window.uncaught = [];
  addEventListener("error", (event) => uncaught.push(event.message));
  addEventListener("unhandledrejection", (event) => uncaught.push(String(event.reason)));
</script>`;

const ask = (id) => `[data-ask-id="${id}"]`;
const hunk = (id) => `[data-hunk-id="${id}"]`;

const BROWSERS = { Firefox: firefox, WebKit: webkit };

const test = base.extend({
  browserToDrive: ["", { option: true }],

  // With a time limit of its own, so that the browser is closed even after a test has run out of time.
  driver: [
    async ({ browserToDrive }, use) => {
      const driver = await BROWSERS[browserToDrive]();
      await use(driver);
      await driver.close();
    },
    { timeout: 180_000 },
  ],

  tab: async ({ driver }, use, info) => {
    await driver.resize(900, 700);
    await use(new Tab(driver));
    if (info.errors.length > 0) writeFileSync(info.outputPath("failure.png"), await driver.screenshot());
    else expect(await driver.evaluate(() => window.uncaught)).toEqual([]);
  },

  open: ({ driver, tab, site, engine }, use) =>
    use(async (request) => {
      const page = pageWith({ request, token: "t0ken", submitUrl: "/submit" });
      site.pages.set("/", page.replace("<script", KEEP_ERRORS + "<script"));
      await driver.goto(site.url);
      await tab.sees(`[data-state][data-engine="${engine}"]`);
    }),

  /** Submits, and returns what was posted. */
  send: ({ tab, site }, use) =>
    use(async () => {
      await tab.click(".ap-footer button", { text: "Submit" });
      await tab.sees('[data-state="sent"]');
      expect(site.posts).toHaveLength(1);
      return site.posts[0].body;
    }),
});

// In turn, because each test starts a whole browser.
test.describe.configure({ mode: "default", timeout: 180_000 });

for (const name of Object.keys(BROWSERS)) {
  test.describe(`${name} @engines`, () => {
    test.use({ browserToDrive: name });

    test("all ten types", async ({ open, tab, send }) => {
      await open(example("release"));
      await tab.click(`${ask("strategy")} label`, { text: "Blue-green" });
      await tab.click(`${ask("traffic")} [type="range"]`);
      await tab.click(`${ask("replicas")} button`, { text: "Use" });
      await tab.click(`${ask("replicas")} [aria-label="Increase"]`);
      await tab.click(`${hunk("backoff")} button`, { text: "Accept" });
      await tab.click(`${hunk("logging")} button`, { text: "Reject" });
      await tab.click('[aria-label="Move Latency up"]');
      // WebKit moves to a date's next part only on a slash, and starts a part over if a digit comes late.
      await expect(async () => {
        await tab.click(`${ask("day")} input`, { across: 0.06 });
        await tab.keys(..."03/09/2027");
        expect(await tab.value(`${ask("day")} input`)).toBe(RELEASE_OUTCOMES.day);
      }).toPass({ timeout: 60_000 });
      await tab.click(`${ask("confidence")} label:has([aria-label="4 of 5"])`);
      await tab.click(`${ask("banner")} label:has([aria-label="#0e8a7d"])`);
      await tab.click(`${ask("migrate")} label`, { text: "Not now" });
      await tab.click(`${ask("announcement")} textarea`);
      await tab.keys(...RELEASE_OUTCOMES.announcement);
      await tab.sees(".ap-progress", "10 of 10 done");

      const posted = await send();
      expect(outcomes(posted.answers)).toEqual(RELEASE_OUTCOMES);
      expect(validate(example("release"), posted)).toEqual(VALID);
    });

    test("the far end of a long form is reached", async ({ open, driver, tab, send }) => {
      await open(setOf(...times(200, (id) => makeAsk(id, "text", {}, { required: id === "199" }))));
      await tab.click(".ap-footer .ap-primary");
      await tab.click(".ap-links button", { text: "199?" });
      await tab.sees(`${ask("199")}:focus-within`);
      await tab.keys(..."end");
      const isInView = () => {
        const { left, top } = document.activeElement.getBoundingClientRect();
        return document.elementFromPoint(left + 9, top + 9) === document.activeElement;
      };
      await expect.poll(() => driver.evaluate(isInView)).toBe(true);
      expect((await send()).answers[199].value).toBe("end");
    });

    test("a patch is coloured, and reviewed by keys", async ({ open, driver, tab, send }) => {
      await open(readFileSync("examples/retry.patch", "utf8"));
      await tab.sees(".ap-line .ap-t-keyword", "const");
      const colours = await driver.evaluate(() =>
        [".ap-line .ap-t-keyword", ".ap-line code"].map((part) => getComputedStyle(document.querySelector(part)).color),
      );
      expect(colours[0]).not.toBe(colours[1]);
      await tab.keys(..."ynyyny");
      await tab.sees(".ap-decided", "6 of 6 decided");

      const { answers } = await send();
      expect(answers[0].value).toEqual({ accepted: ["h1", "h3", "h4", "h6"], rejected: ["h2", "h5"] });
    });

    test("words that are dragged over get their comment, in prose, a table and code", async ({
      open,
      driver,
      tab,
      site,
    }) => {
      const markdown = `${plan("repeated-words")}\n| a | b |\n|-|-|\n| low | lower |\n\n\`\`\`\nkeep it\n\`\`\`\n`;
      await open(documentOf(markdown, { previous: markdown.replace("the readings", "some readings") }));
      // The script only finds where the words are. The pointer selects them.
      const edges = () => {
        const lines = [...getSelection().getRangeAt(0).getClientRects()].filter(({ width }) => width > 0);
        const [first, last] = [lines[0], lines.at(-1)];
        getSelection().removeAllRanges();
        return [
          [first.left + 1, first.top + 8],
          [last.right - 1, last.top + 8],
        ].map((point) => point.map(Math.round));
      };
      for (const [at, words] of [["the valve", "the valve", 3], ["write", "readings"], ["lower"], ["keep"]].entries()) {
        await driver.evaluate(selectWords, words);
        await driver.drag(...(await driver.evaluate(edges)));
        await (at % 2 ? tab.click('[data-beside-words] [data-action="comment"]') : tab.keys("c"));
        await tab.sees(".ap-comment:focus-within");
        await tab.keys(String(at));
      }
      await tab.click(".ap-footer button", { text: "Approve" });
      await tab.sees('[data-state="sent"]');
      expect(site.posts[0].body.answers[0].value.comments).toEqual([
        { quote: "the valve", lines: [5, 5], occurrence: 2, text: "0" },
        { quote: "**write down** the readings", lines: [7, 7], text: "1" },
        { quote: "lower", lines: [14, 14], text: "2" },
        { quote: "keep", lines: [17, 17], text: "3" },
      ]);
    });

    test("a questionnaire previews its Markdown", async ({ open, tab, send }) => {
      await open(example("dialects/questions"));
      await tab.sees(".ap-preview td", "6 ms");
      await tab.keys("ArrowDown", "ArrowDown");
      await tab.sees(".ap-preview strong", "nightly job");
      await tab.sees(".ap-preview pre .ap-t-keyword", "CREATE");
      await tab.keys("Enter");
      await tab.click(`${ask("q2")} label`, { text: "Passkeys" });
      await tab.click(`${ask("q2")} label`, { text: "Single sign-on" });
      await tab.click(".ap-footer .ap-primary");
      await tab.sees(".ap-step-review");

      expect(outcomes((await send()).answers)).toEqual({ q1: "Postgres", q2: ["Passkeys", "Single sign-on"] });
    });
  });
}
