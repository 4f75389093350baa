// "askpanel/node": ask a person from a Node.js program, in their browser or their inbox.
import { type AskOptions, askThroughBridge, type Check } from "./bridge.js";
import type { Problem } from "./types.js";

export { AskError, type AskOptions } from "./bridge.js";

interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}
type Validated<Value> = { readonly value: Value; readonly issues?: undefined } | { readonly issues: readonly Issue[] };

/** A Standard Schema that can give its JSON Schema, such as one of zod 4.2 or later. */
export interface Schema<Value> {
  readonly "~standard": {
    readonly validate: (value: unknown) => Validated<Value> | Promise<Validated<Value>>;
    readonly jsonSchema: { readonly input: (options: { target: "draft-2020-12" }) => unknown };
  };
}

function problemOf({ message, path = [] }: Issue): Problem {
  const keys = path.map((step) => String(typeof step === "object" ? step.key : step));
  const pointer = keys.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
  return { path: pointer && `/reply${pointer}`, message };
}

const isSchema = (request: object): request is Schema<unknown> => "~standard" in request;

/** Shows a schema as a form, until its own checks pass. Resolves to the value, or to `null` if the person declines. */
export function ask<Value>(schema: Schema<Value>, options?: AskOptions): Promise<Value | null>;
/** Shows a request in any dialect, and resolves to that dialect's reply. */
export function ask(request: object | string, options?: AskOptions): Promise<unknown>;
export async function ask(request: object | string, options: AskOptions = {}): Promise<unknown> {
  if (typeof request === "string" || !isSchema(request)) return askThroughBridge(request, options);
  const standard = request["~standard"];
  const check: Check<unknown> = async (reply) => {
    const result = reply === null ? { value: null } : await standard.validate(reply);
    return result.issues ? { errors: result.issues.map(problemOf) } : { value: result.value };
  };
  const schema = standard.jsonSchema.input({ target: "draft-2020-12" });
  return askThroughBridge(schema, { ...options, dialect: "json-schema" }, check);
}

export interface Call {
  id: string;
  toolName: string;
  /** The arguments, or their JSON. */
  input: unknown;
  inputSchema?: object | undefined;
  description?: string | undefined;
  /** False if you cannot run the call with corrected arguments. */
  editable?: boolean | undefined;
  /** False if you have no place for a note on a yes. */
  notes?: boolean | undefined;
}

export type Decision = { id: string } & (
  { approved: true; input: unknown; note?: string } | { approved: false; reason?: string }
);

/** Shows calls in one panel, and resolves to a decision for each, in order. Run an approved call with its `input`. */
export async function approve(calls: readonly Call[], options: AskOptions = {}): Promise<Decision[]> {
  if (calls.length === 0) return [];
  const reply = await askThroughBridge<{ decisions: Decision[] }>({ calls }, { ...options, dialect: "tool-calls" });
  return reply.decisions;
}

/** What `decide` uses of the result of a run of the OpenAI Agents SDK. */
export interface PausedRun<Item, State> {
  interruptions: readonly Item[];
  state: State & { approve(item: Item): void; reject(item: Item, options: { message?: string }): void };
}

/** Has the person decide on the interruptions of an OpenAI Agents run. Resolves to the state to run again with. */
export async function decide<Item extends { name: string | undefined; arguments: string | undefined }, State>(
  { interruptions, state }: PausedRun<Item, State>,
  options?: AskOptions,
): Promise<State> {
  const toCall = (item: Item, at: number): Call => {
    // A hosted tool has its action in place of arguments.
    const input: unknown = item.arguments ?? Reflect.get(item, "rawItem");
    return { id: String(at), toolName: item.name ?? "tool", input, editable: false, notes: false };
  };
  const decisions = await approve(interruptions.map(toCall), options);
  for (const [at, item] of interruptions.entries()) {
    const decision = decisions[at];
    if (decision?.approved) state.approve(item);
    else state.reject(item, decision?.reason ? { message: decision.reason } : {});
  }
  return state;
}
