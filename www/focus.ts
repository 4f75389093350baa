/** New words mean new elements, and the person may be typing in one. */
export function rememberFocus(parent: Element): () => void {
  const controls = (): HTMLInputElement[] => [...parent.querySelectorAll<HTMLInputElement>("input, textarea, button")];
  const focused = parent.querySelector<HTMLInputElement>(":focus");
  if (!focused) return () => undefined;
  const askOf = (control: Element) => control.closest(".ap-ask")?.getAttribute("data-ask-id");
  const askId = askOf(focused);
  const [position, start, end] = [controls().indexOf(focused), focused.selectionStart, focused.selectionEnd];
  const giveBack = (triesLeft = 200): void => {
    const twin = focused.isConnected || parent.querySelector(":focus") ? null : controls()[position];
    // A long form mounts in slices, and until then its footer stands where the twin will.
    const isTwin = twin?.tagName === focused.tagName && askOf(twin) === askId;
    if (twin && isTwin) twin.focus();
    if (twin && isTwin && typeof start === "number") twin.setSelectionRange(start, end);
    if (twin !== null && !isTwin && triesLeft > 0) setTimeout(giveBack, 10, triesLeft - 1);
  };
  return giveBack;
}
