import { ask, type Answer, type AskSet } from "askpanel";

import { readInput, root } from "./page.js";

for (const { request, answers } of readInput() as { request: AskSet; answers: Answer[] }[]) {
  void ask(root, request, { answers, readonly: true });
}
