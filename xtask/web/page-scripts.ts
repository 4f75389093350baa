// The scripts that a page is made of, in any of its packings.

import { readFile } from "node:fs/promises";

import { build, type BuildOptions, type Plugin } from "esbuild";

import { COMMON } from "./bundling.js";
import { replaceOnce } from "./patch.js";

export async function bundle(options: BuildOptions): Promise<string> {
  // ASCII, as a host may decode the page as Latin-1, and `render` escapes what could reorder a line.
  const result = await build({ ...COMMON, charset: "ascii", ...options, write: false });
  return result.outputFiles.map((file) => file.text).join("");
}

/** The page's own script, which finds its parts through one of these modules of www/page. */
export function mainScript(parts: "packed" | "compact" | "served", engine: string): Promise<string> {
  const alias = {
    ...COMMON.alias,
    "#glue": `./target/web/${engine}/glue.js`,
    "#lazy": "./www/page/lazy.ts",
    "#parts": `./www/page/${parts}.ts`,
  };
  const define = { HAS_FULL_ENGINE: String(engine !== "widget"), MAY_HAVE_FIRST_SCREEN: String(parts !== "compact") };
  return bundle({ entryPoints: ["www/page/main.ts"], alias, define });
}

export const furtherScript = (contents: string, options: BuildOptions = {}): Promise<string> =>
  bundle({ stdin: { contents, resolveDir: "." }, charset: "utf8", ...options });

/** Has the names of the texts once for all languages, which saves 7 kB even when compressed. */
const sharedNames: Plugin = {
  name: "shared-names",
  setup(build) {
    const read = async (path: string) => JSON.parse(await readFile(path, "utf8")) as Record<string, string>;
    const names = read("www/locales/de.json").then(Object.keys);
    build.onResolve({ filter: /^#names$/ }, ({ path }) => ({ path, namespace: "names" }));
    build.onLoad({ filter: /./, namespace: "names" }, async () => ({
      contents: `const names = "${(await names).join(" ")}".split(" ");
        export default (texts) => Object.fromEntries(texts.map((text, at) => [names[at], text]));`,
    }));
    build.onLoad({ filter: /locales.\w+\.json$/ }, async ({ path }) => {
      const texts = await read(path);
      const inOrder = (await names).map((name) => texts[name]).join("\t");
      return { contents: `import named from "#names"; export default named(${JSON.stringify(inOrder)}.split("\\t"));` };
    });
  },
};

export const lazyScript = (engine: string): Promise<string> =>
  furtherScript(`import { load } from "#lazy"; askpanelScripts.lazy = load;`, {
    define: { HAS_FULL_ENGINE: String(engine !== "widget") },
    plugins: [sharedNames],
  });

export const translationOf = (engine: string): Promise<string> => readFile(`target/web/${engine}.js`, "utf8");

export function translatedScript(script: string, name = "js"): Promise<string> {
  // Statements that are left as they are take a little more room, but compress better.
  const options = { minify: false, minifyIdentifiers: true, minifyWhitespace: true };
  return furtherScript(replaceOnce(script, /export default/, `askpanelScripts.${name} =`), options);
}
