// Each contender's page, its input, and how to tell that it shows it.

import type { Locator } from "./browser/protocol.js";
import type { Scene } from "./browser/scene.js";
import { adaptiveCard } from "./inputs/adaptive-card.js";
import { askSet, reviewSet } from "./inputs/ask-set.js";
import { changedFiles } from "./inputs/changes.js";
import { schemaForm } from "./inputs/json-schema.js";
import { linesForAskpanel, linesForRjsf, order } from "./inputs/nested.js";
import { patch } from "./inputs/patch.js";
import { longChoice, mixedQuestions, questionId } from "./inputs/questions.js";
import { branchingSet, branchingSurvey, choices, matrixSet, matrixSurvey, setOf } from "./inputs/rich.js";
import { questionnaire } from "./inputs/questionnaire.js";
import { survey } from "./inputs/survey.js";

/** A token with a syntax colour, in askpanel's review. */
export const COLOURED_CODE = '[data-hunk-id] [class*="ap-t-"]';

const ASKPANEL = { contender: "askpanel", page: "askpanel", engine: "wasm" } as const;
const PRELOADS = `<link rel="modulepreload" href="/lib/index.js"><link rel="modulepreload" href="/lib/base-runtime.js">
<link rel="preload" href="/lib/base.wasm" as="fetch" crossorigin>`;
const inPanel = (selector: string) => ["ask-panel", selector];

export function formScenes(count: number) {
  const subject = `${count.toLocaleString("en")} asks`;
  const questions = mixedQuestions(count);
  const [first, last] = [questionId(0), questionId(count - 1)];
  const askpanel = {
    ...ASKPANEL,
    subject,
    input: () => askSet(questions),
    first: inPanel(`[data-ask-id="${first}"] input`),
    last: inPanel(`[data-ask-id="${last}"]`),
  };
  return {
    askpanel,
    preloaded: { ...askpanel, contender: "askpanel with preload links", head: PRELOADS },
    translated: { ...askpanel, contender: "askpanel on wasm2js", engine: "js" },
    plain: {
      contender: "Plain DOM",
      subject,
      page: "plain-form",
      input: () => questions,
      first: [`#${first} input`],
      last: [`#${last}`],
    },
    adaptiveCards: {
      contender: "Adaptive Cards",
      subject,
      page: "adaptive-cards",
      input: () => adaptiveCard(questions),
      first: [`#${first} input`],
      last: [`#${last}`],
    },
    rjsf: {
      contender: "RJSF",
      subject,
      page: "rjsf",
      input: () => schemaForm(questions),
      first: [`#root_${first}`],
      last: [`#root_${last}`],
    },
    surveyjs: {
      contender: "SurveyJS (lazy)",
      subject,
      page: "surveyjs",
      input: () => survey(questions),
      first: [`[data-name="${first}"] input`],
    },
  } satisfies Record<string, Scene>;
}

/** askpanel's own page, in each of its packings. */
export function pageScenes(count: number) {
  const { askpanel, plain } = formScenes(count);
  const on = (engine: "wasm" | "js") => ({
    subject: askpanel.subject,
    input: askpanel.input,
    first: [`[data-ask-id="${questionId(0)}"] input`],
    // A first screen names no engine, so this is there once the panel works.
    last: [`[data-engine="${engine}"] [data-ask-id="${questionId(count - 1)}"]`],
  });
  return {
    static: { ...on("wasm"), contender: "page.html", packing: "page.html" },
    served: { ...on("wasm"), contender: "askpanel ask", packing: "served" },
    widget: { ...on("js"), contender: "panel.html with its request", packing: "panel.html", chat: "policy" },
    framed: { ...on("js"), contender: "panel.html in a host's frame", packing: "panel.html", chat: "frame" },
    framedPlain: { ...plain, contender: "Plain DOM in a host's frame", chat: "frame" },
  } satisfies Record<string, Scene>;
}

/** An agent's questions, by each way that they come. */
export function questionnaireScenes() {
  const common = { subject: "a questionnaire", input: questionnaire };
  const on = (engine: "wasm" | "js") => ({ first: [".ap-option"], last: [`[data-engine="${engine}"] .ap-option`] });
  return {
    element: { ...ASKPANEL, ...common, contender: "The element", first: inPanel(".ap-option") },
    hook: { ...common, ...on("wasm"), contender: "askpanel hook", packing: "hook" },
    widget: { ...common, ...on("js"), contender: "The widget in a host's frame", packing: "panel.html", chat: "frame" },
  } satisfies Record<string, Scene>;
}

/** A chat that is opened again: each of its panels has three asks, and their answers. */
export function transcriptScene(panels: number): Scene {
  const request = setOf(
    { id: "name", type: "ask_text", prompt: "What should it be called?", spec: {} },
    { id: "store", type: "ask_select", prompt: "Where is it kept?", spec: { options: choices(4, "Store") } },
    { id: "go", type: "ask_confirm", prompt: "Go ahead?", spec: {} },
  );
  const values = ["Orders", choices(4, "Store")[1]?.id, true];
  const answers = request.asks.map(({ id, type }, at) => ({ id, type, status: "answered", value: values[at] }));
  return {
    ...ASKPANEL,
    page: "transcript",
    subject: `${panels} answered panels`,
    input: () => Array.from({ length: panels }, () => ({ request, answers })),
    first: inPanel(".ap-card"),
    last: [`ask-panel:nth-child(${panels})`, ".ap-card"],
  };
}

export function diffScenes(hunks: number) {
  const subject = `${hunks.toLocaleString("en")} hunks`;
  const asPatch = { subject, input: () => patch(changedFiles(hunks)) };
  return {
    askpanel: { ...ASKPANEL, subject, input: () => reviewSet(changedFiles(hunks)), first: inPanel(COLOURED_CODE) },
    plain: { ...asPatch, contender: "Plain DOM", page: "plain-diff", first: ["#root div div"] },
    diff2html: { ...asPatch, contender: "diff2html", page: "diff2html", first: [".d2h-code-line .hljs-keyword"] },
    pierre: {
      ...asPatch,
      contender: "@pierre/diffs (virtualised)",
      page: "pierre-diffs",
      first: ["diffs-container", '[data-line] span[style*="color"]'],
    },
  } satisfies Record<string, Scene>;
}

/** 1,000 hunks, with comments spread evenly over them. */
export function commentsScene(count: number): Scene {
  const input = () => {
    const request = reviewSet(changedFiles(1000));
    const hunks = request.asks
      .flatMap((ask) => (ask.type === "ask_code_diff" ? ask.spec.files : []))
      .flatMap((file) => file.hunks);
    const lineNotes = Array.from({ length: count }, (_, at) => {
      const place = (at * hunks.length) / count;
      const { id = "", header = "" } = hunks[Math.floor(place)] ?? {};
      const line = Number(/\+(\d+)/.exec(header)?.[1]) + Math.round((place % 1) * 10);
      return { hunk: id, side: "new", lines: [line, line + 1], text: `Is this needed? (${at})` };
    });
    const value = { accepted: hunks.map(({ id }) => id), rejected: [] };
    return {
      request,
      answers: [{ id: "review", type: "ask_code_diff", status: "answered", value, meta: { lineNotes } }],
    };
  };
  const subject = count === 1 ? "1 comment" : `${count} comments`;
  return { ...ASKPANEL, page: "answered", subject, input, first: inPanel(".ap-comment textarea") };
}

/** With `isRevised`, it has a previous version, in which every tenth part differs. */
export function documentScene(bytes: number, isRevised = false): Scene {
  const part = (at: number) => `## Part ${at}\n\n${"Some **words** of a `plan`. ".repeat(12)}\n\n- One\n- Two\n\n`;
  const markdown = () =>
    Array.from({ length: bytes / 300 }, (_, at) => part(at))
      .join("")
      .slice(0, bytes);
  const previous = () => (isRevised ? markdown().replaceAll("0\n\nSome", "0\n\nFew") : undefined);
  return {
    ...ASKPANEL,
    subject: `a ${isRevised ? "revised " : ""}document of ${bytes.toLocaleString("en")} bytes`,
    input: () =>
      setOf({
        id: "d",
        type: "ask_document",
        prompt: "Go ahead?",
        spec: { markdown: markdown(), previous: previous() },
      }),
    first: inPanel(".ap-block code"),
  };
}

export function optionsScene(count: number): Scene {
  return {
    ...ASKPANEL,
    subject: `${count.toLocaleString("en")} options`,
    input: () => askSet([longChoice(count)]),
    first: inPanel(".ap-options label"),
    last: inPanel(`[data-option="${count - 1}"]`),
  };
}

export function rankScene(count: number): Scene {
  return {
    ...ASKPANEL,
    subject: `${count.toLocaleString("en")} items to rank`,
    input: () =>
      setOf({ id: "r", type: "ask_rank", prompt: "In which order?", spec: { items: choices(count, "Item") } }),
    first: inPanel(".ap-rank-item"),
    last: inPanel(`.ap-rank-item:last-child > [aria-label="Reorder Item ${count}"]`),
  };
}

export function paletteScene(count: number): Scene {
  const palette = Array.from({ length: count }, (_, at) => `#${(0x100000 + at * 997).toString(16)}`);
  return {
    ...ASKPANEL,
    subject: `${count.toLocaleString("en")} colours`,
    input: () => setOf({ id: "c", type: "ask_color", prompt: "Which?", spec: { palette } }),
    first: inPanel(".ap-swatch"),
    last: inPanel(`input[aria-label="${palette.at(-1)}"]`),
  };
}

export function textScene(bytes: number): Scene {
  const initial = "A line of a draft, fifty bytes long with its end.\n".repeat(bytes / 50);
  return {
    ...ASKPANEL,
    subject: `a proposed text of ${bytes.toLocaleString("en")} bytes`,
    input: () => setOf({ id: "t", type: "ask_text", prompt: "Like this?", spec: { multiline: true, initial } }),
    first: inPanel("textarea"),
  };
}

const SURVEYJS = { contender: "SurveyJS (lazy)", page: "surveyjs" };

export function matrixScenes(rows: number) {
  const subject = `${rows.toLocaleString("en")} rows of 5`;
  const [first, last] = [inPanel('[data-row="0"] input'), inPanel(`[data-row="${rows - 1}"]`)];
  return {
    askpanel: { ...ASKPANEL, subject, input: () => matrixSet(rows), first, last },
    surveyjs: { ...SURVEYJS, subject, input: () => matrixSurvey(rows), first: ['[data-name="m"] tbody label'] },
  } satisfies Record<string, Scene>;
}

export function branchingScenes(count: number) {
  const subject = `${count.toLocaleString("en")} asks, half with a condition`;
  const actions = (option: (at: number) => Locator, until: Locator): Scene["actions"] => [
    ["showing", { target: option(0), until }],
    ["hiding", { target: option(1), until, isGone: true }],
  ];
  return {
    askpanel: {
      ...ASKPANEL,
      subject,
      input: () => branchingSet(count),
      first: inPanel('[data-ask-id="more"] input'),
      last: inPanel(`[data-ask-id="Question${count - 2}"]`),
      actions: actions((at) => inPanel(`[data-option="${at}"] input`), inPanel('[data-ask-id="Question0"] input')),
    },
    surveyjs: {
      ...SURVEYJS,
      subject,
      input: () => branchingSurvey(count),
      first: ['[data-name="more"] label'],
      actions: actions((at) => [`input[value="Answer${at}"]`], ['[data-name="Question0"] input']),
    },
  } satisfies Record<string, Scene>;
}

const RJSF = { contender: "RJSF", page: "rjsf" };

export function nestedScenes() {
  const subject = "a nested schema";
  return {
    askpanel: { ...ASKPANEL, subject, input: order, first: inPanel(".ap-list input") },
    rjsf: { ...RJSF, subject, input: () => ({ schema: order() }), first: ["#root_customer_name"] },
  } satisfies Record<string, Scene>;
}

/** The row that is added is the last of `rows`. */
export function listScenes(rows: number) {
  const [subject, given] = [`a list of ${rows.toLocaleString("en")} rows`, rows - 1];
  const row = (number: number) => inPanel(`.ap-list-row[aria-label="Row ${number}"] input`);
  const adding = (target: Locator, until: Locator): Scene["actions"] => [["showing", { target, until }]];
  return {
    askpanel: {
      ...ASKPANEL,
      page: "answered",
      subject,
      input: () => linesForAskpanel(given),
      first: row(1),
      last: row(given),
      actions: adding(inPanel("[data-action=add-row]"), row(rows)),
    },
    rjsf: {
      ...RJSF,
      subject,
      input: () => linesForRjsf(given),
      first: ["#root_lines_0_sku"],
      actions: adding(["#root_lines__add"], [`#root_lines_${given}_sku`]),
    },
  } satisfies Record<string, Scene>;
}

export function attachmentScene(mebibytes: number): Scene {
  const [target, dropBytes] = [inPanel(".ap-dropzone"), mebibytes << 20];
  return {
    ...ASKPANEL,
    subject: `a file of ${mebibytes} MiB`,
    input: () => setOf({ id: "a", type: "ask_attachment", prompt: "The dump?", spec: { maxBytes: dropBytes } }),
    first: target,
    actions: [["showing", { target, dropBytes, until: inPanel(".ap-thumbnail") }]],
  };
}
