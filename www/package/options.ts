import type { StringName } from "./string-names.js";
import type { Answer, AskSet, Closure, Dialect, Mode, Submission, Theme } from "./types.js";

/** A request in any dialect, or its text. It is checked when it is used, so an untyped object will do. */
export type AskRequest = AskSet | string | Readonly<Record<string, unknown>>;

export interface Options {
  /** The format of the request. Without one, its shape decides. */
  dialect?: Dialect | undefined;
  /** Goes back with the answers. */
  token?: string | undefined;
  /** The panel posts `{token, answers}` there, and shows the server's errors. */
  submitUrl?: string | URL | undefined;
  /** Sent with that post. */
  headers?: Record<string, string> | Headers | undefined;
  /** Called with the answers, after any post. A rejection keeps the answers and shows why. */
  onSubmit?: ((submission: Submission) => unknown) | undefined;
  /** Beats the theme that the request names. */
  theme?: Theme | undefined;
  /** Beats the mode that the request names. */
  mode?: Mode | undefined;
  /** A language tag. The page's, else the browser's, unless given. */
  lang?: string | undefined;
  /** Replaces texts by name. */
  strings?: Partial<Record<StringName, string>> | undefined;
  /** Keeps a draft in `localStorage` under this name. Without one, none is kept. */
  draftKey?: string | undefined;
  /** What the person answered before. The form starts from it. */
  answers?: readonly Answer[] | undefined;
  /** Shows the summary of `answers`, and takes no input. */
  readonly?: boolean | undefined;
  /** The request is still arriving. Whole asks show and can be answered, and nothing can be sent yet. */
  streaming?: boolean | undefined;
  /** The question can no longer be answered. The panel says why, and keeps what was entered. */
  closed?: Closure | undefined;
  /** Takes the panel away. */
  signal?: AbortSignal | undefined;
}
