import { readFileSync } from "node:fs";

export const example = (name) => JSON.parse(readFileSync(`examples/${name}.json`, "utf8"));

export const ask = (id, type, spec = {}, rest = {}) => ({ id, type: `ask_${type}`, prompt: `${id}?`, spec, ...rest });

export const setOf = (...asks) => ({ specVersion: "0.1.0", asks });

export const choices = (...ids) => ids.map((id) => ({ id, label: id.toUpperCase() }));

/** Makes a thing for each of the ids "0", "1" and so on. */
export const times = (count, make) => Array.from({ length: count }, (_, at) => make(String(at)));

export const withMeta = (set, meta) => ({ ...set, meta: { ...set.meta, ...meta } });

/** Every widget in every form that it takes. */
export function gallery() {
  const asks = ["release", "new-project", "incident"].flatMap((name) => example(name).asks);
  return setOf(
    ...asks,
    ask("key", "text", { secret: true }),
    ask("score", "rating", { max: 100, labels: { min: "Poor", max: "Perfect" } }),
    ask("fixed", "color", { palette: ["white", "black"] }),
  );
}

/** What each answer came to: its value, or its status. */
export const outcomes = (answers) =>
  Object.fromEntries(answers.map(({ id, status, value }) => [id, status === "answered" ? value : status]));

/** What `Panel.answerRelease` gives, by pointer or by keyboard. */
export const RELEASE_OUTCOMES = {
  strategy: "blue-green",
  traffic: 25,
  replicas: 7,
  fixes: { accepted: ["backoff"], rejected: ["logging"] },
  signals: ["latency", "errors", "conversion"],
  day: "2027-03-09",
  confidence: 4,
  banner: "#0e8a7d",
  migrate: false,
  announcement: "Zoë is on call.\nRetries back off now 🎉",
};
