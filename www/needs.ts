// What a request seems to need, from a glance at its text. A wrong guess costs only time.

export interface Needs {
  /** Whether to try the base engine, which refuses what it cannot show. */
  isPlain: boolean;
  hasDate: boolean;
  hasDiff: boolean;
  hasMarkdown: boolean;
}

/** `hasOptions` says that the host asks for more than a plain form, as for a dialect, a draft or streaming. */
export function needsOf(request: string, hasOptions = false): Needs {
  // A patch may be inside a JSON string.
  const hasDiff = /"ask_code_diff"|(^|\\n)@@ -/m.test(request);
  const hasExtras =
    /"(pattern|format|steps|quick|ask_(matrix|attachment|document))"|"(preview|freeText|details|link|markdown|when|image|initial|language|source)":/.test(
      request,
    );
  const hasMore = hasDiff || hasOptions || hasExtras;
  // These matter to the first frame alone.
  const start = request.slice(0, 50_000);
  return {
    isPlain: !hasMore && request.includes('"asks"'),
    hasDate: start.includes('"ask_date"'),
    hasDiff,
    hasMarkdown: /"(preview|details?|markdown|questions)":/.test(start),
  };
}
