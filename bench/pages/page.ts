// What the site puts in every contender's page.

export const root = document.getElementById("root") as HTMLElement;

export function readInput(): unknown {
  return JSON.parse(document.getElementById("input")?.textContent ?? "");
}
