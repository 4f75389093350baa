// Builds the README and docs/ as pages of the site, each at its own path, with the examples that they link to.

import { cp, mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { posix } from "node:path";

import { Marked } from "marked";

import { fill } from "./bundling.js";

const SITE = "target/site";
/** Its links, under its headings, are the navigation. */
const CONTENTS = "docs/README.md";

const escaped = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const pageOf = (file: string): string =>
  file === "README.md" ? "about.html" : file.replace(/README\.md$/, "index.md").replace(/\.md$/, ".html");
const linkTo = (target: string, from: string): string => posix.relative(posix.dirname(from), target);

/** As GitHub makes them, so that one link works in both places. */
const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

/** The HTML of a file's Markdown, as it stands in a page. Any other file that it links to goes into `linked`. */
function render(markdown: string, file: string, page: string, linked: Set<string>): string {
  const marked = new Marked({
    walkTokens(token) {
      if (token.type !== "link" || /^(#|https?:)/.test(token.href as string)) return;
      const [path = "", anchor] = (token.href as string).split("#");
      const target = posix.join(posix.dirname(file), path);
      if (!target.endsWith(".md")) linked.add(target);
      token.href = linkTo(pageOf(target), page) + (anchor ? `#${anchor}` : "");
    },
    renderer: {
      heading({ tokens, text, depth }) {
        return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
    },
  });
  // What scrolls must be in reach of the keyboard.
  return marked.parse(markdown, { async: false }).replace(/<(pre|table)>/g, '<$1 tabindex="0">');
}

function navigation(contents: string, page: string): string {
  const parts = [...contents.matchAll(/^## (.*)|^[-|] (\[.*?\]\(.*?\))/gm)];
  const markdown = parts.map(([, heading, link = ""]) => (heading ? `\n**${heading}**\n` : `- ${link}`)).join("\n");
  const own = `href="${linkTo(page, page)}"`;
  return render(markdown, CONTENTS, page, new Set()).replace(own, `${own} aria-current="page"`);
}

const [template, contents] = [await readFile("www/manual/manual.html", "utf8"), await readFile(CONTENTS, "utf8")];
const docs = (await readdir("docs", { recursive: true })).filter((name) => name.endsWith(".md"));
const linked = new Set(["docs/images"]);

for (const file of ["README.md", ...docs.map((name) => `docs/${name.replaceAll("\\", "/")}`)]) {
  const [markdown, page] = [await readFile(file, "utf8"), pageOf(file)];
  const values: Record<string, string> = {
    title: escaped(/^# (.*)/.exec(markdown)?.[1]?.replaceAll("`", "") ?? ""),
    root: linkTo(".", page) || ".",
    navigation: navigation(contents, page),
    content: render(markdown, file, page, linked),
  };
  await mkdir(posix.dirname(`${SITE}/${page}`), { recursive: true });
  await writeFile(`${SITE}/${page}`, fill(template, values));
}

for (const path of linked) {
  if (path !== "docs/images" && (await stat(path)).isDirectory()) {
    throw new Error(`a page links to the folder ${path}, which a site cannot show; link to a file in it`);
  }
  await cp(path, `${SITE}/${path}`, { recursive: true });
}
await cp("www/manual/manual.css", `${SITE}/manual.css`);
await cp("www/icon.svg", `${SITE}/icon.svg`);
