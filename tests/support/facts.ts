// A JSON Schema or a TypeScript type as a list of facts, so that the two can be compared.
// A field gives `asks[].help?` and `asks[].help: string`. A spec is named for its type: `ask_text.spec.minLen?`.

import ts from "typescript";

const pathOf = (fact) => fact.replace(/(\?|: .*)$/, "");

/** The facts that `others` lacks, but for those at or under one of the `excused` paths. */
export function missing(facts, others, excused = []) {
  const isExcused = (path) => excused.some((start) => path === start || /^[.[]/.test(after(path, start)));
  return [...new Set(facts)].filter((fact) => !others.includes(fact) && !isExcused(pathOf(fact)));
}

/** A condition holds conditions, and a list holds asks. */
const isNested = (path) => /(\.all|\.any|ask_list\.spec\.items)\[\]$/.test(path);

const after = (text, start) => (text.startsWith(start) ? text.slice(start.length) : "");

const fieldPath = (parent, name, askType) =>
  name === "spec" && askType ? `${askType}.spec` : parent ? `${parent}.${name}` : name;

export function schemaFacts(root, start = "") {
  function facts(schema, path) {
    const { $ref, oneOf, anyOf = oneOf, ...own } = schema;
    const merged = (part) => ({
      ...own,
      ...part,
      properties: { ...own.properties, ...part.properties },
      required: [own.required ?? [], part.required ?? []].flat(),
    });
    if (isNested(path)) return [];
    if ($ref) return facts(merged(root.$defs[$ref.split("/").pop()]), path);
    if (anyOf) return anyOf.flatMap((part) => facts(merged(part), path));
    const words = "const" in own ? [own.const] : own.enum;
    if (words) return words.map((word) => `${path}: ${JSON.stringify(word)}`);
    if (own.type === "array") return facts(own.items ?? {}, `${path}[]`);
    if (own.type !== "object")
      return [own.type ?? []].flat().map((type) => `${path}: ${type.replace("integer", "number")}`);
    const { properties = {}, required = [], additionalProperties: rest } = own;
    const fields = Object.entries(properties).flatMap(([name, field]) => {
      const inner = fieldPath(path, name, properties.type?.const);
      return [inner + (required.includes(name) ? "" : "?"), ...facts(field, inner)];
    });
    return [...fields, ...(typeof rest === "object" ? facts(rest, `${path}.*`) : [])];
  }
  return facts(root, start);
}

/** Returns a function that gives the facts of one of the types that a file exports. */
export function typeFacts(file) {
  const program = ts.createProgram([file], { strict: true, lib: ["lib.es5.d.ts"], types: [] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));

  function facts(type, path) {
    if (isNested(path)) return [];
    if (type.flags & (ts.TypeFlags.Undefined | ts.TypeFlags.Unknown)) return [];
    if (type.flags & ts.TypeFlags.BooleanLike) return [`${path}: boolean`];
    if (type.isUnion()) return type.types.flatMap((part) => facts(part, path));
    if (checker.isArrayType(type)) return facts(checker.getTypeArguments(type)[0], `${path}[]`);
    if (!(type.flags & ts.TypeFlags.StructuredType)) return [`${path}: ${checker.typeToString(type)}`];
    const askType = type.getProperty("type") && checker.getTypeOfSymbol(type.getProperty("type")).value;
    const fields = type.getProperties().flatMap((field) => {
      const inner = fieldPath(path, field.name, askType);
      return [
        inner + (field.flags & ts.SymbolFlags.Optional ? "?" : ""),
        ...facts(checker.getTypeOfSymbol(field), inner),
      ];
    });
    const rest = type.getStringIndexType();
    return [...fields, ...(rest ? facts(rest, `${path}.*`) : [])];
  }
  return (name, start = "") =>
    facts(checker.getDeclaredTypeOfSymbol(exported.find((symbol) => symbol.name === name)), start);
}
