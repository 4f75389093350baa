// Nothing is mocked: the SDK's client, `askpanel mcp`, a real host library, and clicks.

import { mergeTests } from "@playwright/test";

import { test as withChat } from "../support/chat";
import { APPS, stdio, test as withBinary } from "../support/mcp";
import { example, outcomes, RELEASE_OUTCOMES } from "../support/requests";
import { expect } from "../support/test";

const test = mergeTests(withChat, withBinary);

for (const protocol of ["2025-11-25", "2026-07-28"]) {
  test(`apps on ${protocol}, in AppBridge under the default policy`, async ({ chat, connect }) => {
    await chat.client.close();
    chat.client = await connect({ protocol, capabilities: APPS });
    await chat.elicit(example("release"));
    const panel = await chat.show();
    await panel.answerRelease();
    await panel.submit();
    await panel.expectState("sent");
    const { via, answers } = await chat.client.call("elicit_result", { token: chat.token });
    expect([via, outcomes(answers)]).toEqual(["tool", RELEASE_OUTCOMES]);
    await expect((await chat.show({ input: null })).root.getByRole("definition")).toHaveCount(10);
  });
}

test("--tiers mcp-ui, in UIResourceRenderer", async ({ chat, connect }) => {
  await chat.client.close();
  chat.client = await connect({ transport: stdio("--tiers", "mcp-ui,tui") });
  await chat.elicit(example("approval"));
  expect(chat.result.structuredContent.tier).toBe("apps");
  const panel = await chat.mount("UIResourceRenderer", { resource: chat.result.content[1].resource });
  await panel.decline();
  await panel.expectState("sent");
  expect(outcomes(await chat.storedAnswers())).toEqual({ drop: "declined" });
});
