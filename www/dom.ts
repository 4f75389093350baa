/** Strings among the content become text, never markup. */
export function element(
  name: string,
  content: (Node | string)[],
  attributes: Record<string, string> = {},
): HTMLElement {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  for (const part of content) made.append(part);
  return made;
}
