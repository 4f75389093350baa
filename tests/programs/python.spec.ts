// The Python package, from its wheel.
import { asking, BINARY } from "../support/cli";
import { test } from "../support/programs";
import { expect } from "../support/test";

const ORDER = `
import asyncio, sys, askpanel
from pydantic import BaseModel, field_validator, model_validator
class Line(BaseModel):
    sku: str
    @field_validator("sku")
    @classmethod
    def known(cls, sku):
        if sku == "crash": raise KeyError("the catalogue is down")
        if not sku.startswith("A-"): raise ValueError("We stock only A- items." + " Sorry." * 20_000)
        return sku
class Order(BaseModel):
    lines: list[Line]
    @model_validator(mode="after")
    def small(self):
        if len(self.lines) > 1: raise ValueError("One line is the most today.")
        return self
def show(link): print(link, flush=True)
`;

async function linkOf(run) {
  await expect.poll(() => run.printed.stdout + run.printed.stderr).toContain("http");
  return /http\S+/.exec(run.printed.stdout)[0];
}

const sku = (panel, row) => panel.scope.getByRole("group", { name: `Row ${row}` }).getByRole("textbox");

async function enter(panel, ...skus) {
  for (const [at, text] of skus.entries()) {
    await panel.button("Add a row").click();
    await sku(panel, at + 1).fill(text);
  }
}

const serve = (machine, port = "0") =>
  asking(BINARY, ["serve", "--port", port], {
    env: { ...machine.env, ASKPANEL_API_KEY: "a-key-of-32-characters-or-longer" },
  }).then((server) => (machine.children.push(server), server));
const REMOTELY = `server=sys.argv[1], api_key="a-key-of-32-characters-or-longer"`;

for (const [way, call] of Object.entries({
  ask: "askpanel.ask(Order, on_link=show)",
  ask_async: "asyncio.run(askpanel.ask_async(Order, on_link=show))",
  "a remote serve": `askpanel.ask(Order, on_link=show, ${REMOTELY})`,
})) {
  test(`with ${way}, a validator's words stand beside its field until the model is valid`, async ({
    python,
    machine,
    page,
    panel,
  }) => {
    const run = python("-c", `${ORDER}\nprint(repr(${call}))`, (await serve(machine)).link);
    await page.goto(await linkOf(run));
    await enter(panel, "A-1", "B-2");
    await panel.submit();
    await expect(panel.scope.getByRole("group", { name: "Row 2" })).toContainText("We stock only A- items.");
    await expect(panel.scope.getByRole("group", { name: "Row 1" })).not.toContainText("We stock");
    await sku(panel, 2).fill("A-2");
    await panel.submit();
    await expect(panel.root).toContainText("One line is the most today.");
    await panel.button("Remove Row 1").click();
    await panel.submit();
    await expect(panel.root).toContainText("Done");
    const { code, stdout, stderr } = await run.finished;
    expect([code, stdout.split("\n")[1], stderr, machine.links]).toEqual([0, "Order(lines=[Line(sku='A-2')])", "", []]);
  });
}

test("it opens a browser, and declining gives None", async ({ python, machine, page, panel }) => {
  const run = python("-c", `${ORDER}\nprint(askpanel.ask(Order))`);
  await page.goto(await machine.nextLink());
  await panel.decline();
  expect(await run.finished).toMatchObject({ code: 0, stdout: "None\n" });
});

test("a validator that crashes raises, and the person is told that nothing was done", async ({
  python,
  page,
  panel,
}) => {
  const run = python("-c", `${ORDER}\naskpanel.ask(Order, on_link=show)`);
  await page.goto(await linkOf(run));
  await enter(panel, "crash");
  await panel.submit();
  await expect(panel.root).toContainText("Not done");
  expect((await run.finished).stderr).toContain("KeyError");
});

for (const [where, options] of Object.entries({ here: "", "on a server": REMOTELY })) {
  test(`cancelling withdraws a round ${where}`, async ({ python, machine, page, panel }) => {
    const main = `
async def main():
    task = asyncio.create_task(askpanel.ask_async(Order, on_link=show, ${options}))
    await asyncio.to_thread(input)
    task.cancel()
    await asyncio.wait([task])
    print(task.cancelled())
asyncio.run(main())`;
    const run = python("-c", ORDER + main, (await serve(machine)).link);
    await page.goto(await linkOf(run));
    await enter(panel, "A-1");
    run.stdin.write("\n");
    await expect(panel.root).toContainText("Withdrawn");
    await expect(sku(panel, 1)).toHaveValue("A-1");
    expect(await run.finished).toMatchObject({ code: 0, stdout: expect.stringContaining("True"), stderr: "" });
  });
}

test("a program that is killed leaves its entries for the next", async ({ python, page, panel }) => {
  const first = python("-c", `${ORDER}\naskpanel.ask(Order, on_link=show)`);
  await page.goto(await linkOf(first));
  await enter(panel, "A-7");
  await first.kill();
  await panel.expectState("closed");
  await page.goto(await linkOf(python("-c", `${ORDER}\naskpanel.ask(Order, on_link=show)`)));
  await expect(sku(panel, 1)).toHaveValue("A-7");
});

test("a wait outlasts a restart of the server, and keeps every digit", async ({ python, machine, page, panel }) => {
  const server = await serve(machine);
  const calls = `[{"id": "1", "toolName": "pay", "input": {"to": 2**70 + 1}}]`;
  const run = python("-c", `${ORDER}\nprint(askpanel.approve(${calls}, on_link=show, ${REMOTELY}))`, server.link);
  const link = await linkOf(run);
  await server.kill();
  await serve(machine, new URL(link).port);
  await page.goto(link);
  await panel.button("Allow").click();
  expect((await run.finished).stdout).toContain(
    "[{'id': '1', 'approved': True, 'input': {'to': 1180591620717411303425}}]",
  );
});

test("each mistake raises an error that names it", async ({ python, machine }) => {
  const { link } = await serve(machine);
  const mistakes = {
    "askpanel.ask({'specVersion': '0.1.0', 'asks': []})": /InvalidRequestError: \/asks: /,
    "askpanel.ask(Order, timeout=0.1, on_link=show)": /TimeoutError: /,
    [`askpanel.ask(Order, timeout=0.1, on_link=show, ${REMOTELY})`]: /TimeoutError: /,
    "askpanel.ask(Order, timeout=0)": /InvalidRequestError: timeout: /,
    "askpanel.ask(Order, timeot=1)": /TypeError: .*'timeot'/,
    "askpanel.ask(Line(sku='A-1'))": /TypeError: pass the class Line/,
    "askpanel.approve({'id': '1'})": /TypeError: pass a list/,
    "askpanel.ask(int)": /TypeError: int is no Pydantic/,
    "askpanel.ask(Order, server=sys.argv[1])": /AskError: .* 401 .*key/i,
    "askpanel.ask(Order, server='localhost')": /InvalidRequestError: server: /,
    "askpanel.ask(Order, on_link=asyncio.sleep)": /TypeError: on_link is async/,
  };
  for (const [call, error] of Object.entries(mistakes)) {
    expect.soft((await python("-c", `${ORDER}\n${call}`, link).finished).stderr, call).toMatch(error);
  }
});
