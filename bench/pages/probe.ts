// Runs in every page before its own scripts, and holds the one clock that times them all.

import { type Locator, PAINTED, type Probe } from "../browser/protocol.js";

declare const scheduler: { postTask(task: () => void, options: { priority: "user-blocking" }): Promise<void> };

function find(locator: Locator): Element | undefined {
  let found: Element | undefined;
  for (const selector of locator) {
    found = (found ? found.shadowRoot : document)?.querySelector(selector) ?? undefined;
    if (!found) break;
  }
  return found;
}

function isOnScreen(element: Element | undefined): boolean {
  if (!element?.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  const { top, bottom, width } = element.getBoundingClientRect();
  return width > 0 && bottom > 0 && top < innerHeight;
}

/** Resolves with the time at which the page has painted the first frame for which `isReady` holds. */
function painted(isReady: () => boolean): Promise<number> {
  return new Promise((resolve) => {
    // An observer is called after all animation callbacks, so a page that draws in one loses no frame.
    const afterLayout = new ResizeObserver(() => {
      afterLayout.disconnect();
      if (!isReady()) requestAnimationFrame(watch);
      // The priority puts this right after the paint, ahead of whatever the page has queued.
      else void scheduler.postTask(() => resolve(performance.now()), { priority: "user-blocking" });
    });
    const watch = (): void => afterLayout.observe(document.documentElement);
    requestAnimationFrame(watch);
  });
}

const probe: Probe = {
  async watch(first, last) {
    const firstFrame = painted(() => isOnScreen(find(first)));
    const mounted = last ? painted(() => find(last) !== undefined) : firstFrame;
    const times = { firstFrame: await firstFrame, mounted: Math.max(await firstFrame, await mounted) };
    console.debug(PAINTED + JSON.stringify(times));
  },

  async act({ target, dropBytes, until, isGone = false }) {
    const [element, dataTransfer] = [find(target) as HTMLElement, new DataTransfer()];
    dataTransfer.items.add(new File([new Uint8Array(dropBytes ?? 0)], "dump.bin"));
    while (!isOnScreen(element)) {
      element.scrollIntoView({ block: "center" });
      await new Promise((rested) => setTimeout(rested, 500));
    }
    const start = performance.now();
    if (dropBytes) element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, composed: true }));
    else element.click();
    return (await painted(() => isOnScreen(find(until)) !== isGone)) - start;
  },

  async scroll() {
    const [start, frames] = [performance.now(), 120];
    for (let frame = 0; frame < frames; frame++) {
      scrollBy(0, innerHeight / 2);
      await painted(() => true);
    }
    return (performance.now() - start) / frames;
  },

  startTyping(locator) {
    const box = find(locator) as HTMLInputElement;
    box.focus();
    box.select();
  },

  typed: (locator) => (find(locator) as HTMLInputElement).value,
};

window.probe = probe;
