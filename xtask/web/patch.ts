/** Changes generated code, and fails the build if a new version of its generator writes something else. */
export function replaceOnce(code: string, pattern: RegExp, replacement: string): string {
  const count = code.match(new RegExp(pattern, "g"))?.length ?? 0;
  if (count !== 1) throw new Error(`generated code has changed: ${pattern.source} matches ${count} times`);
  return code.replace(pattern, replacement);
}
