// Packs panel.html and panel-full.html, the pages for chat hosts. Those forbid wasm, and some limit a page's size.

import { Zstd } from "@hpcc-js/wasm-zstd";

import { minified, oneFile } from "./page-html.js";
import { furtherScript, lazyScript, mainScript, translatedScript, translationOf } from "./page-scripts.js";
import { rehearseInChat } from "./rehearsal.js";
import { checkIsWhole, split, withCallsNoted } from "./split.js";
import { withDataApart } from "./translate.js";

const zstd = await Zstd.load();
/** www/page/compact.ts reads this. */
function compact(script: string, data: Buffer = Buffer.alloc(0)): Buffer {
  const length = Buffer.alloc(4);
  length.writeUint32BE(data.length);
  return Buffer.from(zstd.compress(Buffer.concat([length, data, Buffer.from(script)]), 22));
}

const glueScript = (engine: string): Promise<string> =>
  furtherScript(`import * as glue from "./target/web/${engine}/glue.js"; askpanelScripts.glue = glue;`);

const chatStyle = await minified("www/page/page.css");

/** Its engine is packed with its glue, so that panel.html can run the two. */
export async function fullPanel(): Promise<string> {
  const { script, data } = withDataApart(await translationOf("engine"));
  const js = compact((await translatedScript(script)) + (await glueScript("engine")), data);
  return oneFile("compact", "engine", { js, lazy: compact(await lazyScript("engine")) }, chatStyle);
}

/** Its engine is split, so that a usual request shows before most of it is unpacked. */
export async function widgetPanel(): Promise<string> {
  const [whole, glue, lazy] = [await translationOf("widget"), await glueScript("widget"), await lazyScript("widget")];
  const noting = await translatedScript(withCallsNoted(whole));
  // With its scripts in place, the page unpacks none.
  const scripts = `var askpanelScripts = { rest: true };${noting}${glue}${lazy}`;
  const usual = await rehearseInChat(scripts + (await mainScript("compact", "widget")));
  const { script, data } = withDataApart(whole);
  const { first, rest } = split(script, usual);
  await checkIsWhole(rest);
  const parts = {
    // Before the other, so that a page which a host has cut short fails at once, and not while it is in use.
    rest: compact(await translatedScript(rest, "rest")),
    js: compact((await translatedScript(first)) + glue, data),
    lazy: compact(lazy),
  };
  return oneFile("compact", "widget", parts, chatStyle);
}
