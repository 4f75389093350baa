// Markdown as DOM nodes. Only marked's lexer is used: no string is ever parsed as HTML, and nothing is fetched.

import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";

import { element } from "../dom.js";
import type { spansOf } from "./colors.js";
import { isPicture, Pictures } from "./pictures.js";

type Content = (Node | string)[];
type Highlight = typeof spansOf | undefined;

interface Context {
  highlight: Highlight;
  pictures: Pictures;
  isInLink?: boolean;
}

/** The lexer is not linear on every input. A longer text stays plain. Its pictures do not count. */
const MOST_CHARACTERS = 20_000;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'", nbsp: "\u00a0" };

/** What is wider than the panel scrolls, and so must be reachable by keyboard. */
const SCROLLS = { class: "ap-scrolls", tabindex: "0" };

function code({ text, lang = "" }: Tokens.Code, highlight: Highlight): Node {
  const spans = highlight?.(lang.split(" ")[0] ?? "", text).map(([text, name]) =>
    element("span", [text], { class: name }),
  );
  return element("pre", [element("code", spans ?? [text])], { ...SCROLLS, dir: "ltr" });
}

function table({ header, rows }: Tokens.Table, inside: (tokens: Token[]) => Content): Node {
  const row = (cells: Tokens.TableCell[]): Node =>
    element(
      "tr",
      cells.map(({ header, text, tokens, align }) =>
        element(header && text ? "th" : "td", inside(tokens), align ? { "data-align": align } : {}),
      ),
    );
  return element(
    "div",
    [element("table", [element("thead", [row(header)]), element("tbody", rows.map(row))])],
    SCROLLS,
  );
}

function picture({ href, text, raw }: Tokens.Image, { pictures, isInLink }: Context): Node | string {
  const src = pictures.restore(href);
  if (!isPicture(src)) return raw;
  const image = element("img", [], { src, alt: text.trim() || "🖼" });
  if (isInLink) return image;
  const button = element("button", [image], { type: "button", class: "ap-picture", "aria-pressed": "false" });
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", String(button.getAttribute("aria-pressed") === "false"));
  });
  return button;
}

function nodes(tokens: Token[], context: Context): Content {
  const inside = (inner: Token[]): Content => nodes(inner, context);
  return (tokens as MarkedToken[]).flatMap((token): Content | Node | string => {
    switch (token.type) {
      case "space":
        return [];
      case "text":
        return token.tokens
          ? inside(token.tokens)
          : token.text.replace(/&(#?\w+);/g, (all, name: string) =>
              Object.hasOwn(ENTITIES, name) ? (ENTITIES[name] ?? all) : all,
            );
      case "escape":
        return token.text;
      case "paragraph":
        return element("p", inside(token.tokens));
      // A real heading would break the outline of the page around the panel.
      case "heading":
        return element("p", [element("strong", inside(token.tokens))], { class: "ap-md-heading" });
      case "strong":
      case "em":
      case "del":
      case "blockquote":
        return element(token.type, inside(token.tokens));
      case "br":
      case "hr":
        return element(token.type, []);
      case "codespan":
        return element("code", [token.text]);
      case "code":
        return code(token, context.highlight);
      case "table":
        return table(token, inside);
      case "checkbox":
        return token.checked ? "☑ " : "☐ ";
      case "list":
        return element(
          token.ordered ? "ol" : "ul",
          token.items.map((item) => element("li", inside(item.tokens))),
          token.ordered ? { start: String(token.start) } : {},
        );
      case "link":
        if (!/^https?:\/\//i.test(token.href) || !token.text.trim()) return token.raw;
        return element("a", nodes(token.tokens, { ...context, isInLink: true }), {
          href: token.href,
          title: token.href,
          target: "_blank",
          rel: "noopener noreferrer",
        });
      case "image":
        return picture(token, context);
      case "html":
        return token.block ? element("p", [token.raw.trimEnd()]) : token.raw;
      default:
        return token.raw;
    }
  });
}

export function render(holder: Element, text: string, highlight: Highlight): void {
  const pictures = new Pictures();
  const brief = pictures.setAside(text);
  if (brief.length > MOST_CHARACTERS) return;
  const content = element("div", nodes(new Lexer({ gfm: true }).lex(brief), { highlight, pictures }));
  pictures.restoreIn(content);
  holder.replaceChildren(content);
}
