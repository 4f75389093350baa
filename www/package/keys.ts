// Keeps the keys that a panel uses from its page. The page sees only the shadow host, and so cannot tell typing.

const TEXT_FIELDS = "textarea, input:not([type=radio], [type=checkbox], [type=range], [type=color])";
const CONTROLS = "a, button, input, summary, .ap-scrolls";
const CONTROL_KEYS = /^( |Enter|Arrow\w+|Home|End|Page\w+)$/;
/** With Ctrl or Cmd. Any other such chord is the page's or the browser's. */
const EDITING_KEYS = /^([acvxyz]|Arrow\w+|Home|End|Backspace|Delete)$/i;

function isUsed(event: KeyboardEvent): boolean {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (event.defaultPrevented || event.isComposing) return true;
  if (!(target instanceof Element)) return false;
  // AltGr comes as Ctrl with Alt, and types a letter.
  const isChord = metaKey || (ctrlKey && !altKey);
  if (target.matches(TEXT_FIELDS)) return isChord ? EDITING_KEYS.test(key) : !/^(Escape|Tab|F\d+)$/.test(key);
  return target.matches(CONTROLS) && !isChord && CONTROL_KEYS.test(key);
}

export function keepKeysIn(root: HTMLElement): void {
  // The panel acts on a key as it goes down. A page may act as it comes up.
  const held = new Set<string>();
  root.addEventListener("keydown", (event) => {
    if (isUsed(event)) held.add(event.code);
    else held.delete(event.code);
  });
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    root.addEventListener(type, (event) => {
      if (held.has(event.code)) event.stopPropagation();
    });
  }
}
