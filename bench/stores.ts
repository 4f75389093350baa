// An empty store for servers to share: a SQLite file, or a PostgreSQL server of its own with its default settings.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const run = promisify(execFile);

export type StoreKind = "SQLite" | "Postgres";

export interface Store {
  folder: string;
  /** The value for `--store`. */
  location: string;
  sql(text: string): Promise<unknown>;
  /** Stops the database as a crash would, and starts it again. */
  restart?(): Promise<void>;
  close(): Promise<void>;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function emptyStore(kind: StoreKind): Promise<Store> {
  const folder = await mkdtemp(join(tmpdir(), "askpanel-bench-"));
  const remove = () => rm(folder, { recursive: true });
  if (kind === "SQLite") {
    const location = join(folder, "rounds.db");
    const script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
    const sql = (text: string) => run(process.env.PYTHON ?? "python3", ["-c", script, location, text]);
    return { folder, location, sql, close: remove };
  }
  const postgres = async (...command: string[]) =>
    void (await run("sh", ["tests/support/postgres.sh", folder, ...command]));
  const port = await freePort();
  const location = `postgres://askpanel:bench@127.0.0.1:${port}/postgres`;
  await postgres("create", String(port), "bench");
  await postgres("start");
  return {
    folder,
    location,
    sql: (text) => postgres("sql", location, text),
    restart: () => postgres("crash").then(() => postgres("start")),
    close: () => postgres("crash").then(remove),
  };
}
