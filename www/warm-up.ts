// A page's first use of a font or of a date field takes milliseconds. Here they pass while an engine is on its way.

import { element } from "./dom.js";
import type { Needs } from "./needs.js";

// What the stylesheet shows at first. A face that is missing here costs only time.
const faces = (family: string, sizes: string): string[] => sizes.split(",").map((size) => `${size}px ${family}`);
const TEXT = faces("system-ui", "14,13,12,500 14,500 13,500 12,600 15,600 14");
const CODE = faces("ui-monospace,SF Mono,Menlo,Consolas,Liberation Mono", "12,600 12");

let isWarm = false;

export function warmUp(parent: ParentNode, { hasDate, hasDiff }: Needs): void {
  if (isWarm) return;
  isWarm = true;
  const inFont = (made: HTMLElement, font = "inherit"): HTMLElement => {
    made.style.font = font;
    return made;
  };
  const letters = [...TEXT, ...(hasDiff ? CODE : [])].map((font) => inFont(element("span", ["a"]), font));
  const samples = inFont(element("div", letters), TEXT[0]);
  if (hasDate) samples.append(inFont(element("input", [], { type: "date" })));
  parent.append(samples);
  samples.getBoundingClientRect();
  samples.remove();
}
