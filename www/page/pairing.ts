// The page `/inbox/paired`, whose address has no secret. A paired browser keeps its own.

/** Not a cookie, which the browser would send to every other port of the host. */
const SECRET_KEY = "askpanel-inbox-device:1";
const PAGE = "paired";

/** The path of the inbox's routes, with a secret in it. A pairing code in the page's fragment is used up first. */
export async function inboxPath(): Promise<string | undefined> {
  const { pathname, hash } = location;
  if (!pathname.endsWith(`/${PAGE}`)) return pathname;
  const code = /^#pair=(.+)/.exec(hash)?.[1];
  if (code !== undefined) {
    const response = await fetch(pathname, { method: "POST", body: JSON.stringify({ code }) });
    if (response.status >= 500) throw new Error(`the server answered ${response.status}`);
    if (response.ok) localStorage.setItem(SECRET_KEY, ((await response.json()) as { secret: string }).secret);
    history.replaceState(null, "", pathname);
  }
  const secret = localStorage.getItem(SECRET_KEY);
  return secret === null ? undefined : pathname.slice(0, -PAGE.length) + secret;
}
