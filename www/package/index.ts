// "askpanel". Importing it touches no document.

import { defineElement } from "./define.js";
import { loadEngine } from "./load.js";

export { ask } from "./ask.js";
export type { AskRequest, Options } from "./options.js";
export { RequestError } from "./request-error.js";
export type * from "./types.js";
export { validateAnswers, validateAskSet } from "./validate.js";

/** @internal For the package's other entries, so that this one is whole and waits for no shared chunk. */
export const _internal = { defineElement, loadEngine };
