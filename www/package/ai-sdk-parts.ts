// What the parts of an AI SDK message mean to askpanel, and what it writes into them.
import { type DynamicToolUIPart, getToolName, isToolUIPart, type ToolUIPart, type UIMessage } from "ai";

import { askTool } from "./tool.js";
import type { Closure, Problem } from "./types.js";

export type Part = UIMessage["parts"][number];
export type Call = ToolUIPart | DynamicToolUIPart;

// The model reads these. They are in stored transcripts too, where the start of each tells how a part has ended.
const PASSED_OVER = "Not answered: the person sent a message instead.";
const CUT_OFF = "Not shown: this call was cut off before it was whole.";
const REFUSED = "Not shown: these questions have problems. Correct them, and ask again.";
const UNCONFIRMED = "No result: the person approved this call, but it is not known whether it ran.";

/** A model that keeps sending what cannot be shown is called no more often than this in one turn. */
const MOST_FAILURES = 3;

export const isQuestion = (part: Part): boolean => isToolUIPart(part) && getToolName(part) === askTool.name;

/** Whether it waits for the person, or will once it has arrived. */
export function isOpen(part: Part): boolean {
  if (!isToolUIPart(part)) return false;
  return part.state === "approval-requested" || (isQuestion(part) && part.state.startsWith("input-"));
}

const failed = (call: Call, errorText: string): Call => ({ ...call, state: "output-error", errorText }) as Call;

export function refused(call: Call, problems: Problem[]): Call {
  return failed(call, [REFUSED, ...problems.map(({ path, message }) => `${path}${path && ": "}${message}`)].join("\n"));
}

/** A part as it stays once the person has sent a message. A model's API takes no call that lacks its result. */
export function passedOver(part: Part): Part {
  if (!isToolUIPart(part)) return part;
  const denied = (reason: string | undefined): Call =>
    ({ ...part, state: "output-denied", approval: { ...part.approval, approved: false, reason } }) as Call;
  if (part.state === "approval-requested") return denied(PASSED_OVER);
  if (part.state === "approval-responded") {
    return part.approval.approved ? failed(part, UNCONFIRMED) : denied(part.approval.reason);
  }
  if (!isOpen(part)) return part;
  return failed({ ...part, input: part.input ?? {} }, part.state === "input-streaming" ? CUT_OFF : PASSED_OVER);
}

export function closureOf(call: Call, isArriving: boolean): Closure | undefined {
  if (call.errorText === PASSED_OVER || call.approval?.reason === PASSED_OVER) return "passed-over";
  return call.errorText === CUT_OFF || (call.state === "input-streaming" && !isArriving) ? "cut-off" : undefined;
}

/** Whether it is a question that could not be shown, whether askpanel or the SDK found its fault. */
export function hasFailed(part: Part): boolean {
  return isToolUIPart(part) && isQuestion(part) && part.state === "output-error" && !closureOf(part, false);
}

export const hasFailedTooOften = (message: UIMessage | undefined): boolean =>
  (message?.parts.filter(hasFailed).length ?? 0) >= MOST_FAILURES;
