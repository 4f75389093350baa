// Random people against random faults, on the real server. A round's seed decides all that is done to it.
// FAULT_SECONDS plays further seeds for that long, and FAULT_SEED names the first.

import { Panel } from "../support/panel";
import { randomFrom } from "../support/random";
import { ask, choices, outcomes, setOf } from "../support/requests";
import { answered, FAULTS, test } from "../support/served";
import { expect } from "../support/test";

const QUICK_ROUNDS = 6;
const SECONDS = Number(process.env.FAULT_SECONDS ?? 0);
const FIRST_SEED = Number(process.env.FAULT_SEED ?? 1);

const optional = { required: false };
const REQUEST = setOf(
  ask("name", "text", {}, optional),
  ask("plan", "select", { options: choices("a", "b", "c") }, optional),
  ask("size", "number", {}, optional),
);
const ELSEWHERE = [answered("name", "text", "someone else")];

/** All that a tab shows, read in one go so that its parts are of one moment. */
const look = (panel) =>
  panel.root.evaluate((root) => {
    const field = (id, selector = "input") => root.querySelector(`[data-ask-id=${id}] ${selector}`);
    const plan = field("plan", "label:has(:checked)")?.textContent.toLowerCase();
    return {
      state: root.dataset.state,
      title: root.querySelector(".ap-notice-title")?.textContent,
      entries: { name: field("name")?.value || undefined, plan, size: Number(field("size")?.value) || undefined },
      summary: [...root.querySelectorAll("dd")].map((value) => value.textContent),
      unsent: root.querySelector("textarea")?.value,
    };
  });

class Game {
  /** What the person has entered, in whichever tab. */
  entered = {};
  everEntered = [];
  tabs = [];
  isUp = true;
  log = [];

  constructor(seed, setting) {
    Object.assign(this, { random: randomFrom(seed), ...setting });
  }

  count(event) {
    this.log.push(event);
    this.tally[event] = (this.tally[event] ?? 0) + 1;
  }

  /** What the store holds, from a second server on it that is never killed. */
  async held() {
    return (await (await fetch(`${this.witness}/elicit/result/${this.round.token}`)).json()).answers;
  }

  async openTab() {
    const tab = new Panel(await this.context.newPage());
    tab.page.on("pageerror", (error) => (this.crash = error));
    await tab.page.goto(this.round.link);
    this.tabs.push(tab);
  }

  async edit(tab) {
    const id = this.random.pick(["name", "plan", "size"]);
    const number = 1 + this.random.below(99);
    const value = { name: `Ada ${number}`, plan: "abc"[number % 3], size: number }[id];
    // In the page, as the tab may learn at any moment that its round is over, and drop the form.
    const wasMade = await tab.root.evaluate(
      (root, [id, value]) => {
        const fields = root.querySelectorAll(`[data-ask-id=${id}] input`);
        if (fields.length === 0) return false;
        if (id === "plan") fields["abc".indexOf(value)].click();
        else Object.assign(fields[0], { value }).dispatchEvent(new Event("input", { bubbles: true }));
        return true;
      },
      [id, value],
    );
    if (!wasMade) return;
    this.entered[id] = value;
    this.everEntered.push(`${id}=${value}`);
  }

  async submit(tab) {
    const fault = this.random.pick([...Object.keys(FAULTS), "dropRequest", "dropRequest", "kill"]);
    const killAfterStoring = (pass, response) =>
      pass()
        .then(() => this.kill())
        .finally(() => response.destroy());
    this.served.faults.submit = FAULTS[fault] ?? killAfterStoring;
    this.count(`submit: ${fault}`);
    const [button] = await tab.root
      .getByRole("button", { name: this.random.pick([/^Submit/, /^(Retry|Submit)/]) })
      .elementHandles();
    await button?.evaluate((button) => button.click());
    await expect(tab.root).not.toHaveAttribute("data-state", "sending");
    await this.killing;
  }

  kill() {
    this.isUp = false;
    return (this.killing = this.served.server.kill());
  }

  async restart() {
    await this.killing;
    if (!this.isUp) await this.served.start();
    this.isUp = true;
  }

  moves = {
    edit: (tab) => this.edit(tab),
    submit: (tab) => this.submit(tab),
    reload: (tab) => this.restart().then(() => tab.page.reload()),
    secondTab: () => this.tabs.length < 2 && this.restart().then(() => this.openTab()),
    closeTab: (tab) =>
      this.tabs.length > 1 &&
      this.tabs
        .splice(this.tabs.indexOf(tab), 1)[0]
        .page.goto("about:blank")
        .then(() => tab.page.close()),
    kill: () => this.kill(),
    restart: () => this.restart(),
    blind: () => (this.served.faults.result = this.random.pick([FAULTS.none, FAULTS.dropRequest, FAULTS.cutReply])),
    answerElsewhere: () => this.restart().then(() => this.round.submit(ELSEWHERE)),
  };

  async play() {
    this.served.faults = { submit: FAULTS.none, result: FAULTS.none };
    this.round = await this.served.open(REQUEST);
    await this.openTab();
    const often = ["edit", "edit", "edit", "edit", "submit", "submit", "reload", "secondTab", "blind"];
    for (let move = 0; move < 16 && !(await this.held()); move++) {
      await this.move(this.random.pick([...often, ...often, ...Object.keys(this.moves)]));
    }
    // Whatever has happened, the round can be finished, and every tab comes to know it.
    await this.move("edit");
    await this.restart();
    this.served.faults = { submit: FAULTS.none, result: FAULTS.none };
    for (const tab of this.tabs) {
      if (this.random.below(2)) await tab.page.reload();
      await this.check(tab);
      const [button] = await tab.button("Submit").elementHandles();
      await button?.evaluate((button) => button.click());
      await tab.expectState("sent");
      await this.check(tab);
    }
    await Promise.all(this.tabs.map((tab) => tab.page.close()));
  }

  async move(name) {
    const tab = this.random.pick(this.tabs);
    const hadAnswers = Boolean(await this.held());
    this.count(name);
    const before = { ...this.entered };
    await this.moves[name](tab);
    // A tab that showed its summary before this edit has had no part in it.
    if (hadAnswers) for (const other of this.tabs) if (other !== tab) other.mayLack = before;
    const { title } = await look(this.tabs.includes(tab) ? tab : this.tabs[0]);
    if (name === "submit") {
      this.count(`said: ${title}`);
      if (title === "Not sent") expect(await this.held(), "Not sent is true").toBeUndefined();
      if (title === "Sent") expect(await this.held(), "Sent is true").toBeDefined();
    }
    for (const each of this.tabs) await this.check(each);
  }

  async check(tab) {
    const isWhole = async ({ state, entries, unsent }) => {
      const held = outcomes((await this.held()) ?? []);
      const kept = state === "sent" ? { ...held, ...outcomes(JSON.parse(unsent ?? "[]")) } : entries;
      const has = (entered) => Object.entries(entered).every(([id, value]) => kept[id] === value);
      const isKept = has(this.entered) || (state === "sent" && tab.mayLack !== undefined && has(tab.mayLack));
      return isKept || { state, kept, entered: this.entered };
    };
    await expect.poll(async () => isWhole(await look(tab)), "no entry vanishes").toBe(true);
    const { state, summary, entries } = await look(tab);
    if (state === "sent") {
      const held = outcomes(await this.held());
      const shown = REQUEST.asks.map(({ id }) => String(held[id] ?? "not answered"));
      expect(
        summary.map((text) => text.toLowerCase()),
        "the summary is what the server holds",
      ).toEqual(shown.map((text) => text.toLowerCase()));
      for (const [id, value] of Object.entries(held)) {
        expect([`${id}=declined`, "name=someone else", ...this.everEntered], "no answer is invented").toContain(
          `${id}=${value}`,
        );
      }
    } else {
      expect(entries, "no entry is invented").toEqual(this.entered);
    }
    expect(this.crash).toBeUndefined();
  }
}

test("no fault loses an entry, or makes a panel say a false word", async ({ served, context }) => {
  test.setTimeout((SECONDS + 180) * 1000);
  await served.start();
  const witness = served.server;
  await served.start();
  const [tally, end] = [{}, Date.now() + SECONDS * 1000];
  let seed = FIRST_SEED;
  for (; seed < FIRST_SEED + QUICK_ROUNDS || Date.now() < end; seed++) {
    const game = new Game(seed, { served, witness: witness.link, context, tally });
    await game.play().catch((error) => {
      error.message += `\nFAULT_SEED=${seed}: ${game.log.join(", ")}`;
      throw error;
    });
  }
  expect(Object.keys(tally)).toEqual(expect.arrayContaining(["said: Sent", "said: Not sent", "said: Not confirmed"]));
  if (SECONDS) console.log(`${seed - FIRST_SEED} rounds`, tally);
});
