// The elements that carry data in the page.

/** Resolves with a slot's text as soon as the parser has passed it, or with "" if the page has no such slot. */
export function readSlot(name: string): Promise<string> {
  return new Promise((resolve) => {
    const look = (): void => {
      const slot = document.getElementById(`askpanel-${name}`);
      // Until something follows it, the parser may still be adding to its text.
      if (document.readyState === "loading" && !slot?.nextSibling) return;
      observer.disconnect();
      document.removeEventListener("readystatechange", look);
      resolve(slot?.textContent ?? "");
    };
    const observer = new MutationObserver(look);
    observer.observe(document, { childList: true, subtree: true });
    document.addEventListener("readystatechange", look);
    look();
  });
}
