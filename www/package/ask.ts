import { defineElement } from "./define.js";
import { hooksOf } from "./hooks.js";
import type { AskRequest, Options } from "./options.js";
import { RequestError } from "./request-error.js";
import type { Submission } from "./types.js";

/**
 * Adds a panel to the end of `container`, and resolves once its answers are delivered, from here or
 * from elsewhere. The panel then stays, as a summary. Removing it from the document frees it, and replies `cancel` to an open
 * `mcp-form` or `park`.
 *
 * Rejects with a {@link RequestError} on a bad request, and with the signal's reason on abort. Closing a `<dialog>`
 * around the panel removes it, and rejects with an `AbortError` unless that has led to a reply.
 */
export function ask(
  container: ParentNode,
  request: AskRequest,
  options: Omit<Options, "closed"> = {},
): Promise<Submission> {
  return new Promise((resolve, reject) => {
    const { dialect, token, submitUrl, headers, theme, mode, lang, strings, draftKey, signal } = options;
    signal?.throwIfAborted();
    defineElement();
    const element = document.createElement("ask-panel");
    const abort = (): void => {
      element.remove();
      reject(signal?.reason as Error);
    };
    const dialog = container instanceof Element ? container.closest("dialog") : null;
    const onClose = (): void => {
      hooksOf(element).onGone = () => {
        reject(new DOMException("the dialog was closed", "AbortError"));
      };
      element.remove();
    };
    const finish = (submission: Submission): void => {
      dialog?.removeEventListener("close", onClose);
      signal?.removeEventListener("abort", abort);
      resolve(submission);
    };
    const onSubmit = async (submission: Submission): Promise<void> => {
      if (signal?.aborted) return;
      await options.onSubmit?.(submission);
      finish(submission);
    };
    // Without a server, the tab that was answered acts on the answers, and this one must not do so again.
    if (submitUrl || options.readonly) hooksOf(element).onAnsweredElsewhere = finish;
    // To the element, no request means "not yet". Here it is a mistake, and "" is reported as one.
    const given = (request as AskRequest | undefined) ?? "";
    Object.assign(element, {
      request: given,
      dialect,
      token,
      submitUrl,
      headers,
      theme,
      mode,
      strings,
      draftKey,
      answers: options.answers,
      readonly: options.readonly,
      streaming: options.streaming,
      onSubmit,
    });
    if (lang) element.lang = lang;
    element.addEventListener("ask-error", ({ errors, reply }) => {
      reject(new RequestError(errors, reply));
    });
    container.append(element);
    dialog?.addEventListener("close", onClose, { once: true });
    signal?.addEventListener("abort", abort, { once: true });
  });
}
