import german from "../locales/de.json" with { type: "json" };

/** Every translation has every name. The copy makes `tsc` spell them out in the package's types. */
export const everyString = { ...german };

export type StringName = keyof typeof everyString;
