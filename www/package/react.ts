// "askpanel/react": <ask-panel> as a React component.
"use client";

import { createElement, type CSSProperties, type ReactElement, useEffect, useRef } from "react";

import type { AskPanelElement } from "./element-types.js";
import { _internal } from "./index.js";
import type { AskRequest, Options } from "./options.js";
import type { Answer, Problem } from "./types.js";

export interface AskPanelProps extends Options {
  /**
   * The questions. It is checked when it is used, so a tool call's input will do as it is. A new object with the
   * same content changes nothing.
   */
  request: AskRequest | object | undefined;
  /** Hears of each change, with the asks that are answered, skipped or put off so far. */
  onChange?: ((answers: Answer[]) => void) | undefined;
  /** Hears that the request cannot be shown. `reply` is what to tell the caller, in a dialect that has one. */
  onError?: ((errors: Problem[], reply: unknown) => void) | undefined;
  id?: string | undefined;
  className?: string | undefined;
  style?: CSSProperties | undefined;
}

/** A server renders it as an empty element, which fills in once it is hydrated. */
export function AskPanel({ onChange, onError, id, className, style, lang, ...options }: AskPanelProps): ReactElement {
  const ref = useRef<AskPanelElement>(null);
  const assigned = useRef<string[]>([]);

  // As properties, which React 18 would make attributes of.
  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    _internal.defineElement();
    for (const name of new Set([...assigned.current, ...Object.keys(options)])) {
      const value: unknown = Reflect.get(options, name);
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
    }
    assigned.current = Object.keys(options);

    const unmounted = new AbortController();
    const { signal } = unmounted;
    element.addEventListener("ask-change", ({ answers }) => onChange?.(answers), { signal });
    element.addEventListener("ask-error", ({ errors, reply }) => onError?.(errors, reply), { signal });
    return () => {
      unmounted.abort();
    };
  });

  return createElement("ask-panel", { ref, id, class: className, style, lang });
}
