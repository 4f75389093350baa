// "askpanel/opencode": a plugin that answers opencode's questions, plans and permissions in a panel.
import { ANSWERED_IN_TERMINAL, type Answered, askThroughHook, Turns } from "./agent-hook.js";
import { OpencodeSession, type PermissionReply, type Post } from "./opencode-session.js";

const ASKING_TOOLS = /^askpanel_(elicit|ask_user_question|review_changes|review_document)$/;

interface Context {
  /** A plugin's client has no method for questions, but its transport reaches a server that has no port too. */
  client: {
    _client: {
      post(request: { url: string; query: object; body?: unknown }): Promise<{ error?: unknown } | undefined>;
    };
  };
  directory: string;
  worktree?: string;
}
interface Event {
  type: string;
  properties: {
    id?: string;
    sessionID?: string;
    requestID?: string;
    status?: { type: string };
    info?: { parentID?: string; role?: string; agent?: string; model?: unknown };
    part?: { type: string; text?: string; time?: { end?: number } };
  };
}
interface Hooks {
  event(input: { event: Event }): Promise<void>;
  "tool.execute.after"(call: { tool: string; sessionID: string }, result: unknown): Promise<void>;
  dispose(): Promise<void>;
}
/** A text is a refusal. `message` is for the model, once the answers have ended its turn. */
type QuestionReply = string | { answers: unknown; message?: string };

export default function askpanel({ client, directory, worktree }: Context): Promise<Hooks> {
  const [open, sessions] = [new Map<string, AbortController>(), new Map<string, OpencodeSession>()];
  const turns = new Turns("opencode", directory);
  // Its client returns a refusal, and does not throw it.
  const post: Post = (url, body) =>
    client._client.post({ url, query: { directory }, body }).then(
      (result) => !result?.error,
      () => false,
    );

  function sessionOf(id = ""): OpencodeSession {
    const session = sessions.get(id) ?? new OpencodeSession(id, post);
    sessions.set(id, session);
    return session;
  }

  async function ask<Reply>({ type, properties }: Event): Promise<Answered<Reply> | undefined> {
    const [id, panel] = [properties.id ?? "", new AbortController()];
    open.set(id, panel);
    const answered = await askThroughHook<Reply>(
      "opencode",
      { ...properties, event: type, worktree },
      directory,
      panel.signal,
    );
    open.delete(id);
    return answered;
  }

  async function askQuestion(event: Event, id: string, session: OpencodeSession): Promise<void> {
    const answered = await ask<QuestionReply>(event);
    if (!answered) return;
    const { reply } = answered;
    const [verb, body] = typeof reply === "string" ? ["reject"] : ["reply", { answers: reply.answers }];
    const message = typeof reply === "string" ? undefined : reply.message;
    const turnEnd = message === undefined ? undefined : session.turnEnd();
    const isTaken = await post(`/question/${encodeURIComponent(id)}/${verb}`, body);
    await turnEnd;
    answered.sendReceipt(isTaken && (message === undefined || (await session.sendMessage(message))));
  }

  async function askPermission(event: Event, id: string, session: OpencodeSession): Promise<void> {
    session.addPermission(id);
    const answered = await ask<PermissionReply>(event);
    if (answered) await session.answerPermission(id, answered);
  }

  async function wake(session: OpencodeSession, result: unknown): Promise<void> {
    const answered = await askThroughHook<string>("opencode", { event: "tool.returned", result }, directory);
    answered?.sendReceipt(await session.sendMessage(answered.reply));
  }

  async function take(event: Event): Promise<void> {
    const { id = "", sessionID, requestID = "", status, info, part } = event.properties;
    const session = sessionOf(sessionID);
    switch (event.type) {
      case "question.asked":
        return askQuestion(event, id, session);
      case "permission.asked":
        return askPermission(event, id, session);
      case "question.replied":
      case "question.rejected":
      case "permission.replied":
        open.get(requestID)?.abort(ANSWERED_IN_TERMINAL);
        return session.removePermission(requestID);
      case "session.created":
        session.isChild = info?.parentID !== undefined;
        break;
      case "message.updated":
        if (info?.role === "user") session.speaker = { agent: info.agent, model: info.model };
        break;
      case "message.part.updated":
        // Only the model's own words have an end.
        if (part?.type === "text" && part.time?.end) session.lastWords = part.text;
        break;
      case "session.status":
        if (status?.type !== "idle") turns.begin(session.id);
        break;
      case "session.idle":
        session.onIdle?.();
        if (!session.isChild) turns.end(session.id, session.lastWords);
        session.lastWords = undefined;
        break;
    }
  }

  // Its own dialogs show meanwhile, and stay if anything fails here. It must not wait for any of this.
  const inBackground = (work: Promise<void>): Promise<void> => {
    work.catch(() => undefined);
    return Promise.resolve();
  };
  return Promise.resolve({
    event: ({ event }) => inBackground(take(event)),
    "tool.execute.after": ({ tool, sessionID }, result) =>
      ASKING_TOOLS.test(tool) ? inBackground(wake(sessionOf(sessionID), result)) : Promise.resolve(),
    dispose: () => turns.clear(),
  });
}
