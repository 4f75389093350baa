// What the scripted models ask, both when a real agent runs and when its events are replayed.

const options = [
  { label: "Postgres", description: "A server" },
  { label: "SQLite", description: "A file" },
];
export const QUESTIONS = {
  questions: [{ question: "Which database?", header: "Database", multiSelect: false, options }],
};
export const PLAN = "# Move the orders\n\n1. Copy them\n2. Drop the old table\n";
export const BEFORE = `first euro\n${"the same\n".repeat(12)}last euro\n`;
export const PROPOSED = BEFORE.replaceAll("euro", "EUR");

/** Answers the one question in its typed row. */
export async function typeAnswer(panel, text) {
  await panel.root.getByText("Type something.").click();
  await panel.root.getByRole("textbox").first().fill(text);
  await panel.submit();
}
