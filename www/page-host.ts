// The host of a round on the standalone page.

import { Courier } from "./delivery/courier.js";
import { HttpServer } from "./delivery/http.js";
import { ACCEPTED, BARE_HOST, type Delivery, type Host, type WayBack } from "./host.js";

/** A request that is to outlive its page may have 64 KiB, and a character up to three bytes. */
const MOST_KEPT_ALIVE = 20_000;

/** `askpanel ask` keeps a copy of the draft, to offer it back if it is stopped and run again. */
function draftsOnServer(found: string, isDelivered: () => boolean): Partial<Host> {
  return {
    resumesEarlierRound: true,
    loadDraft: () => found,
    saveDraft: (_, body = "") => {
      // By then the command has erased its copy, and is gone.
      if (isDelivered()) return true;
      const keepalive = body.length < MOST_KEPT_ALIVE;
      fetch(`${location.pathname}/draft`, { method: "PUT", body, keepalive }).catch(() => undefined);
      return true;
    },
  };
}

export function hostFor({ token, submitUrl: url, withCookies, draft }: WayBack): Host {
  let isDelivered = false;
  const onTaken = (): Promise<Delivery> => {
    isDelivered = true;
    return Promise.resolve(ACCEPTED);
  };
  const server = url === null ? undefined : new HttpServer(() => ({ url, withCookies }), token ?? undefined);
  const courier = server && new Courier(server, onTaken);
  const handBack = async (): Promise<void> => {
    await fetch(url?.replace(/submit$/, "hand-back") ?? "", { method: "POST", body: JSON.stringify({ token }) });
    courier?.hear((await server?.ask(0, new AbortController().signal)) ?? "unknown");
  };
  return {
    ...BARE_HOST,
    token: token ?? undefined,
    draftScope: token ?? "",
    canDeliver: url !== null,
    ...courier?.host(),
    handBack: () => void handBack().catch(() => undefined),
    ...(draft !== null && draftsOnServer(draft, () => isDelivered)),
  };
}
