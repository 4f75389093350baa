// Looking into values that came from someone else.

export type Fields = Record<string, unknown>;

/** The value if it is an object, else an empty one. */
export function fields(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

export function text(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function tryParse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** JSON text for the engine. A string is taken to be that already; what JSON cannot hold gives "". */
export function asJson(value: unknown): string {
  try {
    return text(value) ?? text(JSON.stringify(value)) ?? "";
  } catch {
    return "";
  }
}

/** Why something failed, in words. */
export function reasonOf(error: unknown): string {
  return text(fields(error).message) ?? asJson(error);
}

/** The same for the same content, whatever its spacing or its order of keys. */
export function contentOf(json: string): string {
  const sorted = (_: string, value: unknown): unknown =>
    value === fields(value) && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(fields(value)).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  try {
    return JSON.stringify(tryParse(json) ?? json, sorted);
  } catch {
    // Nested too deeply; the engine will say so.
    return json;
  }
}
