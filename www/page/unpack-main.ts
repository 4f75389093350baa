// Stands in the head of a page for chat hosts, and runs the page's own script, which takes half the room when packed.

/** That script, as base64 of gzip. The build puts it in. */
declare const PACKED_MAIN: string;

// A host may speak before that script listens.
const missed: MessageEvent[] = [];
const keep = (event: MessageEvent): number => missed.push(event);
addEventListener("message", keep);

const bytes = Uint8Array.from(atob(PACKED_MAIN), (character) => character.charCodeAt(0));
const packed = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));

void new Response(packed).text().then((textContent) => {
  removeEventListener("message", keep);
  document.head.append(Object.assign(document.createElement("script"), { textContent }));
  for (const event of missed) dispatchEvent(event);
});

export {};
