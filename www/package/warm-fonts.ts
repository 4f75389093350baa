const FONTS = ["14px system-ui", "600 14px system-ui", "12px ui-monospace, Menlo, Consolas, Liberation Mono"];

let isWarm = false;

/** A page's first use of a font takes milliseconds. Here they pass while the engine is on its way. */
export function warmFonts(parent: ParentNode): void {
  if (isWarm) return;
  isWarm = true;
  for (const font of FONTS) {
    const sample = parent.appendChild(document.createElement("span"));
    sample.style.font = font;
    sample.textContent = "a";
    sample.getBoundingClientRect();
    sample.remove();
  }
}
