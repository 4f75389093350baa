import { ask, type AskSet } from "askpanel";

import { readInput, root } from "./page.js";

// A refused request becomes an uncaught error, which ends the run.
void ask(root, readInput() as AskSet);
