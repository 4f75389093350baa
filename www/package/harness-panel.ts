// One panel of a harness, from showing it to taking it away.

import { fields, type Fields, reasonOf } from "../json.js";
import { TIMED_OUT, within } from "../waiting.js";
import { hooksOf } from "./hooks.js";
import { ask } from "./index.js";
import type { Options } from "./options.js";

/** An `{ok: false}` from the daemon. */
export class Refusal extends Error {}

const REPLY_SECONDS = 60;

/** Whether the daemon has spoken: a JSON-RPC error has a number as its code. Any other is the transport's. */
export function isFromDaemon(error: unknown): boolean {
  const { code } = fields(error);
  // Client libraries give a timeout or a closed connection a code in this range.
  const mayBeClients = typeof code !== "number" || (code >= -32099 && code <= -32000);
  return error instanceof Refusal || !(mayBeClients || error instanceof DOMException || error instanceof CloseEvent);
}

/** Gives focus to a new panel's ask, if the last panel left it with the container. */
function passFocusOn(container: Element, panel: ShadowRoot): void {
  const observer = new MutationObserver(() => {
    const control = panel.querySelector<HTMLElement>("[data-ask-id][tabindex], [data-ask-id] input");
    if (!control) return;
    observer.disconnect();
    if (container.matches(":focus")) control.focus();
  });
  observer.observe(panel, { childList: true, subtree: true });
}

/**
 * Shows one panel until `send` has taken its reply, and returns what that gave. If the person gives up after
 * a failure, it rejects with that failure.
 */
export async function show(
  container: Element,
  request: unknown,
  options: Options,
  send: (reply: Fields) => Promise<unknown>,
): Promise<unknown> {
  const holder = container.appendChild(document.createElement("div"));
  const removal = new AbortController();
  const isRemoved = (): boolean => {
    if (!holder.isConnected) removal.abort(new DOMException("the panel was removed", "AbortError"));
    return !holder.isConnected;
  };
  // An observer would have to watch every ancestor, through shadow roots.
  const timer = setInterval(isRemoved, 100);
  let result: unknown;
  let failure: unknown;
  let latest: Promise<unknown> | undefined;
  let takeLate: (reply: unknown) => unknown;
  const lateReply = new Promise((resolve) => (takeLate = resolve));
  const onSubmit = async ({ reply }: { reply: unknown }): Promise<void> => {
    // Whoever catches the abort replies to it.
    if (isRemoved()) return;
    const sent = (latest = send(fields(reply)));
    try {
      // After a link, the daemon waits for the person, and Decline is the way out.
      result = await (fields(reply).kind === "opened" ? sent : within(REPLY_SECONDS, sent));
      if (result !== TIMED_OUT) return;
      void sent.then((late) => latest === sent && takeLate(late), Boolean);
      throw new Error(`no reply came within ${REPLY_SECONDS} seconds`);
    } catch (error) {
      failure = error;
      // To the panel, that name means that the answers may have arrived.
      throw isFromDaemon(error) ? error : new DOMException(reasonOf(error), "NetworkError");
    }
  };
  try {
    const signal = AbortSignal.any([removal.signal, ...(options.signal ? [options.signal] : [])]);
    const answered = ask(holder, fields(request), { ...options, signal, onSubmit });
    const element = holder.firstElementChild;
    if (element?.shadowRoot) {
      passFocusOn(container, element.shadowRoot);
      hooksOf(element).onLeave = () => {
        removal.abort(failure);
      };
    }
    const outcome = await Promise.race([answered.then(() => result), lateReply]);
    // A button that was pressed may be gone by now, and have left focus with nothing.
    const hadFocus = holder.matches(":focus-within") || document.activeElement === document.body;
    if (hadFocus && container instanceof HTMLElement) {
      if (!container.hasAttribute("tabindex")) container.tabIndex = -1;
      container.focus({ preventScroll: true });
    }
    return outcome;
  } finally {
    clearInterval(timer);
    holder.remove();
  }
}
