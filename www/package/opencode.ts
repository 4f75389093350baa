// "askpanel/opencode": a plugin that answers opencode's questions in a panel.

import { askThroughHook } from "./agent-hook.js";

interface Context {
  /** A plugin's client has no method for questions, but its transport reaches a server that has no port too. */
  client: {
    _client: {
      post(request: { url: string; query: object; body?: unknown }): Promise<{ error?: unknown } | undefined>;
    };
  };
  directory: string;
}

interface Event {
  type: string;
  properties: { id?: string; requestID?: string; questions?: unknown };
}

export default function askpanel({
  client,
  directory,
}: Context): Promise<{ event(input: { event: Event }): Promise<void> }> {
  const open = new Map<string, AbortController>();

  async function ask({ id = "", questions }: Event["properties"]): Promise<void> {
    const panel = new AbortController();
    open.set(id, panel);
    const answered = await askThroughHook("opencode", { questions }, directory, panel.signal);
    open.delete(id);
    if (!answered) return;
    const [verb, body] = typeof answered.reply === "string" ? ["reject"] : ["reply", answered.reply];
    const posting = client._client.post({
      url: `/question/${encodeURIComponent(id)}/${verb}`,
      query: { directory },
      body,
    });
    // Its client returns a refusal, and does not throw it.
    answered.sendReceipt(
      await posting.then(
        (result) => !result?.error,
        () => false,
      ),
    );
  }

  return Promise.resolve({
    event({ event: { type, properties } }) {
      // Its own dialog shows meanwhile, and stays if anything fails here.
      if (type === "question.asked") ask(properties).catch(() => undefined);
      if (type === "question.replied" || type === "question.rejected") open.get(properties.requestID ?? "")?.abort();
      return Promise.resolve();
    },
  });
}
