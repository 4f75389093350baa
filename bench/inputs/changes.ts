// A change to many TypeScript files, in no library's format.

export interface ChangedFile {
  path: string;
  /** Each line starts with a space, a minus or a plus, as in a patch. */
  hunks: { header: string; lines: string[] }[];
}

/** From one hunk's first line to the next one's. */
const STRIDE = 40;
const NOUNS = ["order", "invoice", "user", "ticket", "parcel", "coupon", "report"];

// Each has 20 lines, 15 a side, and no unchanged run that a viewer would fold.
const TEMPLATES = [
  (noun: string, type: string, serial: number) => `\
 /** Loads one ${noun}, from the cache if it is fresh. */
 export async function load${type}(id: string) {
   const cached = cache.get(id);
-  if (cached) return cached;
-  const url = "/api/${noun}s/" + id;
+  if (cached && cached.age < ${serial}) return cached.value;
+  const url = \`/api/v2/${noun}s/\${id}\`;
   const response = await fetch(url, { headers });
   if (!response.ok) {
-    throw new Error("request failed");
+    throw new HttpError(response.status, url);
   }
-  const ${noun} = await response.json();
-  cache.set(id, ${noun});
+  const ${noun} = (await response.json()) as ${type};
+  cache.set(id, { value: ${noun}, age: 0 });
   log.debug("loaded", id);
   metrics.count("${noun}.loaded", 1);
   return ${noun};
 }`,
  (noun: string, type: string, serial: number) => `\
 export class ${type}Queue {
   // Oldest first.
   private items: ${type}[] = [];
-  private limit = 100;
+  private readonly limit = ${serial};
   // Drops the oldest when it is full.
-  push(${noun}: any) {
-    if (this.items.length > this.limit) {
-      this.items.pop();
+  push(${noun}: ${type}): number {
+    while (this.items.length >= this.limit) {
+      this.items.shift();
     }
     this.items.push(${noun});
-    this.emit("change");
+    this.emit("change", { added: ${noun}.id });
     this.isDirty = true;
     return this.items.length;
   }
 }`,
  (noun: string, type: string, serial: number) => `\
 export interface ${type}Filter {
   owner: string;
   tags: string[];
   archived: boolean;
-  state: string;
-  since: number;
+  state: "open" | "closed";
+  since?: Date;
 }
 /** The newest that match. */
-export function pick(all, filter) {
+export function pick(all: ${type}[], filter: ${type}Filter) {
   return all
-    .filter((${noun}) => ${noun}.state == filter.state)
-    .slice(0, 50)
+    .filter((${noun}) => ${noun}.state === filter.state)
+    .slice(0, ${serial})
     .filter(({ name }) => !/^draft-\\d+$/.test(name))
     .sort((a, b) => b.updated - a.updated);
 }`,
];

function nth<Item>(items: Item[], index: number): Item {
  return items[index % items.length] as Item;
}

/** The lines of one side: without the additions, or without the removals. */
export function without(sign: "+" | "-", lines: string[]): string[] {
  return lines.filter((line) => !line.startsWith(sign)).map((line) => line.slice(1));
}

function hunk(index: number, hunksPerFile: number): ChangedFile["hunks"][number] {
  const noun = nth(NOUNS, index);
  // No two hunks are the same, so that no cache of highlighted text has an easy time.
  const type = `${noun.charAt(0).toUpperCase()}${noun.slice(1)}${index}`;
  const lines = nth(TEMPLATES, index)(noun, type, 101 + index).split("\n");
  const start = 1 + (index % hunksPerFile) * STRIDE;
  return { header: `@@ -${start},${without("+", lines).length} +${start},${without("-", lines).length} @@`, lines };
}

export function changedFiles(hunkCount: number, hunksPerFile = 25): ChangedFile[] {
  const hunks = Array.from({ length: hunkCount }, (_, index) => hunk(index, hunksPerFile));
  return Array.from({ length: Math.ceil(hunkCount / hunksPerFile) }, (_, index) => ({
    path: `src/${nth(NOUNS, index)}s/service-${index}.ts`,
    hunks: hunks.slice(index * hunksPerFile, (index + 1) * hunksPerFile),
  }));
}
