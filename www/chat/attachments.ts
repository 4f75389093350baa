// An answer's files do not go into a model's text. A server leaves their bytes out of it, and so does the widget.

import type { Answer, Attachment } from "../package/types.js";

const sizeOf = (base64: string): number =>
  Math.floor((base64.length * 3) / 4) - base64.slice(-2).replace(/[^=]/g, "").length;

const filesOf = (answer: Answer): Attachment[] =>
  answer.type === "ask_attachment" && answer.value ? answer.value : [];

export const hasFiles = (answers: Answer[]): boolean => answers.some((answer) => filesOf(answer).length > 0);

/** With each file as `{name, mimeType, size}`. */
export function withoutBytes(answers: Answer[]): unknown[] {
  const named = ({ name, mimeType, data }: Attachment): unknown => ({ name, mimeType, size: sizeOf(data) });
  return answers.map((answer) => (hasFiles([answer]) ? { ...answer, value: filesOf(answer).map(named) } : answer));
}
