// The form as src/first_screen.rs wrote it. What the person does there is done again in the engine's panel.

import { prefersEnglish } from "../languages.js";
import { within } from "../waiting.js";

type Control = HTMLInputElement;

const CONTROLS = "input, textarea, button";
const CLICKED = "button, [type=radio], [type=checkbox]";
const RETRY_MS = 30;
/** A tab that is not in front paints no frame. */
const FRAME_SECONDS = 0.1;

function hasDraft(keys: string[]): boolean {
  try {
    return keys.some((key) => (sessionStorage.getItem(key) ?? localStorage.getItem(key)) !== null);
  } catch {
    // Storage is forbidden here, so the engine finds none either.
    return false;
  }
}

/** Each control under a name that its twin in another rendering of the form has too. */
function controlsByName(root: Element): Map<string, Control> {
  const asks = [...root.querySelectorAll(".ap-ask")];
  const named = new Map<string, Control>();
  for (const control of root.querySelectorAll<Control>(CONTROLS)) {
    const ask = asks.findIndex((ask) => ask.contains(control));
    let name = [ask, control.type, control.ariaLabel, control.textContent.trim()].join();
    while (named.has(name)) name += "'";
    named.set(name, control);
  }
  return named;
}

export class FirstScreen {
  readonly #root: HTMLElement;
  /** In order: a click, or with `text` what a field came to hold. */
  readonly #actions: { control: Control; text?: string }[] = [];
  #isComposing = false;
  /** Submit or another button of the footer, once it was pressed. */
  #ending: Control | undefined;
  #failure: HTMLElement | undefined;

  /** Shows the page's first screen, unless the panel will differ from it. */
  static reveal(): FirstScreen | undefined {
    const root = document.getElementById("askpanel-first-screen");
    if (root && prefersEnglish() && !hasDraft(root.dataset.draftKeys?.split(" ") ?? [])) return new FirstScreen(root);
    root?.remove();
    return undefined;
  }

  private constructor(root: HTMLElement) {
    this.#root = root;
    root.addEventListener("input", ({ target }) => {
      const control = target as Control;
      if (!control.matches(CLICKED)) this.#actions.push({ control, text: control.value });
    });
    root.addEventListener("click", ({ target, detail }) => {
      const control = (target as Element).closest<Control>(CLICKED);
      if (control) this.#takeClick(control, detail > 1);
    });
    root.addEventListener("compositionstart", () => (this.#isComposing = true));
    root.addEventListener("compositionend", () => (this.#isComposing = false));
    document.addEventListener("keydown", ({ key, ctrlKey, metaKey, isComposing }) => {
      const isSubmit = key === "Enter" && (ctrlKey || metaKey) && !isComposing && root.isConnected;
      if (isSubmit) root.querySelector<Control>("[data-action=submit]")?.click();
    });
    root.hidden = false;
  }

  async painted(): Promise<void> {
    await within(FRAME_SECONDS, new Promise(requestAnimationFrame));
    await new Promise((resolve) => setTimeout(resolve));
  }

  /** Waits while the person is in the middle of something. The rest is one task, so that no key press is lost. */
  async replaceWith(main: HTMLElement, mount: () => void): Promise<void> {
    while (this.#isInUse()) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    const focused = document.activeElement as Control;
    const [names, top] = [new Map([...controlsByName(this.#root)].map(([name, old]) => [old, name])), scrollY];
    const { selectionStart, selectionEnd, selectionDirection } = focused;
    this.#root.remove();
    try {
      mount();
    } catch (error) {
      main.append(this.#root);
      throw error;
    }
    const live = controlsByName(main);
    const twinOf = (old: Control): Control | undefined => live.get(names.get(old) ?? "");
    const giveFocusBack = (): void => {
      const twin = twinOf(focused);
      twin?.focus({ preventScroll: true });
      if (typeof selectionStart === "number") {
        twin?.setSelectionRange(selectionStart, selectionEnd, selectionDirection ?? undefined);
      }
    };
    if (top > 0) scrollTo(0, top);
    giveFocusBack();
    for (const { control, text } of this.#actions) {
      const twin = twinOf(control);
      if (text === undefined) twin?.click();
      else if (twin) Object.assign(twin, { value: text }).dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (focused.matches("button")) return;
    giveFocusBack();
    // "Add note" takes focus once its box is there, and the person has gone on since.
    main.addEventListener("focusin", giveFocusBack, { once: true, signal: AbortSignal.timeout(0) });
  }

  /** No engine will come. What was typed stays, to be copied, and each button leads to the reason. */
  giveUp(reason: HTMLElement): void {
    this.#failure = Object.assign(reason, { tabIndex: -1 });
    this.#root.before(reason);
    this.#root.querySelector(".ap-asks")?.removeAttribute("inert");
    for (const button of this.#root.querySelectorAll("[aria-busy]")) button.ariaBusy = null;
    if (this.#ending) reason.focus();
  }

  #takeClick(control: Control, isRepeat: boolean): void {
    const isEnding = control.matches(".ap-footer *");
    if (this.#failure && control.matches("button")) this.#failure.focus();
    if (this.#failure || this.#ending || (isRepeat && control.ariaPressed)) return;
    // A date that is half typed cannot be read, and must not be sent as an empty one.
    if (control.dataset.action === "submit" && this.#halfTyped()?.reportValidity() === false) return;
    this.#actions.push({ control });
    if (control.ariaPressed) control.ariaPressed = String(control.ariaPressed === "false");
    else if (control.matches("button")) control.ariaBusy = "true";
    if (!isEnding) return;
    // What is sent is what stood there when the button was pressed.
    this.#ending = control;
    control.focus();
    this.#root.querySelector(".ap-asks")?.setAttribute("inert", "");
  }

  #halfTyped(): Control | undefined {
    return [...this.#root.querySelectorAll("input")].find((input) => input.validity.badInput);
  }

  #isInUse(): boolean {
    const isPickingDate = CSS.supports("selector(:open)") && this.#root.querySelector(":open") !== null;
    const isPressed = this.#root.matches(":active") || this.#root.querySelector(":active") !== null;
    const isWaiting = this.#root.querySelector("[aria-busy]") !== null;
    return isPressed || this.#isComposing || isPickingDate || (this.#halfTyped() !== undefined && !isWaiting);
  }
}
