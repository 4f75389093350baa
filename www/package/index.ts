// "askpanel". Importing it touches no document.

export { ask } from "./ask.js";
export type { AskRequest, Options } from "./options.js";
export { RequestError } from "./request-error.js";
export type * from "./types.js";
export { validateAnswers, validateAskSet } from "./validate.js";
