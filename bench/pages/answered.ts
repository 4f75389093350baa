import { ask, type Answer, type AskSet } from "askpanel";

import { readInput, root } from "./page.js";

const { request, answers } = readInput() as { request: AskSet; answers: Answer[] };
void ask(root, request, { answers });
