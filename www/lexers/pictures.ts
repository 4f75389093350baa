// The `data:` URLs in Markdown may be megabytes. They are set aside while it is lexed.

/** As `SafeImage` in the core. */
export const isPicture = (url: string): boolean => /^data:image\/(png|jpeg|webp|gif|svg\+xml)[;,]/i.test(url);

/** A noncharacter, which no text has a use for. */
const MARK = "\uFDD0";

export class Pictures {
  readonly #urls: string[] = [];

  /** The text with a short mark for each. */
  setAside(text: string): string {
    return text
      .replaceAll(MARK, "\uFFFD")
      .replace(/\]\((data:image\/[^\s()]+)/g, (_, url: string) => `](${MARK}${String(this.#urls.push(url) - 1)}`);
  }

  restore(text: string): string {
    return text.replace(/\uFDD0(\d+)/g, (_, at: string) => this.#urls[Number(at)] ?? "");
  }

  /** For those that turned out to be text, as in code. */
  restoreIn(rendered: Element): void {
    const texts = document.createTreeWalker(rendered, NodeFilter.SHOW_TEXT);
    while (this.#urls.length > 0 && texts.nextNode())
      texts.currentNode.nodeValue = this.restore(texts.currentNode.nodeValue ?? "");
  }
}
