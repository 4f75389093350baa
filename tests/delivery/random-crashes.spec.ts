// Random people on several devices, against askers that are killed. A round's seed decides all that is done to it.
// FAULT_SECONDS plays further seeds for that long, and FAULT_SEED names the first.

import { field, inboxOf, serverOf, test, UNSAVED_MS } from "../support/askers";
import { post, secretOf } from "../support/machine";
import { randomFrom } from "../support/random";
import { ask, outcomes, setOf, withMeta } from "../support/requests";
import { expect } from "../support/test";

const QUICK_ROUNDS = 2;
const SECONDS = Number(process.env.FAULT_SECONDS ?? 0);
const FIRST_SEED = Number(process.env.FAULT_SEED ?? 1);
const IDS = ["name", "city"];

const notice = (panel) => panel.page.locator(".ap-notice");

class Game {
  /** For each ask, every character that was typed, with its time. */
  typed = { name: [], city: [] };
  log = [];

  /** Odd seeds are asked by a command, and even ones through a server, with receipts. */
  constructor(seed, setting) {
    const request = withMeta(setOf(...IDS.map((id) => ask(id, "text", {}, { required: false }))), {
      title: `Seed ${seed}`,
    });
    Object.assign(this, { random: randomFrom(seed), isCommand: seed % 2 === 1, request, ...setting });
  }

  count(event, times = 1) {
    this.log.push(event);
    this.tally[event] = (this.tally[event] ?? 0) + times;
  }

  text(id) {
    return this.typed[id].map(({ key }) => key).join("");
  }

  /** On a new port each time. */
  async startAsker() {
    this.process = this.isCommand ? await this.asker(this.request) : await serverOf(this.machine);
    if (!this.isCommand)
      this.round ??= await post(`${this.process.link}/elicit`, { askSet: this.request, receipt: true });
    const link = this.isCommand ? this.process.link : `${this.process.link}/r/${secretOf(this.round.panelUrl)}`;
    await Promise.all(this.devices.slice(0, 2).map(({ page }) => page.goto(link)));
  }

  async startInbox() {
    await this.inbox?.kill();
    this.inbox = await inboxOf(this.machine);
    await this.devices[2].page.goto(this.inbox.link);
  }

  async type(panel, id, count) {
    await field(panel, id).focus();
    await panel.keys("End");
    for (let at = 0; at < count; at++) {
      const key = "abcdefgh"[this.random.below(8)];
      await panel.page.keyboard.type(key, { delay: 30 });
      this.typed[id].push({ key, time: Date.now() });
    }
    this.count("keys", count);
  }

  async expectEverywhere() {
    for (const panel of this.devices) {
      for (const id of IDS)
        await expect(field(panel, id), "no entry vanishes, and none is invented").toHaveValue(this.text(id));
      await expect(panel.page.locator("[data-engine][data-state=open]"), "an open round is shown as open").toHaveCount(
        1,
      );
    }
  }

  async killWhileTyping(panel, signal) {
    const id = this.random.pick(IDS);
    await this.type(panel, id, 40);
    const killedAt = Date.now();
    await this.process.kill(signal);
    if (this.isCommand) {
      for (const each of this.devices)
        await expect(notice(each), "a closed round says so").toContainText("has stopped waiting");
    } else {
      // A server's round goes on, and this tab still has what the server has not.
      await panel.page.goto("about:blank");
    }
    await this.startAsker();
    await this.startInbox();
    await this.devices[0].expectState("open");
    const [kept, all] = [await field(this.devices[0], id).inputValue(), this.text(id)];
    const due = this.typed[id].filter(({ time }) => time < killedAt - UNSAVED_MS).length;
    expect([all.startsWith(kept), kept.length >= due], `"${kept}" has all of "${all}" that is a second old`).toEqual([
      true,
      true,
    ]);
    this.count("keys of the last second that were lost", all.length - kept.length);
    this.typed[id].length = kept.length;
  }

  async submit(panel) {
    await panel.submit();
    const { link, finished } = this.process;
    const { answers } = this.isCommand
      ? { answers: JSON.parse((await finished).stdout) }
      : await (await fetch(`${link}/elicit/result/${this.round.token}?waitMs=9000`)).json();
    expect(outcomes(answers), "the asker has what was typed").toEqual(
      Object.fromEntries(IDS.map((id) => [id, this.text(id) || "declined"])),
    );
    await this.expectSaid(this.isCommand ? /^\s*Sent/ : /^\s*SentWaiting to hear/);
  }

  async receipt(status, said) {
    const receipt = { token: this.round.token, status, message: `It is ${status}` };
    expect(await post(`${this.process.link}/elicit/receipt`, receipt)).toMatchObject({ ok: true });
    await this.expectSaid(said);
    this.count(`receipt: ${status}`);
  }

  async expectSaid(words) {
    for (const panel of this.devices)
      await expect(notice(panel), "each word about delivery is true").toContainText(words);
    this.count("notices checked", this.devices.length);
  }

  moves = {
    type: (panel) => this.type(panel, this.random.pick(IDS), 1 + this.random.below(12)),
    typeOnTwo: (panel) =>
      Promise.all([
        this.type(panel, "name", 6),
        this.type(
          this.devices.find((other) => other !== panel),
          "city",
          6,
        ),
      ]),
    typeAndReload: (panel) => this.type(panel, "name", 3).then(() => panel.page.reload()),
    inboxOnAnotherPort: () => this.startInbox(),
    SIGHUP: (panel) => this.killWhileTyping(panel, "SIGHUP"),
    SIGKILL: (panel) => this.killWhileTyping(panel, "SIGKILL"),
    again: (panel) =>
      !this.isCommand && this.submit(panel).then(() => this.receipt("again", /not accepted.*It is again/)),
  };

  async play() {
    await this.startAsker();
    await this.startInbox();
    for (let move = 0; move < 6; move++) {
      await this.expectEverywhere();
      const name = this.random.pick(Object.keys(this.moves));
      if ((await this.moves[name](this.random.pick(this.devices))) !== false) this.count(name);
    }
    await this.expectEverywhere();
    await this.submit(this.random.pick(this.devices));
    if (!this.isCommand)
      await this.receipt(
        ...this.random.pick([
          ["done", /^\s*DoneIt is done/],
          ["failed", /^\s*Not doneIt is failed/],
        ]),
      );
    await Promise.all([this.process.kill(), this.inbox.kill()]);
  }
}

test("no death or restart loses an entry that is a second old, or makes a panel say a false word", async ({
  machine,
  asker,
  device,
}) => {
  test.setTimeout((SECONDS + 240) * 1000);
  // The round's own tab, a phone, and the inbox.
  const devices = [await device("about:blank"), await device("about:blank"), await device("about:blank")];
  const [tally, end] = [{}, Date.now() + SECONDS * 1000];
  let seed = FIRST_SEED;
  for (; seed < FIRST_SEED + QUICK_ROUNDS || Date.now() < end; seed++) {
    const game = new Game(seed, { machine, asker, devices, tally });
    await game.play().catch((error) => {
      error.message += `\nFAULT_SEED=${seed}: ${game.log.join(", ")}`;
      throw error;
    });
  }
  if (SECONDS) console.log(`${seed - FIRST_SEED} rounds`, tally);
});
