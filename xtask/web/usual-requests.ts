// What agents mostly send. The functions that show these go into the first part of a split engine.

const option = (label: string, more: object = {}) => ({ id: label.toLowerCase(), label, ...more });
const options = (count: number, more: object = {}) =>
  Array.from({ length: count }, (_, at) => option(`Option ${at + 1}`, more));
const ask = (type: string, spec: object, more: object = {}) => ({
  type: `ask_${type}`,
  prompt: "Which?",
  spec,
  ...more,
});
const setOf = (asks: object[], meta?: object) => ({
  specVersion: "0.1.0",
  meta,
  asks: asks.map((ask, at) => ({ id: `q${at}`, ...ask })),
});

const MARKDOWN = `## A heading

Some **bold**, *slanted* and \`code\` words — and [a link](https://example.com).

- One
- Two

1. First

\`\`\`ts
const retries = 3;
\`\`\`

| A | B |
| --- | --: |
| 1 | 2 |`;

const ASKS = [
  ask("text", { placeholder: "A name", maxLen: 80 }, { help: "It’s shown to everyone.", agentGuess: "orders" }),
  ask("text", { multiline: true }, { required: false }),
  ask("select", { options: options(3, { description: "Why" }) }, { agentGuess: "option 1" }),
  ask("select", { options: options(3), multiple: true, min: 1, max: 2 }, { agentGuess: ["option 2"] }),
  ask("select", { options: options(3), multiple: true }),
  ask("select", { options: options(2, { icon: "globe", color: "#336699" }), display: "cards" }),
  ask("select", { options: options(3), display: "segmented" }),
  ask("confirm", { affirm: "Go", deny: "Wait", consequence: "It cannot be undone." }, { agentGuess: true }),
  ask("number", { min: 0, max: 8, step: 1, unit: "GB", integer: true }, { agentGuess: 2 }),
  ask("number", { min: 0.5 }),
  ask("date", { min: "2027-01-01" }),
  ask("date", { time: true }),
  ask("rating", { max: 5, labels: { min: "Poor", max: "Good" } }),
  ask("slider", { min: 0, max: 100, step: 5, unit: "%" }),
  ask("rank", { items: options(3, { description: "Why" }) }),
  ask("text", { format: "email" }, { when: { ask: "q2", is: "option 1" } }),
  ask("text", { format: "uri" }, { when: { ask: "q2", is: "option 1" } }),
];

const question = (header: string, more: object, preview?: string) => ({
  header,
  question: `Which \`${header}\`?`,
  options: ["One (Recommended)", "Two"].map((label) => ({ label, description: "Why it’s **good**", preview })),
  ...more,
});

export const USUAL_REQUESTS = [
  setOf(ASKS, { title: "Before I start" }),
  // Some functions run only when a list grows, or when two keys of a hash table collide.
  setOf(Array.from({ length: 8 }, () => ASKS).flat()),
  setOf([ask("confirm", {})], { accent: "#336699" }),
  setOf([ask("confirm", {})]),
  setOf([ask("select", { options: options(3) })]),
  setOf([ask("confirm", {})], { mode: "quick" }),
  { questions: [question("Storage", { multiSelect: false })] },
  { questions: [question("Storage", {}, MARKDOWN), question("Sign-in", { multiSelect: true })] },
];
