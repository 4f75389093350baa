// The form as crates/first-screen wrote it. What the person does there is done again in the engine's panel.

import { element } from "../dom.js";
import { prefersEnglish } from "../languages.js";
import { sleep, within } from "../waiting.js";
import { type Action, type Control, controlsByName, mirror, recorded, repeat } from "./early-input.js";

const RETRY_MS = 30;
/** A tab that is not in front paints no frame. */
const FRAME_SECONDS = 0.1;
/** After this, a Submit that is still waiting is taken back, and the text can be reached again. */
const PATIENCE_MS = 15_000;
const STILL_LOADING = "The page is still loading, so nothing was sent. Try again in a moment.";

export class FirstScreen {
  readonly #root: HTMLElement;
  /** Taken at once, as a browser's translation changes the words in them. */
  readonly #names: Map<Control, string>;
  readonly #actions: Action[] = [];
  #isComposing = false;
  /** Submit or another button of the footer, once it was pressed. */
  #ending: Control | undefined;
  #notice: HTMLElement | undefined;
  #hasFailed = false;

  /** Shows the page's first screen, unless the panel will differ from it. */
  static reveal(): FirstScreen | undefined {
    const root = document.getElementById("askpanel-first-screen");
    if (root && prefersEnglish() && !hasDraft(root)) return new FirstScreen(root);
    root?.remove();
    return undefined;
  }

  private constructor(root: HTMLElement) {
    this.#root = root;
    this.#names = new Map([...controlsByName(root)].map(([name, control]) => [control, name]));
    const submit = root.querySelector("[data-action=submit]") as Control;
    // It would send the asks that are not here yet as skipped.
    if ((root.querySelector("progress")?.max ?? 0) > root.querySelectorAll(".ap-ask").length) submit.disabled = true;

    root.addEventListener("input", ({ target }) => {
      this.#take(target as Control);
    });
    root.addEventListener("click", ({ target, detail }) => {
      const button = (target as Element).closest("button") as Control | null;
      // A double click is one press of a toggle.
      if (button && !(detail > 1 && button.ariaPressed)) this.#press(button);
      // One that is chosen already fires no `input`, and still takes a Skip back.
      else if ((target as Element).matches("[type=radio]")) this.#take(target as Control);
    });
    root.addEventListener("compositionstart", () => (this.#isComposing = true));
    root.addEventListener("compositionend", () => (this.#isComposing = false));
    document.addEventListener("keydown", ({ key, ctrlKey, metaKey, isComposing }) => {
      if (key === "Enter" && (ctrlKey || metaKey) && !isComposing && root.isConnected) submit.click();
    });
    root.hidden = false;
  }

  async painted(): Promise<void> {
    await within(FRAME_SECONDS, new Promise(requestAnimationFrame));
    await sleep(0);
  }

  /** Waits while the person is in the middle of something. The rest is one task, so that no key press is lost. */
  async replaceWith(main: HTMLElement, mount: () => void): Promise<void> {
    while (this.#isInUse()) await sleep(RETRY_MS);
    // Another tab's entries were not in sight when Submit was pressed.
    const ending = hasDraft(this.#root) ? undefined : this.#ending;
    const [focused, top] = [document.activeElement as Control, scrollY];
    const { selectionStart, selectionEnd, selectionDirection } = focused;
    this.#root.remove();
    try {
      mount();
      if (this.#actions.length > 0 && !main.querySelector(".ap-form")) throw new Error("the request cannot be shown");
    } catch (error) {
      main.append(this.#root);
      throw error;
    }
    const live = controlsByName(main);
    const twinOf = (old: Control | undefined): Control | undefined => live.get((old && this.#names.get(old)) ?? "");
    if (top > 0) scrollTo(0, top);
    for (const action of this.#actions) await repeat(action, twinOf(action.control));
    // "Add note" has put focus in its box.
    if (focused.dataset.action !== "note") twinOf(focused)?.focus({ preventScroll: true });
    if (typeof selectionStart === "number") {
      twinOf(focused)?.setSelectionRange(selectionStart, selectionEnd, selectionDirection ?? undefined);
    }
    twinOf(ending)?.click();
  }

  /** No engine will come. What was typed stays, to be copied, and each button leads to the reason. */
  giveUp(reason: HTMLElement): void {
    this.#hasFailed = true;
    for (const button of this.#root.querySelectorAll("[aria-busy]")) button.ariaBusy = null;
    this.#takeEndingBack(reason);
  }

  #take(control: Control): void {
    mirror(control);
    this.#actions.push(recorded(control));
  }

  #press(button: Control): void {
    if (this.#hasFailed) this.#notice?.focus();
    if (this.#hasFailed || this.#ending) return;
    // A date that is half typed cannot be read, and so can be neither handed over nor sent.
    if (button.dataset.action !== "decline" && this.#halfTyped()?.reportValidity() === false) return;
    if (!button.ariaPressed) button.ariaBusy = "true";
    if (button.matches(".ap-footer *")) this.#end(button);
    else this.#take(button);
  }

  /** What is sent is what stood there when the button was pressed. */
  #end(button: Control): void {
    this.#ending = button;
    this.#notice?.remove();
    button.focus();
    this.#root.querySelector(".ap-asks")?.setAttribute("inert", "");
    setTimeout(() => {
      if (this.#hasFailed || !this.#root.isConnected) return;
      this.#takeEndingBack(element("p", [STILL_LOADING], { class: "page-message", role: "alert" }));
    }, PATIENCE_MS);
  }

  #takeEndingBack(reason: HTMLElement): void {
    this.#notice?.remove();
    this.#root.prepend((this.#notice = Object.assign(reason, { tabIndex: -1 })));
    this.#root.querySelector(".ap-asks")?.removeAttribute("inert");
    if (!this.#ending) return;
    this.#ending.ariaBusy = null;
    this.#ending = undefined;
    reason.focus();
  }

  #halfTyped(): Control | undefined {
    return [...this.#root.querySelectorAll("input")].find((input) => input.validity.badInput);
  }

  /** No script can tell which part of a date has the caret, or put it back there. */
  #isInUse(): boolean {
    const isHeld = this.#root.querySelector(":active, [type=date]:focus") !== null;
    return isHeld || this.#isComposing || (this.#halfTyped() !== undefined && !this.#ending);
  }
}

function hasDraft(root: HTMLElement): boolean {
  const keys = root.dataset.draftKeys?.split(" ") ?? [];
  try {
    return keys.some((key) => (sessionStorage.getItem(key) ?? localStorage.getItem(key)) !== null);
  } catch {
    // Storage is forbidden here, so the engine finds none either.
    return false;
  }
}
