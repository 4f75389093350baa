// A user's program, which is compiled against the package's types and never run. It uses all that 0.1.0 exports.
// Add to it when a release adds a name, and change nothing that is here.

import type * as Main from "askpanel";
import { ask, RequestError, validateAnswers, validateAskSet } from "askpanel";
import type { AskPanelElement, AskPanelEventMap, PanelEvent, Responder } from "askpanel/element";
import { createHarness, type Harness, type HarnessOptions, type Requester } from "askpanel/harness";
import * as Server from "askpanel/server";

// The data, as it was released.

type Dialect =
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
  | "approval";
type Mode = "all" | "steps";
type Theme = "system" | "midnight" | "paper" | "high-contrast";
type Tier = "apps" | "url" | "elicitation" | "tui";
type Choice = { id: string; label: string; description?: string };
type Hunk = { id: string; header?: string; before?: string; after: string };
type Problem = { path: string; message: string };
type Report = { ok: boolean; errors: Problem[]; warnings: Problem[] };

type Specs = {
  ask_text: {
    multiline?: boolean;
    placeholder?: string;
    pattern?: string;
    format?: "email" | "uri" | "date" | "date-time";
    minLen?: number;
    maxLen?: number;
    secret?: boolean;
  };
  ask_select: {
    options: readonly (Choice & { icon?: string; color?: string; preview?: string; freeText?: boolean })[];
    secret?: boolean;
    multiple?: boolean;
    min?: number;
    max?: number;
    display?: "list" | "cards" | "segmented" | "grid";
  };
  ask_confirm: { affirm?: string; deny?: string; consequence?: string };
  ask_code_diff: { files: readonly { path: string; note?: string; hunks: readonly Hunk[] }[]; granularity?: "hunk" };
  ask_number: { min?: number; max?: number; step?: number; unit?: string; integer?: boolean };
  ask_rating: { max?: number; icon?: "star" | "number"; labels?: { min?: string; max?: string } };
  ask_slider: { min: number; max: number; step?: number; unit?: string };
  ask_date: { min?: string; max?: string; time?: boolean };
  ask_rank: { items: readonly Choice[] };
  ask_color: { palette?: readonly string[]; allowCustom?: boolean };
};
type Values = Record<"ask_text" | "ask_date" | "ask_color", string> &
  Record<"ask_number" | "ask_rating" | "ask_slider", number> & {
    ask_select: string | string[];
    ask_confirm: boolean;
    ask_code_diff: { accepted: string[]; rejected: string[] };
    ask_rank: string[];
  };
type AskType = keyof Specs;

type Ask<T = AskType> = T extends AskType
  ? {
      id: string;
      type: T;
      prompt: string;
      spec: Specs[T];
      help?: string;
      required?: boolean;
      agentGuess?: Readonly<Values[T]>;
      confidence?: number;
      memoryKey?: string;
      meta?: {
        specVersion: string;
        minTier?: Tier;
        span?: "half" | "full";
        accent?: string;
        header?: string;
        details?: string;
        link?: string;
      };
    }
  : never;
type SetFields = {
  specVersion: string;
  edges?: readonly unknown[];
  meta?: { title?: string; mode?: Mode; layout?: "auto" | "single" | "grid"; theme?: Theme; accent?: string };
};
type AskSet = SetFields & { asks: readonly Ask[] };
type Answer<T = AskType> = T extends AskType
  ? {
      id: string;
      type: T;
      meta?: {
        tier?: Tier;
        specVersion?: string;
        note?: string;
        freeText?: string;
        hunkNotes?: Record<string, string>;
      };
    } & ({ status: "answered"; value: Values[T] } | { status: "declined" | "deferred"; value: null })
  : never;

type StringName = Words<`
  questions progress submit sending declineAll declineAllQuestion declineAllDetail declineAllYes keepEditing
  blockedInvalid blockedOpen sendDeclined andMore cancel stepOf review notAnswered choose toggle optional skip later
  addNote note notePlaceholder deferred declined suggested useSuggestion answerNeeded answerRequired textCount
  textTooLong textTooShort textPattern textFormat textTooLongToMatch textOverLimit showSecret secretHidden chooseAny
  chooseExactly chooseBetween chooseAtLeast chooseAtMost chosen noneOfThese filter filterCount filterEmpty
  typeSomething typedAnswer typeOrChoose preview noPreview yes no consequence accept reject acceptRest rejectRest
  hunkName hunkNumber hunksDecided hunksUndecided hunksSummary hunkUnchanged lineAdded lineRemoved noNewline
  onlyWhitespace onlyLineEnds showUnchanged lineCounts files acceptFile rejectFile rejectUndecided nextUndecided undo
  wrapLines sideBySide addRemark remark next previous increase decrease numberBetween numberAtLeast numberAtMost
  numberNotWhole numberUnreadable numberAmbiguous numberTooPrecise rating sliderValue sliderUnset sliderKeep
  dateBetween dateFrom dateUntil dateIncomplete dateTimeIncomplete timeSkipped timeZone rankHint rankKeep rankHandle
  rankKeys rankUp rankDown rankMoved colorPicker colorCustom colorUnreadable sent sentDetail sentDeclined copyTitle
  copyDetail copyJson copied copyByHand download editAnswers answersJson notSent answersKept retry refused
  closedExpired closedUsed closedUnknown failedNetwork failedTimeout failedStatus failedWebPage failedReason loading
  elsewhere alreadyAnswered cancelled noWayBack copyIfStuck fullScreen badRequest badRequestDetail welcomeTitle
  welcomeDetail requestJson open chooseFile tryExample fileUnreadable
`>;

type Words<Text, Found = never> = Text extends `${infer Word} ${infer Rest}`
  ? Words<Rest, Found | Line<Word>>
  : Exclude<Found | Line<Text>, "">;
type Line<Word> = Word extends `${infer Start}\n` ? Start : Word;

// A type may gain optional fields and words, and may lose nothing.

/** The type with any word in place of those that it names. */
type Widened<T> = T extends string ? string : T extends object ? { [Key in keyof T]: Widened<T[Key]> } : T;

/** Each field and each word, as in `.spec.format = email`. Assigning would not notice a lost optional field. */
type Parts<T, Path extends string = ""> = 0 extends 1 & T
  ? never
  : | Path
    | (T extends readonly (infer Item)[]
        ? Parts<Item, `${Path}[]`>
        : T extends object
          ? FieldParts<T, Path extends "" ? (T extends { type: infer Name extends string } ? Name : "") : Path>
          : T extends string
            ? string extends T
              ? never
              : `${Path} = ${T}`
            : never);
type FieldParts<T, Path extends string> = ValueOf<{
  [Key in keyof T as string extends Key ? never : Key]-?: Parts<T[Key], `${Path}.${Key & string}`>;
}>;
type ValueOf<T> = T[keyof T];

/** What has broken between two versions of a type. The template makes the compiler spell it out. */
type Breaks<Now, Then> = `${Reasons<Now, Then>}`;
type Reasons<Now, Then> =
  | ([Then] extends [Now] ? never : "what users pass is refused")
  | ([Now] extends [Widened<Then>] ? never : "what users read has another type")
  | (Exclude<Parts<Then>, Parts<Now>> extends infer Lost extends string ? `lost ${Lost}` : never);
type BreaksByType = { [T in AskType]: Breaks<Main.AskTypes[T], { spec: Specs[T]; value: Values[T] }> }[AskType];

declare function none<Found extends never>(): Found;
/** A value of the type, to pass in. */
declare function some<T>(): T;
/** The value that was read has this type, and is not `any`. */
declare function is<T>(): <Actual extends T>(value: Actual, ...isAny: 0 extends 1 & Actual ? [never] : []) => void;

none<Breaks<Main.Dialect, Dialect>>();
none<Breaks<Main.Mode, Mode>>();
none<Breaks<Main.Theme, Theme>>();
none<Breaks<Main.Tier, Tier>>();
none<Breaks<Main.Color, string>>();
none<Breaks<Main.Choice, Choice>>();
none<Breaks<Main.Hunk, Hunk>>();
none<Breaks<Main.Problem, Problem>>();
none<Breaks<Main.Report, Report>>();
none<Breaks<Main.AskType, AskType>>();
none<BreaksByType>();
// `when` is newer, and has no end of parts, as a condition may hold others.
type WithoutWhen<T> = T extends unknown ? Omit<T, "when"> : never;
none<Breaks<WithoutWhen<Main.Ask<AskType>>, Ask>>();
none<Breaks<Main.Answer<AskType>, Answer>>();
none<Breaks<Omit<Main.AskSet, "asks">, SetFields>>();
none<Breaks<Omit<Main.Submission, "answers">, { token?: string; reply: unknown }>>();
none<Exclude<StringName, keyof NonNullable<Main.Options["strings"]>>>();

is<Main.AskSet>()(some<AskSet>());
is<readonly Main.Ask[]>()(some<Main.AskSet>().asks);
is<Main.Submission>()({ answers: some<Answer[]>(), reply: some<unknown>() });
is<Main.Answer[]>()(some<Main.Submission>().answers);
is<unknown[]>()([some<Main.AskSet>().meta?.own, some<Main.Ask>().meta?.own, some<Main.Answer>().meta?.own]);
for (const answer of some<Main.Answer[]>()) {
  if (answer.type === "ask_confirm" && answer.status === "answered") is<boolean>()(answer.value);
  if (answer.status !== "answered") is<null>()(answer.value);
}

// "askpanel"

type Maybe<T> = { [Key in keyof T]?: T[Key] | undefined };
type Request = AskSet | string | Readonly<Record<string, unknown>>;
type Options = Maybe<{
  dialect: Dialect;
  token: string;
  submitUrl: string | URL;
  headers: Record<string, string> | Headers;
  onSubmit: (submission: Main.Submission) => unknown;
  theme: Theme;
  mode: Mode;
  lang: string;
  strings: Partial<Record<StringName, string>>;
  draftKey: string;
  signal: AbortSignal;
}>;
type ReadOptions = Omit<Options, "dialect" | "theme" | "mode"> &
  Maybe<{ dialect: Main.Dialect; theme: Main.Theme; mode: Main.Mode }>;

none<Exclude<keyof Options, keyof Main.Options>>();
is<ReadOptions>()(some<Main.Options>());
is<Main.AskRequest>()(some<Request>());
is<Promise<Main.Submission>>()(ask(some<ParentNode>(), some<Request>()));
is<Main.Submission>()(await ask(document.body, some<Main.AskRequest>(), some<Options>()));
is<Report>()(await validateAskSet(some<unknown>()));
is<Report>()(await validateAnswers(some<unknown>(), some<unknown>()));
is<Error>()(new RequestError(some<Problem[]>()));
is<{ name: "RequestError"; errors: Problem[]; reply: unknown }>()(new RequestError([], some<unknown>()));

// "askpanel/element"

const element = document.createElement("ask-panel");
is<AskPanelElement>()(element);
is<HTMLElement & Omit<ReadOptions, "lang">>()(element);
is<Main.AskRequest | undefined>()(element.request);
element.request = some<Request | undefined>();
none<Exclude<keyof Options, keyof AskPanelElement>>();
is<Partial<AskPanelElement>>()(some<Omit<Options, "lang">>());

type Submitted = Main.Submission & { respondWith: (delivery: PromiseLike<unknown>) => void };
type Changed = { answers: Main.Answer[] };
type Failed = { errors: Problem[]; reply?: unknown };
is<Pick<Submitted, "respondWith">>()(some<Responder>());
some<Responder>().respondWith(some<PromiseLike<unknown>>());
is<CustomEvent<Changed> & Changed>()(some<PanelEvent<Changed>>());
is<PanelEvent<Submitted>>()(some<AskPanelEventMap["ask-submit"]>());
is<PanelEvent<Changed>>()(some<AskPanelEventMap["ask-change"]>());
is<PanelEvent<Failed>>()(some<AskPanelEventMap["ask-error"]>());
element.addEventListener("ask-submit", (event) => is<PanelEvent<Submitted>>()(event));
document.addEventListener("ask-change", (event) => is<PanelEvent<Changed>>()(event));
window.addEventListener("ask-error", (event) =>
  is<[PanelEvent<Failed>, unknown, unknown]>()([event, event.reply, event.detail.reply]),
);

// "askpanel/server"

type RenderOptions = Maybe<{
  dialect: Dialect;
  token: string;
  submitUrl: string;
  channel: "url" | "mcp-apps" | "mcp-ui";
  submitTool: string;
}>;
none<Breaks<Server.RenderOptions, RenderOptions>>();
is<Promise<string>>()(Server.renderPanel(some<Request>()));
is<string>()(await Server.renderPanel(some<Main.AskRequest>(), some<RenderOptions>()));
is<Pick<typeof Main, "RequestError" | "validateAnswers" | "validateAskSet">>()(Server);

type MainWords = [Main.AskType, Main.Color, Main.Dialect, Main.Mode, Main.Theme, Main.Tier];
type ServerWords = [Server.AskType, Server.Color, Server.Dialect, Server.Mode, Server.Theme, Server.Tier];
type MainAsks = [Main.AskSet, Main.Ask, Main.AskTypes, Main.Choice, Main.Hunk];
type ServerAsks = [Server.AskSet, Server.Ask, Server.AskTypes, Server.Choice, Server.Hunk];
type MainResults = [Main.Answer, Main.Submission, Main.Problem, Main.Report];
type ServerResults = [Server.Answer, Server.Submission, Server.Problem, Server.Report];
is<[MainWords, MainAsks, MainResults]>()(some<[ServerWords, ServerAsks, ServerResults]>());
is<[ServerWords, ServerAsks, ServerResults]>()(some<[MainWords, MainAsks, MainResults]>());

// "askpanel/harness"

type Send = (method: string, params: Record<string, unknown>) => Promise<unknown>;
type HarnessOption = "theme" | "lang" | "strings" | "signal";
const [harness, container, options] = [
  createHarness(some<Send>()),
  some<Element>(),
  some<Pick<Options, HarnessOption>>(),
];
none<Exclude<HarnessOption, keyof HarnessOptions>>();
is<Pick<ReadOptions, HarnessOption>>()(some<HarnessOptions>());
is<Send>()(some<Requester>());
is<Requester>()(some<Send>());
is<Harness>()(harness);
is<Promise<unknown>>()(harness.call(container, some<string>()));
is<Promise<unknown>>()(harness.call(container, "method", some<Record<string, unknown>>(), options));
is<Promise<number>>()(harness.approvals(container));
is<number>()(await harness.approvals(container, { ...options, sessionId: some<string>() }));
is<Promise<void>>()(harness.approve(container, some<object>()));
is<Promise<void>>()(harness.approve(container, {}, options));
