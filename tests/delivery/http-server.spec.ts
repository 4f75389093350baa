// Panels that post to `askpanel serve`.

import { askpanel } from "../support/cli";
import { test } from "../support/mcp";
import { ask, setOf } from "../support/requests";

const askSet = setOf(ask("n", "number"));

test("a rendered file posts to a server that admits files", async ({ serve, page, panel }, info) => {
  const server = await serve({ flags: ["--allow-origin", "null"] });
  const { token, submitUrl } = await server.send("/elicit", { askSet });
  askpanel(["render", "-", "--token", token, "--submit-url", submitUrl, "--out", info.outputPath("p.html")], askSet);
  await page.goto(`file://${info.outputPath("p.html")}`);
  await panel.decline();
  await panel.expectState("sent");
});

test("an open panel submits after its server was killed and restarted", async ({ serve, page, panel }) => {
  const server = await serve();
  const { token } = await server.send("/elicit", { askSet });
  await page.goto(`${server.link}/r/${token}`);
  await panel.root.getByRole("spinbutton").fill("42");
  await server.kill();
  await serve({ port: new URL(server.link).port });
  await panel.submit();
  await panel.expectState("sent");
});
