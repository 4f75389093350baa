// What both kinds of host have in common.

import { problemLine } from "../delivery/refusal.js";
import { type Fields, text } from "../json.js";
import type { Report } from "../package/types.js";
import type { Stage } from "../stage.js";
import type { Parent } from "./parent.js";

export interface Widget {
  stage: Stage;
  parent: Parent;
  main: HTMLElement;
  /** Goes on with the engine in the text of panel-full.html. A page that has the full engine leaves this out. */
  adoptEngineOf?: ((page: string) => Promise<void>) | undefined;
}

export const SUBMIT_TOOL = "elicit_submit";

/** A request with its way back, as it is embedded in the page or sent as `renderData`. */
export interface Envelope {
  request: unknown;
  dialect?: string | undefined;
  token?: string | undefined;
  submitUrl?: string | undefined;
  channel?: string | undefined;
  submitTool?: string | undefined;
}

export function showProblems({ stage }: Widget, problems: unknown[]): void {
  stage.show({ problems: problems.flatMap((problem) => problemLine(problem).split("\n")) });
}

/** Shows what is wrong, and returns nothing, if the envelope is malformed. */
export function readEnvelope(widget: Widget, json: string): Envelope | undefined {
  const report = widget.stage.api.checkEnvelope(json) as Report;
  if (!report.ok) {
    showProblems(widget, report.errors);
    return undefined;
  }
  const { request, dialect, token, submitUrl, channel, submitTool } = JSON.parse(json) as Fields;
  return {
    request,
    dialect: text(dialect),
    token: text(token),
    submitUrl: text(submitUrl),
    channel: text(channel),
    submitTool: text(submitTool),
  };
}

/** Reports the content's height now, and whenever it changes. The width is the host's to choose. */
export function watchHeight({ main }: Widget, report: (height: number) => void): void {
  let reported = 0;
  const measure = (): void => {
    const height = Math.ceil(main.getBoundingClientRect().height);
    if (height > 0 && height !== reported) report((reported = height));
  };
  new ResizeObserver(measure).observe(main);
  // A frame that is hidden or of no height is not rendered, and gets no resize callbacks.
  new MutationObserver(measure).observe(main, { childList: true, subtree: true });
  measure();
}

/** A chat's sandbox opens no windows, so links go through the host. */
export function routeLinks({ main }: Widget, open: (url: string) => void): void {
  main.addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    if (!link || !/^https?:/.test(link.href)) return;
    event.preventDefault();
    open(link.href);
  });
}
