// JSON-RPC 2.0 with the parent.

import { fields, type Fields } from "../json.js";
import type { Parent } from "./parent.js";

export const METHOD_NOT_FOUND = -32601;

export type Reply = { result: Fields; error?: undefined } | { error: Fields; result?: undefined };
type Handlers = Record<string, (params: Fields) => unknown>;

export class Rpc {
  readonly #parent: Parent;
  readonly #waiting = new Map<unknown, (reply: Reply) => void>();
  #lastId = 0;

  constructor(parent: Parent) {
    this.#parent = parent;
    parent.listen(({ jsonrpc, id, method, result, error }) => {
      if (jsonrpc !== "2.0" || method !== undefined) return;
      this.#waiting.get(id)?.(error ? { error: fields(error) } : { result: fields(result) });
      this.#waiting.delete(id);
    });
  }

  /** Handles notifications and requests alike. A request is answered with `{}` once its handler is done. */
  serve(handlers: Handlers): void {
    this.#parent.listen(({ jsonrpc, id, method, params }) => {
      if (jsonrpc !== "2.0" || typeof method !== "string") return;
      const isKnown = Object.hasOwn(handlers, method);
      void Promise.resolve(isKnown && handlers[method]?.(fields(params))).then(() => {
        const reply = isKnown ? { result: {} } : { error: { code: METHOD_NOT_FOUND, message: "Method not found" } };
        if (id !== undefined) this.#parent.post({ jsonrpc, id, ...reply });
      });
    });
  }

  request(method: string, params: Fields): Promise<Reply> {
    const id = ++this.#lastId;
    this.#parent.post({ jsonrpc: "2.0", id, method, params });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  notify(method: string, params: Fields = {}): void {
    this.#parent.post({ jsonrpc: "2.0", method, params });
  }
}
