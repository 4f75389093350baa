// Stands for www/lazy.ts in the page.

import type { Load } from "../lazy.js";
import { runPacked } from "./packed.js";

export const load = (async (name) => runPacked("lazy")(name)) as Load;
