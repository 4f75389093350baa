// One thing that a person does on the first screen, and doing it again in the engine's panel.

/** A field, a choice or a button. */
export type Control = HTMLInputElement;

export interface Action {
  control: Control;
  /** What a field came to hold. */
  text?: string;
  /** What a check box or a toggle came to show. */
  isOn?: boolean | undefined;
}

const MARKS = "[data-action=mark]";
const NONE_OF_THESE = ".ap-row > [aria-pressed]";
/** "Add note", and the button that shows a secret. */
const CHANGES_NO_ANSWER = "[data-action=note], .ap-box > [aria-pressed]";

/** Each control under a name that its twin in another rendering of the form has too. */
export function controlsByName(root: Element): Map<string, Control> {
  const asks = [...root.querySelectorAll(".ap-ask")];
  const named = new Map<string, Control>();
  for (const control of root.querySelectorAll<Control>("input, textarea, button")) {
    const ask = asks.findIndex((ask) => ask.contains(control));
    let name = [ask, control.type, control.ariaLabel, control.textContent.trim()].join();
    while (named.has(name)) name += "'";
    named.set(name, control);
  }
  return named;
}

function isOn(control: Control): boolean | undefined {
  if (control.type === "checkbox") return control.checked;
  return control.ariaPressed ? control.ariaPressed === "true" : undefined;
}

/** Shows what the engine would: a toggle turns, and whatever this rules out in its ask goes off. */
export function mirror(control: Control): void {
  if (control.ariaPressed) control.ariaPressed = String(!isOn(control));
  if (control.matches(CHANGES_NO_ANSWER)) return;
  const inAsk = (selector: string): Control[] => [
    ...(control.closest(".ap-ask")?.querySelectorAll<Control>(selector) ?? []),
  ];
  for (const toggle of inAsk(control.matches(MARKS) ? MARKS : `${MARKS}, ${NONE_OF_THESE}`)) {
    if (toggle !== control) toggle.ariaPressed = "false";
  }
  if (control.matches(NONE_OF_THESE)) for (const box of inAsk("[type=checkbox]")) box.checked = false;
}

export const recorded = (control: Control): Action =>
  control.matches("button, [type=radio], [type=checkbox]")
    ? { control, isOn: isOn(control) }
    : { control, text: control.value };

/** A suggestion may have ticked a box already, and a click would then do the opposite of what was meant. */
export async function repeat(action: Action, twin: Control | undefined): Promise<void> {
  if (!twin) return;
  if (action.text !== undefined) {
    twin.value = action.text;
    twin.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (action.isOn === undefined || action.isOn !== isOn(twin)) {
    twin.click();
  }
  // The engine renders in a microtask, fills its fields in the next, and then moves focus.
  for (let turn = 0; turn < 4; turn++) await Promise.resolve();
}
