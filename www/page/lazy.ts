// Stands for www/lazy.ts in the page.

import type { Load } from "../lazy.js";
import { importScript } from "./scripts.js";

export const load = (async (name) => (await importScript("lazy"))(name)) as Load;

export const loadDiagrams = (): Promise<typeof import("../lexers/diagrams.js")> => importScript("diagrams");
