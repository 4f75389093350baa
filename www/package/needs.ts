// What a request seems to need, from a glance at its text. A wrong guess costs only time.

export interface Needs {
  /** Whether to try the base engine, which refuses what it cannot show. */
  isPlain: boolean;
  hasDate: boolean;
  hasDiff: boolean;
  hasMarkdown: boolean;
}

export function needsOf(request: string, dialect: string | undefined, mode?: unknown): Needs {
  const hasDiff = /"ask_code_diff"|^@@ -/m.test(request);
  const hasMore = hasDiff || dialect !== undefined || mode === "steps" || /"(pattern|format|steps)"/.test(request);
  // These matter to the first screen alone.
  const start = request.slice(0, 50_000);
  return {
    isPlain: !hasMore && request.includes('"asks"'),
    hasDate: start.includes('"ask_date"'),
    hasDiff,
    hasMarkdown: /"(preview|details?)":/.test(start),
  };
}
