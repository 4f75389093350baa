// One kept connection to a server. `fetch` would take more of the machine than the server that it measures.

import { once } from "node:events";
import { connect, type Socket } from "node:net";

import type { Reply } from "./served.js";

export class Connection {
  readonly #socket: Socket;
  #received = "";
  #waiting: { resolve(reply: Reply): void; reject(error: Error): void } | undefined;

  private constructor(socket: Socket) {
    this.#socket = socket.setEncoding("latin1").setNoDelay();
    socket.on("data", (chunk: string) => {
      this.#receive(chunk);
    });
    socket.on("error", () => undefined).on("close", () => this.#waiting?.reject(new Error("the server hung up")));
  }

  static async open(link: string): Promise<Connection> {
    const socket = connect(Number(new URL(link).port), "127.0.0.1");
    await once(socket, "connect");
    return new Connection(socket);
  }

  /** It fails unless the status is 200. */
  call(path: string, body?: object): Promise<Reply> {
    const json = body ? JSON.stringify(body) : "";
    const head = `${body ? "POST" : "GET"} ${path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${Buffer.byteLength(json)}`;
    this.#socket.write(`${head}\r\n\r\n${json}`);
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
  }

  close(): void {
    this.#waiting = undefined;
    this.#socket.destroy();
  }

  #receive(chunk: string): void {
    const response = (this.#received += chunk);
    const start = response.indexOf("\r\n\r\n") + 4;
    if (start < 4 || response.length < start + Number(/content-length: (\d+)/.exec(response)?.[1])) return;
    this.#received = "";
    if (response.startsWith("HTTP/1.1 200")) this.#waiting?.resolve(JSON.parse(response.slice(start)) as Reply);
    else this.#waiting?.reject(new Error(response));
  }
}
