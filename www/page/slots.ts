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

/** Not through `fetch("data:…")`, which chat hosts block. */
function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const native = Uint8Array as { fromBase64?(text: string): Uint8Array<ArrayBuffer> };
  if (native.fromBase64) return native.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export async function readPart(name: string): Promise<string> {
  const text = await readSlot(name);
  if (!text) throw new Error(`this page has no ${name} part`);
  return text;
}

/** The bytes in a slot that holds base64. */
export async function readBytes(name: string): Promise<Uint8Array<ArrayBuffer>> {
  return fromBase64(await readPart(name));
}
