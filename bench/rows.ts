// What is measured, and the targets.

import { stat } from "node:fs/promises";

import type { Scene } from "./browser/scene.js";
import { visit } from "./browser/visit.js";
import { elicit } from "./elicit.js";
import { HOSTING_ROWS } from "./hosting.js";
import { inbox } from "./inbox.js";
import { WITH_PEERS } from "./peers.js";
import { idleHook, permission } from "./permission.js";
import { fromNode, fromPython } from "./program.js";
import { review } from "./review.js";
import type { Line, Row, Target } from "./row.js";
import { saving } from "./saving.js";
import {
  attachmentScene,
  branchingScenes,
  commentsScene,
  diffScenes,
  documentScene,
  formScenes,
  listScenes,
  matrixScenes,
  nestedScenes,
  optionsScene,
  pageScenes,
  paletteScene,
  questionnaireScenes,
  rankScene,
  textScene,
  transcriptScene,
} from "./scenes.js";
import type { Metric, Trial } from "./trial.js";
import { waiting } from "./waiting.js";

type Comparison = Pick<Row, "against" | "lines">;

const trials = new Map<Scene, Trial>();

/** One trial for each scene, however many rows read it. */
function trialOf(scene: Scene): Trial {
  const trial = trials.get(scene) ?? visit(scene);
  trials.set(scene, trial);
  return trial;
}

function race(metric: Metric, target: Target, ours: Scene, plain: Scene, peers: Scene[] = []): Comparison {
  const baseline = "ratio" in target ? trialOf(plain) : undefined;
  const line = (scene: Scene): Line => ({
    label: scene.contender,
    trial: trialOf(scene),
    metric,
    baseline,
  });
  return {
    against: "plain DOM",
    lines: [{ ...line(ours), target }, line(plain), ...(WITH_PEERS ? peers : []).map(line)],
  };
}

function formRace(metric: Metric, target: Target, forms: ReturnType<typeof formScenes>, ours: Scene = forms.askpanel) {
  return race(metric, target, ours, forms.plain, [forms.adaptiveCards, forms.rjsf, forms.surveyjs]);
}

/** The first frame of a page with a first screen, and beside it the frame in which its engine has taken over. */
function pageRace(ratio: number, interactive: number, ours: Scene): Comparison {
  const { against, lines } = race("firstFrame", { ratio }, ours, ten.plain);
  const label = `${ours.contender}, interactive`;
  return {
    against,
    lines: [
      ...lines,
      { label, trial: trialOf(ours), metric: "mounted", baseline: trialOf(ten.plain), target: { ratio: interactive } },
    ],
  };
}

function besideDifit(files: number, ratio: number): Line[] {
  const line = (trial: Trial): Line => ({ label: trial.name, trial, metric: "firstFrame" });
  const [ours, baseline] = [review("askpanel", files), review("difit", files)];
  return WITH_PEERS ? [{ ...line(ours), baseline, target: { ratio } }, line(baseline)] : [line(ours)];
}

/** At least twice as fast as a peer. */
function beside(
  scenes: { askpanel: Scene } & ({ surveyjs: Scene } | { rjsf: Scene }),
  metric: Metric,
  words: string,
): Line[] {
  const ours = { label: `${words}, askpanel`, trial: trialOf(scenes.askpanel), metric };
  if (!WITH_PEERS) return [ours];
  const peer = "rjsf" in scenes ? scenes.rjsf : scenes.surveyjs;
  const baseline = trialOf(peer);
  return [
    { ...ours, baseline, target: { ratio: 0.5 } },
    { label: `${words}, ${peer.contender}`, trial: baseline, metric },
  ];
}

function growth(small: Scene, large: Scene): Line[] {
  // A page that mounts in slices has a flat first frame, so its whole cost shows only in the last.
  const measures: [Metric, string][] = [["firstFrame", "First frame"]];
  if (large.last) measures.push(["mounted", "All mounted"]);
  if (large.actions) measures.push(["showing", "Reacting"]);
  measures.push(["memory", "Memory"]);
  return atMost(12, [small, large], measures);
}

/** The second scene may cost so many times the first. */
function atMost(ratio: number, [small, large]: [Scene, Scene], measures: [Metric, string][]): Line[] {
  const baseline = trialOf(small);
  return measures.flatMap(([metric, words]) => [
    { label: `${words}, ${small.subject}`, trial: baseline, metric },
    { label: `${words}, ${large.subject}`, trial: trialOf(large), metric, baseline, target: { ratio } },
  ]);
}

const diff = diffScenes(1000);
const [ten, thousand] = [formScenes(10), formScenes(1000)];
const [matrix, branching] = [matrixScenes(1000), branchingScenes(1000)];
const [nested, list] = [nestedScenes(), listScenes(1000)];
const pages = pageScenes(10);
const [questions, rank] = [questionnaireScenes(), rankScene(10_000)];
const [few, many] = [inbox(10), inbox(1000)];
const permissions = [
  permission("One line", "npm test", 0),
  permission("500 lines, after 1,000 rounds", 'echo "one more line" >> notes.txt\n'.repeat(500), 1000),
];
const idleHooks = [
  idleHook("Claude Code, after a tool", "claude", { hook_event_name: "PostToolUse", tool_name: "Bash" }),
  idleHook("Claude Code, at a turn's end", "claude", { hook_event_name: "Stop" }),
  idleHook("Codex, at a turn's end", "codex", { hook_event_name: "Stop" }),
  idleHook("Codex, a permission with no inbox", "codex", {
    hook_event_name: "PermissionRequest",
    tool_name: "Bash",
    tool_input: { command: "ls" },
  }),
];
const [idle, busy] = [elicit(0), elicit(5000)];
// The package's copy of it, which is the same file.
const page: Trial = { name: "panel.html", run: async () => ({ bytes: (await stat("lib/panel.html")).size }) };

export const ROWS: Row[] = [
  {
    name: "diff",
    title: "First coloured frame, 1,000 hunks of 20 lines",
    ...race("firstFrame", { ratio: 0.33 }, diff.askpanel, diff.plain, [diff.diff2html, diff.pierre]),
  },
  {
    name: "comments",
    title: "Typing and scrolling in 1,000 hunks with comments",
    against: "one comment",
    lines: atMost(
      1.2,
      [commentsScene(1), commentsScene(500)],
      [
        ["keystroke", "A key"],
        ["scrolling", "A frame of scrolling"],
      ],
    ),
  },
  {
    name: "document",
    title: "First screen of a document",
    against: "10 kB",
    lines: [false, true].flatMap((isRevised) =>
      atMost(
        2,
        [documentScene(10_000, isRevised), documentScene(1 << 20, isRevised)],
        [["firstFrame", isRevised ? "With a previous version" : "First frame"]],
      ),
    ),
  },
  {
    name: "command",
    title: "From the command to the first coloured diff",
    against: "difit",
    lines: [...besideDifit(12, 0.4), ...besideDifit(164, 0.1)],
  },
  { name: "ten", title: "First frame, 10 mixed asks", ...formRace("firstFrame", { ratio: 1.8 }, ten) },
  {
    name: "ahead",
    title: "The same, against the quickest peer",
    against: "Adaptive Cards",
    lines: WITH_PEERS ? race("firstFrame", { ratio: 1 }, ten.askpanel, ten.adaptiveCards, [ten.preloaded]).lines : [],
  },
  {
    name: "wasm2js",
    title: "First frame, 10 mixed asks, on the wasm2js engine",
    ...formRace("firstFrame", { ratio: 2.9 }, ten, ten.translated),
  },
  {
    name: "static",
    title: "First frame, 10 mixed asks, on the static page",
    ...pageRace(2, 2.3, pages.static),
  },
  {
    name: "served",
    title: "First frame, 10 mixed asks, served by `askpanel ask`",
    ...pageRace(1.3, 2.3, pages.served),
  },
  {
    name: "widget",
    title: "First frame, 10 mixed asks, as a widget under the default policy",
    against: "plain DOM",
    lines: [
      ...race("firstFrame", { ratio: 4.5 }, pages.widget, ten.plain).lines,
      ...race("firstFrame", { ratio: 4.5 }, pages.framed, pages.framedPlain).lines,
    ],
  },
  {
    name: "questionnaire",
    title: "Until it is interactive, three questions with previews",
    against: "ten plain asks by the same way",
    lines: [
      ...atMost(1.2, [ten.askpanel, questions.element], [["mounted", "The element"]]),
      ...atMost(1.2, [pages.served, questions.hook], [["mounted", "The hook"]]),
      ...atMost(1.2, [pages.framed, questions.widget], [["mounted", "The widget"]]),
    ],
  },
  {
    name: "transcript",
    title: "A transcript of answered panels",
    against: "one panel",
    lines: atMost(
      2,
      [transcriptScene(1), transcriptScene(20)],
      [
        ["mounted", "All shown"],
        ["memory", "Memory"],
      ],
    ),
  },
  { name: "thousand", title: "First frame, 1,000 asks", ...formRace("firstFrame", { ratio: 0.5 }, thousand) },
  {
    name: "keystroke",
    title: "Main-thread time for a key in 1,000 asks",
    ...formRace("keystroke", { ratio: 1 }, thousand),
  },
  {
    name: "rank",
    title: "10,000 items to rank",
    lines: [{ label: "All mounted", trial: trialOf(rank), metric: "mounted", target: { amount: 3000 } }],
  },
  {
    name: "matrix",
    title: "A matrix of 1,000 rows and 5 options",
    against: "SurveyJS",
    lines: beside(matrix, "firstFrame", "First frame"),
  },
  {
    name: "branching",
    title: "An answer that shows or hides 500 of 1,000 asks",
    against: "SurveyJS",
    lines: [...beside(branching, "showing", "Showing"), ...beside(branching, "hiding", "Hiding")],
  },
  {
    name: "nested",
    title: "A nested schema, and a list of 1,000 rows",
    against: "RJSF",
    lines: [
      ...beside(nested, "firstFrame", "The schema's first frame"),
      ...beside(list, "firstFrame", "The list's first frame"),
      ...beside(list, "showing", "Adding a row"),
    ],
  },
  {
    name: "program",
    title: "From a program's call to the link",
    lines: [fromPython, fromNode].map((trial) => ({
      label: trial.name,
      trial,
      metric: "call",
      target: { amount: 100 },
    })),
  },
  {
    name: "bytes",
    title: "Bytes fetched for 10 mixed asks, brotli",
    lines: [
      ...formRace("bytes", { amount: 170_000 }, ten).lines,
      { label: "askpanel, a questionnaire", trial: trialOf(questions.element), metric: "bytes" },
      {
        label: "askpanel, a diff",
        trial: trialOf(diffScenes(3).askpanel),
        metric: "bytes",
        target: { amount: 380_000 },
      },
    ],
  },
  {
    name: "page",
    title: "The page for chat hosts",
    lines: [{ label: "`dist/panel.html`", trial: page, metric: "bytes", target: { amount: 750_000 } }],
  },
  {
    name: "memory",
    title: "Heap plus wasm memory, 1,000 asks",
    ...formRace("memory", { amount: 10_000_000 }, thousand),
  },
  {
    name: "scaling",
    title: "Time and memory at 10× the input",
    against: "1×",
    // Asks and options go up to their limits. 20,000 of these hunks would be over a request's 16 MiB.
    lines: [
      ...growth(formScenes(500).askpanel, formScenes(5000).askpanel),
      ...growth(optionsScene(1000), optionsScene(10_000)),
      ...growth(rankScene(1000), rank),
      ...growth(paletteScene(1000), paletteScene(10_000)),
      ...growth(textScene(100_000), textScene(1_000_000)),
      ...growth(documentScene(100_000), documentScene(1_000_000)),
      ...growth(commentsScene(1000), commentsScene(10_000)),
      ...growth(diff.askpanel, diffScenes(10_000).askpanel),
      ...growth(matrixScenes(100).askpanel, matrix.askpanel),
      ...growth(listScenes(100).askpanel, list.askpanel),
      ...growth(branchingScenes(500).askpanel, branchingScenes(5000).askpanel),
      ...growth(attachmentScene(1), attachmentScene(10)),
    ],
  },
  {
    name: "waiting",
    title: "`serve` with 500 waiters",
    lines: [
      { label: "A core, while nothing happens", trial: waiting, metric: "cpu", target: { amount: 1 } },
      { label: "Slowest of 10 answers, sent to this process", trial: waiting, metric: "call", target: { amount: 50 } },
      { label: "Slowest of 10, sent to another", trial: waiting, metric: "elsewhere", target: { amount: 250 } },
    ],
  },
  {
    name: "saving",
    title: "A keystroke beside an attachment of 4 MiB",
    lines: [
      { label: "Sent to the server", trial: saving, metric: "bytes", target: { amount: 1000 } },
      { label: "Until it is stored", trial: saving, metric: "call", target: { amount: 1000 } },
    ],
  },
  {
    name: "inbox",
    title: "The inbox",
    against: "ten rounds",
    lines: [
      { label: "First rows, 10 rounds", trial: few, metric: "firstFrame" },
      { label: "First rows, 1,000 rounds", trial: many, metric: "firstFrame", baseline: few, target: { ratio: 2 } },
      { label: "All rows, 1,000 rounds", trial: many, metric: "mounted", baseline: few },
      { label: "A new round among 1,000", trial: many, metric: "showing", target: { amount: 300 } },
      { label: "A core, with 1,000 and nothing happening", trial: many, metric: "cpu", target: { amount: 1 } },
    ],
  },
  {
    name: "permission",
    title: "A permission, and a hook with nothing to do",
    lines: [
      ...permissions.flatMap((trial): Line[] => [
        { label: `${trial.name}: until it shows`, trial, metric: "showing", target: { amount: 150 } },
        { label: `${trial.name}: from the press`, trial, metric: "call", target: { amount: 100 } },
      ]),
      ...idleHooks.map((trial): Line => ({ label: trial.name, trial, metric: "call", target: { amount: 15 } })),
    ],
  },
  {
    name: "elicit",
    title: "`elicit` on the url tier",
    against: "none open",
    lines: [
      { label: idle.name, trial: idle, metric: "call" },
      { label: busy.name, trial: busy, metric: "call", baseline: idle, target: { ratio: 1.5 } },
    ],
  },
  ...HOSTING_ROWS,
];
