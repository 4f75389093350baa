/** Changes generated code, and fails the build if a new version of its generator writes something else. */
export function replaceOnce(code: string, pattern: RegExp, replacement: string): string {
  const count = code.match(new RegExp(pattern, `g${pattern.flags}`))?.length ?? 0;
  if (count !== 1) throw new Error(`generated code has changed: ${pattern.source} matches ${count} times`);
  return code.replace(pattern, replacement);
}

/** The same for a global pattern, which must match at least once. */
export function replaceEach(code: string, pattern: RegExp, replace: (match: string, group: string) => string): string {
  if (code.search(pattern) < 0) throw new Error(`generated code has changed: ${pattern.source} matches nothing`);
  return code.replace(pattern, replace);
}
