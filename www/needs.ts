// What a request seems to need, from a glance at its text.
//
// This decides what to fetch, so it cannot ask an engine. It is no rule: an engine refuses what it cannot show, and a
// wrong guess costs only time.

export type EngineName = "base" | "questions" | "review" | "full";

export interface Needs {
  /** The smallest that is worth a try. */
  engine: EngineName;
  hasDate: boolean;
  hasDiff: boolean;
}

interface HostOptions {
  dialect?: string | undefined;
  isStreaming?: boolean;
  /** Whether it asks for more than a plain form, as for a draft, steps or earlier answers. */
  wantsMore?: boolean;
}

const QUESTIONNAIRES = ["questions", "pi", "claude", "codex", "gemini", "opencode"];
const NEEDS_FULL = /"ask_(matrix|attachment|list|document)"|"(pattern|format|initial|language)":/;
const NEEDS_MORE_THAN_BASE = /"(steps|quick)"|"(preview|freeText|details|link|markdown|when|image|source)":/;

function engineFor(request: string, hasDiff: boolean, { dialect, isStreaming, wantsMore }: HostOptions): EngineName {
  const isSet = (dialect ?? "askset") === "askset" && request.includes('"asks"');
  const looksLikeQuestionnaire = !isSet && /^\s*{\s*"questions"\s*:/.test(request);
  if (dialect === undefined ? looksLikeQuestionnaire : QUESTIONNAIRES.includes(dialect)) return "questions";
  const isPatch = hasDiff && (dialect === undefined ? !request.trimStart().startsWith("{") : dialect === "patch");
  // A set that is still arriving may come to need anything, and no engine can take over another's entries.
  if (isStreaming || !(isPatch || (isSet && !NEEDS_FULL.test(request)))) return "full";
  if (wantsMore || (!isPatch && NEEDS_MORE_THAN_BASE.test(request))) return hasDiff ? "full" : "questions";
  return hasDiff ? "review" : "base";
}

/** Whether a request seems to be a review, to have a list, or to be in a dialect that `panel.html` does not read. */
export function needsFullWidget(request: string, dialect: string | undefined): boolean {
  const isQuestions =
    dialect === undefined ? /"(asks|questions)"\s*:/.test(request) : [...QUESTIONNAIRES, "askset"].includes(dialect);
  return !isQuestions || /"(ask_)?(code_diff|document)"|"type"\s*:\s*"(ask_)?list"/.test(request);
}

export function needsOf(request: string, options: HostOptions = {}): Needs {
  // A patch may be inside a JSON string.
  const hasDiff = /"ask_code_diff"|(^|\\n)@@ -/m.test(request);
  return {
    engine: engineFor(request, hasDiff, options),
    // This matters to the first frame alone.
    hasDate: request.slice(0, 50_000).includes('"ask_date"'),
    hasDiff,
  };
}
