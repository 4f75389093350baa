// `askpanel mcp`, with the SDK's own client.

import { readFileSync, rmSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { APPS, quickRelease, RELEASE_ANSWERS, stdio, test } from "./support/mcp";
import { ask, choices, example, outcomes, RELEASE_OUTCOMES, setOf } from "./support/requests";
import { expect } from "./support/test";

const accept = (content) => ({ action: "accept", content });

/** Fills in the forms of the release, finding options by the labels that a person would see. */
function releaseForms(forms) {
  const byLabel = (field, label) =>
    field.oneOf?.find(({ title }) => title.startsWith(label)).const ??
    field.enum[field.enumNames.findIndex((name) => name.startsWith(label))];
  return (form) => {
    const { id } = quickRelease().asks[forms.push(form) - 1];
    const fields = form.requestedSchema.properties;
    if (id === "strategy") return accept({ value: byLabel(fields.value, "Blue-green") });
    if (id === "fixes") return accept({ hunk1: true, hunk2: false });
    if (id !== "signals") return accept({ value: RELEASE_OUTCOMES[id] });
    const [place1, place2, place3] = ["Latency", "Error rate", "Completed"].map((label) =>
      byLabel(fields.place1, label),
    );
    return accept({ place1, place2, place3 });
  };
}

for (const protocol of ["2025-06-18", "2025-11-25", "2026-07-28"]) {
  test(`elicitation on ${protocol}: ten types, one form a call`, async ({ connect }) => {
    const forms = [];
    const client = await connect({ protocol, onForm: releaseForms(forms) });
    let body = await client.call("elicit", { askSet: quickRelease() });
    expect(body._meta.elicitkit).toEqual({ renderedTier: "elicitation", hostTiers: ["url", "elicitation", "tui"] });
    for (let completed = 1; completed < 10; completed++) {
      expect([body, forms.length]).toMatchObject([{ pending: true, completed, total: 10 }, completed]);
      body = await client.call("elicit_next", { token: body.token });
    }
    expect([body.pending, body.via, outcomes(body.answers)]).toEqual([false, "elicitation", RELEASE_OUTCOMES]);
    expect("oneOf" in forms[0].requestedSchema.properties.value).toBe(protocol !== "2025-06-18");
    expect(forms[3].message).toContain("-  await sleep(1000);");
    expect(JSON.stringify(forms)).not.toContain('"default"');
  });

  test(`elicitation on ${protocol}: a multiple choice is asked again until the retries are spent`, async ({
    connect,
  }) => {
    const messages = [];
    const onForm = ({ message, requestedSchema }) => {
      const both = requestedSchema.properties.value ? { value: ["y", "x"] } : { option1: true, option2: true };
      return accept(messages.push(message) === 2 ? both : {});
    };
    const client = await connect({ protocol, onForm, transport: stdio("--retries", "1") });
    const select = (id) => ask(id, "select", { options: choices("x", "y"), multiple: true });
    let body = await client.call("elicit", { askSet: setOf(select("a"), select("b")) });
    for (let calls = 0; calls < 4; calls++) body = await client.call("elicit_next", { token: body.token });
    expect(messages.map((message) => message.startsWith("That did not work."))).toEqual([false, true, false, true]);
    expect(body).toMatchObject({ pending: true, completed: 1, answersSoFar: [{ value: ["x", "y"] }] });
    expect(body.next).toMatch(/not be asked again.*elicit_submit/);
  });
}

for (const protocol of ["2025-11-25", "2026-07-28"]) {
  test(`tui on ${protocol}: text to relay, and a refusal that lists every problem`, async ({ connect }) => {
    const client = await connect({ protocol });
    const { token, tier, text } = await client.call("elicit", { askSet: quickRelease() });
    expect([tier, text]).toEqual([
      "tui",
      expect.stringContaining('- Canary: A slice of traffic first, then widen ["canary"]'),
    ]);
    const refusal = await client.callTool({
      name: "elicit_submit",
      arguments: { token, answers: RELEASE_ANSWERS.slice(2) },
    });
    expect(refusal).toMatchObject({
      isError: true,
      structuredContent: { errors: [/strategy/, /traffic/].map((id) => expect.stringMatching(id)) },
    });
    const { pending, via, answers } = await client.call("elicit_submit", { token, answers: RELEASE_ANSWERS });
    expect([pending, via, outcomes(answers)]).toEqual([false, "tool", RELEASE_OUTCOMES]);
  });

  test(`url on ${protocol}: a slow set gets a link, and elicit_result waits for it`, async ({
    connect,
    page,
    panel,
  }) => {
    const client = await connect({ protocol, onForm: () => ({ action: "decline" }) });
    const result = await client.callTool({ name: "elicit", arguments: { askSet: example("release") } });
    expect(result._meta.elicitkit).toMatchObject({
      renderedTier: "url",
      routedAwayFromElicitation: true,
      routeReason: "ask_text.multiline",
    });
    const { token, panelUrl } = result.structuredContent;
    expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);
    expect(await client.call("elicit_result", { token })).toEqual({
      pending: true,
      panelUrl,
      next: expect.stringContaining("do not proceed"),
    });

    await page.goto(panelUrl);
    await panel.answerRelease();
    const [{ via, answers }] = await Promise.all([
      client.call("elicit_result", { token, waitMs: 25_000 }),
      panel.submit(),
    ]);
    expect([via, outcomes(answers)]).toEqual(["http", RELEASE_OUTCOMES]);
  });
}

test("a decline too fast for a person is flagged, and the agent may still collect real answers", async ({
  connect,
}) => {
  let thinkingMs = 0;
  const client = await connect({ onForm: () => pause(thinkingMs, { action: "decline" }) });
  const answers = [{ id: "drop", type: "ask_confirm", status: "answered", value: true }];
  const hasty = await client.call("elicit", { askSet: example("approval") });
  expect(hasty).toMatchObject({
    pending: false,
    declinedTooFast: ["drop"],
    next: expect.stringContaining("elicit_submit"),
  });
  expect(await client.call("elicit_result", { token: hasty.token })).toMatchObject({ declinedTooFast: ["drop"] });
  expect(await client.call("elicit_submit", { token: hasty.token, answers })).toMatchObject({ via: "tool", answers });

  thinkingMs = 500;
  const meant = await client.call("elicit", { askSet: example("approval") });
  expect(await client.call("elicit_submit", { token: meant.token, answers })).toMatchObject({ ok: false, status: 409 });
});

test("a call ends before its form is answered, and the next call waits for the same form", async ({ connect }) => {
  const replies = [new Promise((resolve) => setTimeout(resolve, 3500, accept({ value: true })))];
  const client = await connect({ transport: stdio("--form-timeout", "2.5"), onForm: () => replies.shift() });
  const { token, ...body } = await client.call("elicit", { askSet: example("approval") });
  expect(body).toMatchObject({ pending: true, completed: 0, next: expect.stringContaining("elicit_") });
  expect(outcomes((await client.call("elicit_next", { token })).answers)).toEqual({ drop: true });
});

test("cancelling the call takes its form down", async ({ connect }) => {
  const client = await connect({ onForm: () => ({ action: "decline" }) });
  const call = new AbortController();
  const takenDown = new Promise((resolve) =>
    client.setRequestHandler("elicitation/create", (_, context) => {
      context.mcpReq.signal.addEventListener("abort", () => resolve(String(context.mcpReq.signal.reason)));
      call.abort();
      return new Promise(() => {});
    }),
  );
  const input = { name: "elicit", arguments: { askSet: example("approval") } };
  await expect(client.callTool(input, { signal: call.signal })).rejects.toThrow();
  expect(await takenDown).toContain("the call was cancelled");
});

test("a bad call is refused with every problem and its path", async ({ connect }) => {
  const client = await connect();
  const paths = async (name, input) => (await client.call(name, input)).errors.map((error) => error.split(":")[0]);
  expect(await paths("elicit", { askSet: setOf(ask("a", "slider")), supportedTiers: ["web"] })).toEqual([
    "/askSet/asks/0/spec/min",
    "/askSet/asks/0/spec/max",
    "/supportedTiers",
  ]);
  expect(await paths("elicit", { askSet: setOf(ask("a", "text", { secret: true })) })).toEqual([
    "/askSet/asks/0/spec/secret",
  ]);
  expect(await paths("elicit_result", {})).toEqual(["/token"]);
  expect(await client.call("elicit_next", { token: "guess" })).toMatchObject({ ok: false, status: 404 });
});

test("the tools are brief, and the widget is declared as hosts need it", async ({ connect }) => {
  const client = await connect({ capabilities: APPS });
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    "elicit",
    "ask_user_question",
    "elicit_next",
    "elicit_submit",
    "elicit_result",
    "elicit_render",
    "review_changes",
    "review_document",
    "elicit_cancel",
    "review_panel",
  ]);
  expect(JSON.stringify(tools.slice(0, -1)).length).toBeLessThan(6800);
  const [listed] = (await client.listResources()).resources;
  const [read] = (await client.readResource({ uri: listed.uri })).contents;
  expect(tools[0]._meta).toEqual({ ui: { resourceUri: listed.uri }, "ui/resourceUri": listed.uri });
  for (const resource of [listed, read]) {
    expect(resource).toMatchObject({
      mimeType: "text/html;profile=mcp-app",
      _meta: { ui: { permissions: { clipboardWrite: {} } } },
    });
  }
  const result = await client.callTool({ name: "elicit", arguments: { askSet: example("release") } });
  // The widget has the set from the call, so it is not echoed.
  expect(result.structuredContent).not.toHaveProperty("askSet");
});

test("elicit_render writes a page whose JSON elicit_submit takes", async ({ connect, page, panel }) => {
  const client = await connect();
  const { path } = await client.call("elicit_render", { askSet: example("approval") });
  await page.goto(pathToFileURL(path).href);
  await panel.decline();
  expect(outcomes((await client.call("elicit_submit", await panel.copied())).answers)).toEqual({ drop: "declined" });
  expect(readFileSync(path, "utf8")).toContain("legacy_sessions");
  rmSync(path);
});

test("apps: a host that draws nothing still has the link and the text", async ({ connect, page, panel }) => {
  const client = await connect({ capabilities: APPS });
  const { tier, token, text, panelUri, panelUrl } = await client.call("elicit", { askSet: example("release") });
  expect([tier, text]).toEqual(["apps", expect.stringContaining("Canary")]);
  const { contents } = await client.readResource({ uri: panelUri });
  expect(contents[0]._meta.ui.availableDisplayModes).toEqual(["inline", "fullscreen"]);

  await page.goto(panelUrl);
  await panel.answerRelease();
  await panel.submit();
  const { answers } = await client.call("elicit_result", { token, waitMs: 25_000 });
  expect(outcomes(answers)).toEqual(RELEASE_OUTCOMES);
});

test("with no url tier, a widget's result names no link", async ({ connect }) => {
  const client = await connect({ transport: stdio("--tiers", "apps"), capabilities: APPS });
  const result = await client.call("elicit", { askSet: example("approval") });
  expect([result.tier, JSON.stringify(result).includes("panelUrl")]).toEqual(["apps", false]);
});
