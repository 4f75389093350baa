// What a request seems to need, from a glance at its text. A wrong guess costs only time.

export interface Needs {
  /** Whether to try the base engine, which refuses what it cannot show. */
  isPlain: boolean;
  hasDate: boolean;
  hasDiff: boolean;
  hasMarkdown: boolean;
}

export function needsOf(request: string, dialect: string | undefined, mode?: unknown, draftKey?: unknown): Needs {
  const hasDiff = /"ask_code_diff"|^@@ -/m.test(request);
  const hasOptions = dialect !== undefined || mode === "steps" || Boolean(draftKey);
  const hasMore = hasDiff || hasOptions || /"(pattern|format|steps)"|"(preview|freeText|details|link)":/.test(request);
  // These matter to the first screen alone.
  const start = request.slice(0, 50_000);
  return {
    isPlain: !hasMore && request.includes('"asks"'),
    hasDate: start.includes('"ask_date"'),
    hasDiff,
    hasMarkdown: /"(preview|details?)":/.test(start),
  };
}
