// pi asks for no permission by itself. With a flag, this asks in its terminal and in the inbox, and the first answer wins.
import { ANSWERED_IN_TERMINAL, askThroughHook } from "./agent-hook.js";
import type { Block, Pi, PiContext, ToolCall } from "./pi-api.js";

const FLAG = "ask-permission";
const READING_TOOLS = ["read", "grep", "find", "ls", "ask_user_question"];
const DENIED: Block = { block: true, reason: "The person did not allow this." };

/** A reason denies. `input` is the corrected one, and `note` tells the model of it. */
interface Reply {
  reason?: string;
  input?: object;
  note?: string;
}

/** JSON leaves some characters raw that drive a terminal, or reorder a line. */
const asPlainText = (input: object): string =>
  JSON.stringify(input, null, 2).replace(
    /(?!\n)[\p{Cc}\p{Cf}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16) ?? ""}}`,
  );

async function decide(
  pi: Pi,
  { toolName, input }: ToolCall,
  { hasUI, ui, signal }: PiContext,
): Promise<Block | undefined> {
  const [panel, dialog] = [new AbortController(), new AbortController()];
  const unlessInterrupted = ({ signal: own }: AbortController): AbortSignal =>
    AbortSignal.any(signal ? [own, signal] : [own]);
  const inPanel = askThroughHook<Reply>(
    "pi",
    { event: "tool_call", toolName, input, hasDialog: hasUI },
    process.cwd(),
    unlessInterrupted(panel),
  );
  const inTerminal =
    hasUI && ui.confirm(`Allow ${toolName}?`, asPlainText(input), { signal: unlessInterrupted(dialog) });
  const first = await Promise.race([
    inPanel.then(async (answered) => answered ?? (await inTerminal)),
    ...(inTerminal ? [inTerminal] : []),
  ]);
  if (typeof first === "boolean") {
    panel.abort(ANSWERED_IN_TERMINAL);
    void inPanel.then((late) => late?.sendReceipt(false));
    return first ? undefined : DENIED;
  }
  dialog.abort();
  first.sendReceipt(true);
  const { reason, input: corrected, note } = first.reply;
  if (corrected && note) {
    for (const key of Object.keys(input)) Reflect.deleteProperty(input, key);
    Object.assign(input, corrected);
    pi.sendMessage({ customType: "askpanel", content: note, display: true }, { deliverAs: "steer" });
  }
  return reason === undefined ? undefined : { block: true, reason };
}

export function askForPermissions(pi: Pi): void {
  pi.registerFlag(FLAG, {
    description: "Ask before each command and edit, here and in askpanel's inbox",
    type: "boolean",
  });
  pi.on("tool_call", async (call, context) =>
    pi.getFlag(FLAG) === true && !READING_TOOLS.includes(call.toolName) ? decide(pi, call, context) : undefined,
  );
}
