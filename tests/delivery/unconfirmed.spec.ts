// What a panel says of a delivery is true, whatever the server and the network do.

import { readFileSync } from "node:fs";

import { expectAccessible } from "../support/axe";
import { asking, BINARY } from "../support/cli";
import { add } from "../support/embedded";
import { Panel } from "../support/panel";
import { ask, outcomes, setOf } from "../support/requests";
import { answered, FAULTS, test } from "../support/served";
import { json } from "../support/site";
import { expect } from "../support/test";

const NAME = setOf(ask("name", "text"), ask("city", "text", {}, { required: false }));
const field = (panel, id = "name") => panel.ask(id).getByRole("textbox");
const summary = (panel) => panel.root.getByRole("definition");

test.describe("a served round", () => {
  let round;
  test.beforeEach(async ({ page, served }) => {
    await served.start();
    round = await served.open(NAME);
    await page.goto(round.link);
  });

  test("opens again as the summary of what was delivered", async ({ page, panel, served }) => {
    await field(panel).fill("Ada");
    await panel.submit();
    await panel.expectState("sent");
    served.faults.result = FAULTS.dropRequest;
    await page.reload();
    await expect(summary(panel)).toHaveText(["Ada", "Declined"]);
    await expect(panel.root).toContainText("These questions were answered.");
  });

  test("that is answered elsewhere shows those answers, and keeps what differs", async ({ page, panel }) => {
    await field(panel).fill("Ada");
    await field(panel, "city").fill("Oslo");
    await round.submit([answered("name", "text", "Grace"), answered("city", "text", "Oslo")]);
    for (const then of [() => page.reload(), () => expectAccessible(page)]) {
      await expect(summary(panel)).toHaveText(["Grace", "Oslo"]);
      await expect(panel.alert).toContainText("was not sent");
      expect(outcomes(await panel.copied())).toEqual({ name: "Ada" });
      await then();
    }
  });

  for (const fault of ["cutReply", "cutBody", "badGateway", "double"]) {
    test(`says Sent when the server has the answers: ${fault}`, async ({ panel, served }) => {
      served.faults.submit = FAULTS[fault];
      await field(panel).fill("Ada");
      await panel.submit();
      await expect(panel.root).toContainText("Your answers were received.");
      expect(outcomes(await round.stored()).name).toBe("Ada");
    });
  }

  test("says Not sent once the server says that it has none", async ({ panel, served }) => {
    served.faults.submit = FAULTS.dropRequest;
    await field(panel).fill("Ada");
    await panel.submit();
    await expect(panel.alert).toContainText("Not sent");
    expect(await round.stored()).toBeUndefined();
  });

  for (const [status, words] of [
    [504, /Not confirmed.*error 504/],
    [404, /Not sent.*Retry/],
  ]) {
    test(`does not take a proxy's ${status} for the server's word`, async ({ panel, served }) => {
      served.faults.submit = (_, response) => response.writeHead(status).end();
      await field(panel).fill("Ada");
      await panel.submit();
      await expect(panel.alert).toContainText(words);
    });
  }

  test("says Not confirmed while the server cannot be asked, and Sent once it can", async ({ page, panel, served }) => {
    served.faults = { submit: FAULTS.cutReply, result: FAULTS.dropRequest };
    await page.reload();
    await field(panel).fill("Ada");
    await panel.submit();
    await expect(panel.alert).toContainText(/Not confirmed.*Retry is safe/);
    served.faults.result = FAULTS.none;
    await expect(panel.root).toContainText("Your answers were received.");
  });

  test("can be submitted while many other tabs are watching theirs", async ({ context, panel, served }) => {
    for (let tab = 0; tab < 7; tab++) {
      const other = new Panel(await context.newPage());
      await other.page.goto((await served.open(NAME)).link, { timeout: 10_000 });
      await other.expectState("open");
    }
    await field(panel).fill("Ada");
    await panel.submit();
    await expect.poll(round.stored).toBeDefined();
  });
});

test("an open tab learns that its round has expired, and keeps what is typed", async ({ page, panel, served }) => {
  await served.start("--ttl", "5");
  const [round, done] = [await served.open(NAME), await served.open(NAME)];
  await done.submit([answered("name", "text", "Grace")]);
  await page.goto(round.link);
  await field(panel).fill("Ada");
  await expect(panel.alert).toContainText("This link has expired.");
  await expect(panel.alert).toBeFocused();
  await page.keyboard.type(" L");
  expect(outcomes((await panel.copied()).answers)).toEqual({ name: "Ada" });
  await expect.poll(async () => (await fetch(done.link)).text()).toContain("has been answered");
});

test("an open tab learns that askpanel ask was stopped", async ({ page, panel }) => {
  const { link, kill } = await asking(BINARY, ["ask", "examples/approval.json", "--no-open"]);
  const held = page.waitForRequest(/watchMs=[1-9]/);
  await page.goto(link);
  await held;
  await page.waitForTimeout(200);
  expect((await kill("SIGINT")).code).toBe(130);
  await expect(panel.alert).toContainText("has stopped waiting");
  await expect(panel.root).not.toContainText("Not sent");
});

test.describe("ask()", () => {
  let round;
  test.beforeEach(async ({ embed, page, served, site }) => {
    await served.start("--allow-origin", site.url);
    round = await served.open(NAME);
    await embed();
    site.policy = undefined;
    await page.reload();
    const options = { token: round.token, submitUrl: `${served.url}/elicit/submit` };
    await page.evaluate(
      ([request, options]) => {
        window.heard = [];
        const onSubmit = ({ answers }) => window.heard.push(answers[0].value);
        window.result = window.askpanel.ask(document.body, request, { ...options, onSubmit });
      },
      [NAME, options],
    );
  });
  const outcome = (page) => page.evaluate(async () => [(await window.result).answers[0].value, window.heard]);

  test("resolves, and calls onSubmit once, when the reply was cut", async ({ page, panel, served }) => {
    served.faults.submit = FAULTS.cutReply;
    await field(panel).fill("Ada");
    await panel.submit();
    await panel.expectState("sent");
    expect(await outcome(page)).toEqual(["Ada", ["Ada"]]);
  });

  test("does not resolve with answers that onSubmit has rejected", async ({ page, panel }) => {
    await page.evaluate(() => void (window.heard.push = () => Promise.reject(new Error("taken"))));
    for (const name of ["Ada", "Bob"]) {
      await field(panel).fill(name);
      await panel.submit();
      await expect(panel.alert).toContainText("taken");
    }
    await page.evaluate(() => delete window.heard.push);
    await panel.button("Retry").click();
    expect(await outcome(page)).toEqual(["Ada", ["Ada"]]);
  });

  test("resolves with answers from elsewhere, and does not call onSubmit for them", async ({ page, panel }) => {
    await panel.expectState("open");
    await round.submit([answered("name", "text", "Grace")]);
    await expect(summary(panel)).toHaveText(["Grace", "Not answered"]);
    expect(await outcome(page)).toEqual(["Grace", []]);
  });
});

test("a handler whose fetch fails is Not confirmed, and one that refuses is Not sent", async ({
  embed,
  page,
  panel,
  site,
}) => {
  await embed();
  site.onPost = (response) => response.destroy();
  for (const [onSubmit, words] of [
    ["() => Promise.reject(new Error('no'))", "Not sent"],
    ["() => fetch('/save', { method: 'POST', body: '{}' })", "Not confirmed"],
  ]) {
    await add(page, { request: NAME });
    await page.evaluate(`void (element.onSubmit = ${onSubmit})`);
    await field(panel).fill("Ada");
    await panel.submit();
    await expect(panel.alert).toContainText(words);
    await page.evaluate(() => window.element.remove());
  }
});

test.describe("another implementation's server", () => {
  test.beforeEach(async ({ open, panel }) => {
    await open(NAME, { token: "t0ken", submitUrl: "/elicit/submit" });
    await field(panel).fill("Ada");
  });
  const redirect = (status) => (response) => response.writeHead(status, { location: "/next" }).end();
  const reply = (status, body) => (response) => response.writeHead(status).end(body);

  for (const [name, onPost, words] of [
    ["cuts its reply", (response) => response.destroy(), /Not confirmed.*Retry is safe/],
    ["ends its JSON early", reply(200, '{"ok": fal'), /Not confirmed/],
    ["answers with a web page", reply(200, "\n<!doctype html>"), /Not confirmed.*a web page/],
    ["has a gateway that fails", reply(502, "<h1>Bad gateway"), /Not confirmed.*error 502/],
    ["gives an error", json(200, { ok: false, error: "quota" }), /Not sent.*The reason given: quota/],
    ["gives an error alone", json(200, { error: { message: "quota" } }), /Not sent.*quota/],
    ["gives a message", json(403, { message: "signed out" }), /Not sent.*signed out/],
    ["gives no reason", reply(422, ""), /Not sent.*error 422/],
  ]) {
    test(`that ${name}`, async ({ panel, site }) => {
      site.onPost = onPost;
      await panel.submit();
      await expect(panel.alert).toContainText(words);
      site.onPost = reply(204);
      await panel.button("Retry").click();
      await panel.expectState("sent");
    });
  }

  test("never gets Not sent after an attempt that may have arrived", async ({ page, panel, site }) => {
    for (const [onPost, cause] of [
      [(response) => response.destroy(), "could not be reached"],
      [json(429, { error: "slow down" }), "slow down"],
      [json(404, {}), "Your earlier attempt may have arrived."],
    ]) {
      site.onPost = onPost;
      await panel.submit();
      await expect(panel.alert).toContainText(cause);
      await expect(panel.alert).toContainText("Not confirmed");
      await page.reload();
    }
  });

  for (const [status, signIn] of [
    [301, " "],
    [302, '{"ok": true}'],
    [303, "Please sign in"],
  ]) {
    test(`that redirects with ${status} has acknowledged nothing`, async ({ page, panel, site }) => {
      site.onPost = redirect(status);
      site.pages.set("/next", signIn);
      await panel.submit();
      await expect(panel.alert).toContainText(/Not confirmed.*redirected/);
      await page.reload();
      await expect(field(panel)).toHaveValue("Ada");
    });
  }

  test("that redirects with 307 passes the answers on", async ({ panel, site }) => {
    site.onPost = (response) => (site.posts.length === 1 ? redirect(307) : reply(204))(response);
    await panel.submit();
    await panel.expectState("sent");
    expect(site.posts[1].body).toEqual(site.posts[0].body);
  });

  test("that redirects with 308 to a route that refuses a GET acknowledges with ok", async ({ page, panel, site }) => {
    await page.route("**/next", (route) => route.fulfill({ status: 401 }));
    site.onPost = (response) => (site.posts.length === 1 ? redirect(308) : json(200, { ok: true }))(response);
    await panel.submit();
    await panel.expectState("sent");
  });

  test("has no route for a round's state, and its round stays open", async ({ panel, site, send }) => {
    await expect.poll(() => site.gets.filter((path) => path.includes("result"))).toHaveLength(2);
    await panel.expectState("open");
    expect((await send()).name).toBe("Ada");
  });
});

test("an approval says what each grant covers, where and how long, and shows the verdict", async ({
  open,
  panel,
  site,
}) => {
  await open(JSON.parse(readFileSync("tests/inputs/approval-scopes.json", "utf8")));
  await expect(panel.ask("accept")).toContainText(/soft-deny.*vcs-history/);
  await expect(panel.radio("store", "git push: in this session, until it ends")).toBeVisible();
  await panel.radio("accept", "Allow").click();
  await panel.radio("store", "git push: everywhere, for 7 days").click();
  await panel.submit();
  await expect(summary(panel).nth(1)).toHaveText("git push: everywhere, for 7 days");
  expect(site.posts[0].body.reply.store).toMatchObject({ scope: "global", ttlMs: 604800000 });
});

for (const dialect of ["pi", "claude", "codex", "gemini", "opencode"]) {
  test(`every note that the summary shows is in the reply to ${dialect}`, async ({ open, page, panel, site }) => {
    const options = ["A", "B"].map((label) => ({ label, description: label }));
    const questions = ["one", "two"].map((id) => ({ id, question: `${id}?`, header: id, options }));
    for (const answers of [true, false]) {
      await open({ questions }, { dialect, token: String(answers), submitUrl: "/submit" });
      if (answers) await panel.keys("1");
      for (const note of ["first remark", "second remark"]) {
        await panel.button("Add note").click();
        await page.keyboard.type(note);
        await panel.keys("Control+Enter");
      }
      await panel.submit();
      await panel.button("Send them as declined").click();
      await panel.expectState("sent");
      expect(JSON.stringify(site.posts.at(-1).body.reply)).toMatch(/first remark.*second remark/);
    }
  });
}
