// A panel as a person sees it. `scope` is a page, a frame or a locator.

import { expect } from "@playwright/test";

import { RELEASE_OUTCOMES } from "./requests";

export class Panel {
  constructor(
    readonly page,
    readonly scope = page,
  ) {}

  get root() {
    return this.scope.locator("[data-state]");
  }

  get alert() {
    return this.scope.getByRole("alert");
  }

  ask(id) {
    return this.scope.locator(`[data-ask-id="${id}"]`);
  }

  button(name, within = this.scope) {
    return within.getByRole("button", { name, exact: true });
  }

  radio(id, name) {
    return this.ask(id).getByRole("radio", { name, exact: true });
  }

  hunk(id) {
    return this.scope.locator(`[data-hunk-id="${id}"]`);
  }

  expectState(state) {
    return expect(this.root).toHaveAttribute("data-state", state);
  }

  submit() {
    return this.button("Submit").click();
  }

  decline() {
    return this.scope.getByRole("button", { name: /^Decline( all)?$/ }).click();
  }

  async copied() {
    return JSON.parse(
      await this.scope.getByRole("textbox", { name: "Answers JSON", includeHidden: true }).last().inputValue(),
    );
  }

  /** Presses Tab until focus is on the target, as someone without a pointer would. */
  async tabTo(target) {
    for (let presses = 0; presses < 60; presses++) {
      if (await target.evaluate((element) => element.matches(":focus"))) return;
      await this.page.keyboard.press("Tab");
    }
    throw new Error(`Tab does not reach ${target}`);
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Answers examples/release.json, which has all ten types, by "click" or by "tap". */
  async answerRelease(press = "click") {
    // Just after a scroll, Chromium may send a click in a nested frame to where things were.
    if (this.scope !== this.page) await this.page.setViewportSize({ width: 900, height: 2600 });
    await this.ask("strategy").getByText("Blue-green")[press]();
    await this.ask("traffic").getByRole("slider")[press]();
    await this.button("Use", this.ask("replicas"))[press]();
    await this.button("Increase", this.ask("replicas"))[press]();
    await this.button("Accept", this.hunk("backoff"))[press]();
    await this.button("Reject", this.hunk("logging"))[press]();
    await this.button("Move Latency up")[press]();
    // A press would open the system's calendar, which is outside the page.
    await this.ask("day").locator("input").fill(RELEASE_OUTCOMES.day);
    await this.radio("confidence", "4 of 5")[press]();
    await this.radio("banner", "#0e8a7d")[press]();
    await this.radio("migrate", "Not now")[press]();
    await this.ask("announcement").getByRole("textbox")[press]();
    await this.page.keyboard.insertText(RELEASE_OUTCOMES.announcement);
  }

  async answerReleaseByKeyboard() {
    const at = async (target, ...keys) => {
      await this.tabTo(target);
      await this.keys(...keys);
    };
    await at(this.radio("strategy", "Canary"), "ArrowDown");
    await at(this.ask("traffic").getByRole("slider"), "ArrowRight", "ArrowLeft");
    await at(this.ask("replicas").getByRole("spinbutton"), "8", "ArrowDown");
    await at(this.button("Accept", this.hunk("backoff")), "Enter");
    await at(this.button("Reject", this.hunk("logging")), "Space");
    await at(this.button("Reorder Error rate"), "ArrowDown", "ArrowDown", "ArrowUp");
    await at(this.ask("day").locator("input"), ..."03092027");
    await at(this.radio("confidence", "1 of 5"), "Space", "ArrowRight", "ArrowRight", "ArrowRight");
    await at(this.radio("banner", "#4f55d9"), "ArrowRight");
    await at(this.radio("migrate", "Run it"), "ArrowRight");
    await at(this.ask("announcement").getByRole("textbox"));
    await this.page.keyboard.type(RELEASE_OUTCOMES.announcement);
  }
}
