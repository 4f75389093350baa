import { asJson } from "../json.js";
import { loadEngine } from "./load.js";
import type { Report } from "./types.js";

/** Checks an AskSet, or its JSON, and reports every problem. */
export async function validateAskSet(set: unknown): Promise<Report> {
  return (await loadEngine()).api.validate(asJson(set)) as Report;
}

/** Checks a list of answers, or a `{token, answers}`, against its set. An invalid set is reported instead. */
export async function validateAnswers(set: unknown, answers: unknown): Promise<Report> {
  return (await loadEngine()).api.validate(asJson(set), asJson(answers)) as Report;
}
