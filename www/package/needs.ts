// What a request seems to need, from a glance at its text. A wrong guess costs only time.

export interface Needs {
  /** Whether to try the lean engine, which refuses what it cannot show. */
  isPlain: boolean;
  hasDate: boolean;
  hasDiff: boolean;
  hasMarkdown: boolean;
}

export function needsOf(request: string, dialect: string | undefined, mode: unknown): Needs {
  const hasDiff = /"ask_code_diff"|^@@ -/m.test(request);
  const hasMore = hasDiff || dialect !== undefined || mode === "steps" || /"(pattern|format|steps)"/.test(request);
  return {
    isPlain: !hasMore && request.includes('"asks"'),
    hasDate: request.includes('"ask_date"'),
    hasDiff,
    hasMarkdown: /"(preview|details?)":/.test(request),
  };
}
