// The part of pi's interface for extensions that askpanel uses.

export interface PiContext {
  hasUI: boolean;
  ui: { confirm(title: string, message: string, options: { signal: AbortSignal }): Promise<boolean> };
  /** Aborts when the person interrupts the turn. */
  signal?: AbortSignal;
}

export interface ToolCall {
  toolName: string;
  input: Record<string, unknown>;
}

export interface Block {
  block: true;
  reason: string;
}

interface Message {
  role: string;
  content: string | { type: string; text?: string }[];
}

export interface Pi {
  registerTool(tool: object): void;
  registerFlag(name: string, options: { description: string; type: "boolean" }): void;
  getFlag(name: string): unknown;
  sendMessage(
    message: { customType: string; content: string; display: boolean },
    options: { deliverAs: "steer" | "followUp"; triggerTurn?: boolean },
  ): void;
  on(event: "tool_call", handler: (call: ToolCall, context: PiContext) => Promise<Block | undefined>): unknown;
  on(
    event: "agent_start" | "agent_end" | "session_shutdown",
    handler: (event: { messages?: Message[] }) => unknown,
  ): unknown;
}
