// Questions that every form library can express, in no library's format.

type Shape =
  | { kind: "text" | "paragraph" | "confirm" | "date" }
  | { kind: "one" | "many"; options: string[] }
  | { kind: "number"; min: number; max: number }
  | { kind: "rating"; max: number };

export type Question = Shape & { id: string; prompt: string };

/** The first is a text, because the benchmark waits for that box and types into it. */
const MIX: (Shape & { prompt: string })[] = [
  { kind: "text", prompt: "What should the release be called?" },
  { kind: "one", prompt: "Where should it run?", options: ["Frankfurt", "Virginia", "Singapore", "Sydney"] },
  { kind: "confirm", prompt: "Run the migrations first?" },
  { kind: "number", prompt: "How many replicas?", min: 1, max: 64 },
  { kind: "date", prompt: "When should it ship?" },
  { kind: "rating", prompt: "How risky is the change?", max: 5 },
  { kind: "many", prompt: "Who should be told?", options: ["Support", "Sales", "Security", "Customers"] },
  { kind: "paragraph", prompt: "What goes in the release notes?" },
  { kind: "one", prompt: "How should it roll out?", options: ["All at once", "Canary", "Blue and green"] },
  { kind: "text", prompt: "Who is on call?" },
];

export const questionId = (index: number): string => `q${index}`;

/** The mix of ten, over and over. */
export function mixedQuestions(count: number): Question[] {
  const repeated = Array.from({ length: Math.ceil(count / MIX.length) }, () => MIX).flat();
  return repeated
    .slice(0, count)
    .map((question, index) => ({ ...question, id: questionId(index), prompt: `${index + 1}. ${question.prompt}` }));
}

export function longChoice(count: number): Question {
  const options = Array.from({ length: count }, (_, index) => `Warehouse ${index + 1}`);
  return { kind: "one", id: questionId(0), prompt: "Where should it be stocked?", options };
}

/** The steps of a rating, for a library that has no rating of its own. */
export const steps = (max: number): string[] => Array.from({ length: max }, (_, index) => String(index + 1));
