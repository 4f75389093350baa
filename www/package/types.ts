// Requests and answers, as the Elicitkit Question Spec v0.1 has them.

/** A batch of questions for one person. */
export interface AskSet {
  /** The version of the spec: "0.1.0". */
  specVersion: string;
  asks: readonly Ask[];
  /** Reserved by the spec for branching. */
  edges?: readonly unknown[];
  meta?: {
    title?: string;
    /** It is shown below the title. */
    description?: string;
    /** Who asks. It is shown above the title. */
    source?: { agent?: string; project?: string; branch?: string };
    mode?: Mode;
    /** Prompts, help and descriptions are Markdown. */
    markdown?: boolean;
    layout?: "auto" | "single" | "grid";
    theme?: Theme;
    accent?: Color;
    [other: string]: unknown;
  };
}

export type Dialect =
  | "askset"
  | "patch"
  | "questions"
  | "pi"
  | "claude"
  | "codex"
  | "gemini"
  | "opencode"
  | "mcp-form"
  | "park"
  | "approval"
  | "tool-call"
  | "tool-calls"
  | "langchain"
  | "ag-ui"
  | "acp"
  | "json-schema"
  | "permission"
  | "document";
/** Why a question can no longer be answered: it did not arrive whole, or the conversation has gone on without it. */
export type Closure = "cut-off" | "passed-over";
export type Mode = "all" | "steps" | "quick";
export type Theme = "system" | "midnight" | "paper" | "high-contrast";
export type Tier = "apps" | "url" | "elicitation" | "tui";
/** A CSS colour: hex, a name, or a colour function with plain arguments. */
export type Color = string;

/** An option of a select, or an item of a ranking. */
export interface Choice {
  id: string;
  label: string;
  description?: string;
}

export interface SelectOption extends Choice {
  icon?: string;
  color?: Color;
  preview?: string;
  /** A `data:` URL of a PNG, JPEG, WebP, GIF or SVG. */
  image?: string;
  freeText?: boolean;
}

export interface Attachment {
  name: string;
  mimeType: string;
  /** The file's bytes, in base64. */
  data: string;
}

/** `ask` with at most one comparison, or `all`, or `any`. */
export interface Condition {
  /** The id of an earlier ask. By itself, it means that this ask was answered. */
  ask?: string;
  /** Where `ask` is a matrix, the id of the row whose answer is tested. */
  row?: string;
  is?: unknown;
  isNot?: unknown;
  in?: readonly unknown[];
  includes?: unknown;
  atLeast?: unknown;
  atMost?: unknown;
  all?: readonly Condition[];
  any?: readonly Condition[];
}

export interface Hunk {
  /** Unique across the ask's files. */
  id: string;
  /** One like `@@ -12,4 +12,6 @@` gives line numbers. */
  header?: string;
  before?: string;
  after: string;
}

/** A comment from an earlier review, with the agent's reply. It is shown, and is no part of the answer. */
export interface Thread {
  id?: string;
  text: string;
  reply?: string;
  /** Whether what it is about has changed since. */
  changed?: boolean;
  /** The first and the last line at which it shows now. */
  lines?: readonly number[];
  quote?: string;
  occurrence?: number;
  path?: string;
  hunk?: string;
  side?: "old" | "new";
}

/** The `spec` and the answer's `value` of each type. */
export interface AskTypes {
  ask_text: {
    spec: {
      multiline?: boolean;
      placeholder?: string;
      pattern?: string;
      format?: "email" | "uri" | "date" | "date-time" | "json";
      minLen?: number;
      maxLen?: number;
      secret?: boolean;
      /** A text to edit. It is no answer until it is edited or kept. */
      initial?: string;
      /** Makes the field a monospaced editor. */
      language?: string;
    };
    value: string;
  };
  ask_select: {
    spec: {
      options: readonly SelectOption[];
      secret?: boolean;
      multiple?: boolean;
      min?: number;
      max?: number;
      display?: "list" | "cards" | "segmented" | "grid";
    };
    /** An option's id, or with `multiple` a list of them. */
    value: string | string[];
  };
  ask_confirm: { spec: { affirm?: string; deny?: string; consequence?: string }; value: boolean };
  ask_code_diff: {
    spec: {
      /** A file's `source` is all of it before the change, for more context. */
      files: readonly {
        path: string;
        note?: string;
        source?: string;
        editable?: boolean;
        /** A picture's `before` and `after`, as `data:` URLs. */
        images?: Readonly<Record<string, string>>;
        hunks: readonly Hunk[];
      }[];
      granularity?: "hunk";
      /** The person may change hunks. Set it only if you read the answer's `meta.edits`. */
      editable?: boolean;
      threads?: readonly Thread[];
      /** By id, whether the last review accepted a hunk that has not changed since. */
      earlierVerdicts?: Readonly<Record<string, boolean>>;
    };
    value: { accepted: string[]; rejected: string[] };
  };
  ask_number: { spec: { min?: number; max?: number; step?: number; unit?: string; integer?: boolean }; value: number };
  ask_rating: {
    spec: { max?: number; icon?: "star" | "number"; labels?: { min?: string; max?: string } };
    value: number;
  };
  ask_slider: { spec: { min: number; max: number; step?: number; unit?: string }; value: number };
  ask_date: {
    spec: { min?: string; max?: string; time?: boolean };
    /** `YYYY-MM-DD`, or with `time` an RFC 3339 date-time. */
    value: string;
  };
  ask_rank: { spec: { items: readonly Choice[] }; value: string[] };
  ask_color: { spec: { palette?: readonly Color[]; allowCustom?: boolean }; value: Color };
  ask_matrix: {
    spec: {
      rows: readonly (Choice & { agentGuess?: string | readonly string[] })[];
      options: readonly SelectOption[];
      multiple?: boolean;
    };
    /** Under each row's id, an option's id, or with `multiple` a list of them. */
    value: Record<string, string | string[]>;
  };
  ask_attachment: { spec: { accept?: readonly string[]; max?: number; maxBytes?: number }; value: Attachment[] };
  ask_list: {
    /** `items` are the asks of each row. With a `min` and a `max` of 1, the list is a group of fields. */
    spec: { items: readonly Ask[]; min?: number; max?: number };
    /** For each row, the value of each answered item under its id. */
    value: Record<string, unknown>[];
  };
  ask_document: {
    spec: {
      markdown: string;
      editable?: boolean;
      previous?: string;
      /** `data:` URLs, by the address that the Markdown has for each picture. */
      images?: Readonly<Record<string, string>>;
      threads?: readonly Thread[];
      /** The ways in which the agent can go on. Each gets a button that approves. */
      modes?: readonly ("ask" | "accept-edits" | "auto")[];
    };
    /** `lines` are the first and the last, in `edited` if there is one. A comment on the whole has an empty `quote`. */
    value: {
      approved: boolean;
      comments: { quote: string; lines: number[]; occurrence?: number; text: string }[];
      edited?: string;
      mode?: "ask" | "accept-edits" | "auto";
    };
  };
}

export type AskType = keyof AskTypes;

/** One question. `Ask<"ask_text">` is one of that type. */
export type Ask<T extends AskType = AskType> = {
  [Type in T]: {
    /** Unique in the set. */
    id: string;
    type: Type;
    prompt: string;
    spec: AskTypes[Type]["spec"];
    help?: string;
    /** True unless stated. A required ask may be declined, but not deferred. */
    required?: boolean;
    /** Offered as a suggestion, never preselected. */
    agentGuess?: Readonly<AskTypes[Type]["value"]>;
    /** The ask is shown only while this holds. */
    when?: Condition;
    confidence?: number;
    memoryKey?: string;
    meta?: {
      specVersion: string;
      minTier?: Tier;
      span?: "half" | "full";
      accent?: Color;
      header?: string;
      details?: string;
      link?: string;
      [other: string]: unknown;
    };
  };
}[T];

/** One answer. Checking `type` and `status` narrows `value`. */
export type Answer<T extends AskType = AskType> = {
  [Type in T]: {
    id: string;
    type: Type;
    meta?: {
      tier?: Tier;
      specVersion?: string;
      note?: string;
      /** The ask was not shown, as its `when` did not hold. */
      hidden?: boolean;
      freeText?: string;
      hunkNotes?: Record<string, string>;
      lineNotes?: { hunk: string; side: "old" | "new"; lines: number[]; text: string }[];
      /** By hunk id, what stands in place of an accepted hunk's `after`. */
      edits?: Record<string, string>;
      /** The same for hunks that were edited and not accepted. They are not to be applied. */
      rejectedEdits?: Record<string, string>;
      [other: string]: unknown;
    };
  } & ({ status: "answered"; value: AskTypes[Type]["value"] } | { status: "declined" | "deferred"; value: null });
}[T];

export interface Submission {
  token?: string;
  /** One for each ask, in order. */
  answers: Answer[];
  /** The answers in the form of the request. For an AskSet, that is `answers`. */
  reply: unknown;
}

export interface Problem {
  /** A JSON Pointer. Empty for the whole document. */
  path: string;
  message: string;
}

export interface Report {
  ok: boolean;
  errors: Problem[];
  warnings: Problem[];
}
