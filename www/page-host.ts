// The host of a round on the standalone page.

import { HttpServer } from "./delivery/http.js";
import { lineTo } from "./delivery/line.js";
import { OwnServer } from "./delivery/own-server.js";
import { BARE_HOST, type Host, type WayBack } from "./host.js";

function wayTo({ token, submitUrl: url, withCookies, revision, isAsker }: WayBack): Partial<Host> {
  if (url === null) return { canDeliver: false };
  if (token === null || revision === null)
    return lineTo(new HttpServer(() => ({ url, withCookies }), token ?? undefined));
  const server = new OwnServer({ url, token, revision, isAsker });
  return { ...lineTo(server), ...server.host };
}

export function hostFor(wayBack: WayBack): Host {
  return { ...BARE_HOST, token: wayBack.token ?? undefined, draftScope: wayBack.token ?? "", ...wayTo(wayBack) };
}
