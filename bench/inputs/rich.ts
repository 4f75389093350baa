// Matrices, branches and files, for askpanel and for SurveyJS.

import type { Ask, AskSet } from "askpanel";

export const setOf = (...asks: Ask[]): AskSet => ({ specVersion: "0.1.0", asks });

export const choices = (count: number, word: string) =>
  Array.from({ length: count }, (_, at) => ({ id: `${word}${at}`, label: `${word} ${at + 1}` }));

const forSurvey = (count: number, word: string) =>
  choices(count, word).map(({ id, label }) => ({ value: id, text: label }));

export const matrixSet = (rows: number): AskSet =>
  setOf({
    id: "m",
    type: "ask_matrix",
    prompt: "How urgent is each?",
    spec: { rows: choices(rows, "Ticket"), options: choices(5, "Level") },
  });

export const matrixSurvey = (rows: number): object => ({
  elements: [
    {
      type: "matrix",
      name: "m",
      title: "How urgent is each?",
      rows: forSurvey(rows, "Ticket"),
      columns: forSurvey(5, "Level"),
    },
  ],
});

/** A choice, and then texts, of which every second one hangs on its first option. */
export function branchingSet(count: number): AskSet {
  const text = ({ id, label }: { id: string; label: string }, at: number): Ask => ({
    id,
    type: "ask_text",
    prompt: label,
    spec: {},
    ...(at % 2 === 0 && { when: { ask: "more", is: "Answer0" } }),
  });
  return setOf(
    { id: "more", type: "ask_select", prompt: "More?", spec: { options: choices(2, "Answer") } },
    ...choices(count - 1, "Question").map(text),
  );
}

export function branchingSurvey(count: number): object {
  const text = ({ id, label }: { id: string; label: string }, at: number) => ({
    type: "text",
    name: id,
    title: label,
    ...(at % 2 === 0 && { visibleIf: "{more} = 'Answer0'" }),
  });
  return {
    elements: [
      { type: "radiogroup", name: "more", title: "More?", choices: forSurvey(2, "Answer") },
      ...choices(count - 1, "Question").map(text),
    ],
  };
}
