// The host of a round on the standalone page.

import { HttpServer } from "./delivery/http.js";
import { connectTo } from "./delivery/polling.js";
import { OwnServer } from "./delivery/own-server.js";
import { BARE_HOST, type Host, type SubmitTarget } from "./host.js";

function deliveryTo({ token, submitUrl: url, withCookies, revision, isAsker }: SubmitTarget): Partial<Host> {
  if (url === null) return { canDeliver: false };
  if (token === null || revision === null)
    return connectTo(new HttpServer(() => ({ url, withCookies }), token ?? undefined));
  const server = new OwnServer({ url, token, revision, isAsker });
  return { ...connectTo(server), ...server.host };
}

export function hostFor(target: SubmitTarget): Host {
  return { ...BARE_HOST, token: target.token ?? undefined, draftScope: target.token ?? "", ...deliveryTo(target) };
}
