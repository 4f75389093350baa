// "askpanel/tool": a tool to hand to a model. Its input is a request for the panel.

type Schema =
  | { type: "string" | "boolean"; enum?: string[]; description?: string }
  | { type: "array"; items: Schema; description?: string }
  | ObjectSchema;

/** Plain JSON Schema. It is no interface, as SDKs want a type with an index signature. */
export type ObjectSchema = {
  type: "object";
  properties: Record<string, Schema>;
  required: string[];
  additionalProperties: false;
};

/** Strict modes want every property required and no other allowed, and limit how many may be null. So none is. */
function object(properties: Record<string, Schema>): ObjectSchema {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

const TEXT: Schema = { type: "string" };
const TYPES = ["select", "confirm", "text", "number", "rating", "date", "rank"].map((name) => `ask_${name}`);

const spec = object({
  multiple: { type: "boolean", description: "Whether ask_select takes several options" },
  options: {
    type: "array",
    description: "For ask_select; else []",
    items: object({
      id: TEXT,
      label: TEXT,
      description: { type: "string", description: 'May be ""' },
      freeText: { type: "boolean", description: "True for a last option in which they type their own answer" },
    }),
  },
  items: { type: "array", description: "For ask_rank; else []", items: object({ id: TEXT, label: TEXT }) },
});

export const askTool: { name: "ask_user"; description: string; inputSchema: ObjectSchema } = {
  name: "ask_user",
  description:
    "Ask the person questions in a form, when you need a decision or a fact that only they have. " +
    "Ask all that you need in one call. Each answer has a status (answered or declined), a value, " +
    "and in meta any note or typed text.",
  // `meta` is first, so that a streaming panel has its look before its first ask.
  inputSchema: object({
    specVersion: { type: "string", enum: ["0.1.0"] },
    meta: object({
      mode: { type: "string", enum: ["quick", "all", "steps"], description: "quick for one short choice" },
      markdown: { type: "boolean", description: "Whether prompts and descriptions are Markdown" },
    }),
    asks: { type: "array", items: object({ id: TEXT, type: { type: "string", enum: TYPES }, prompt: TEXT, spec }) },
  }),
};
