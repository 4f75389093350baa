// How answers get from an MCP Apps widget to the server, and then to the model.

import type { Delivery, Payload } from "../host.js";
import { reasonOf } from "../json.js";
import { METHOD_NOT_FOUND, type Rpc } from "./rpc.js";
import { deliveryOf } from "./tool-result.js";
import { TIMED_OUT, within } from "./waiting.js";

const MESSAGE_SECONDS = 10;

export interface Route {
  rpc: Rpc;
  tool: string;
  /** Whether the host said that it calls tools. If not, an error may just be its way to say no. */
  isAdvertised: boolean;
  /** The asks whose answers must stay out of the chat. */
  secrets: string[];
}

/** The model sees no tool call of ours. This text counts as the person's, so none of the request's goes in. */
async function tellModel(rpc: Rpc, { token, answers }: Payload): Promise<boolean> {
  const content = [{ type: "text", text: `I answered in the panel.\n${JSON.stringify({ token, answers })}` }];
  const reply = await within(MESSAGE_SECONDS, rpc.request("ui/message", { role: "user", content }));
  return reply !== TIMED_OUT && !reply.error && reply.result.isError !== true;
}

/** Hosts serve calls that they do not advertise, so each way is simply tried. */
export async function deliver({ rpc, tool, isAdvertised, secrets }: Route, payload: Payload): Promise<Delivery> {
  const forChat = {
    ...payload,
    answers: payload.answers.filter(({ id, value }) => value === null || !secrets.includes(id)),
  };
  const reply =
    payload.token === undefined ? undefined : await rpc.request("tools/call", { name: tool, arguments: payload });
  if (reply?.result) {
    const delivery = deliveryOf(reply.result);
    if (delivery.kind === "accepted") void tellModel(rpc, forChat);
    return delivery;
  }
  const failure = reply && reply.error.code !== METHOD_NOT_FOUND ? reasonOf(reply.error) : undefined;
  const mayUseChat = forChat.answers.length === payload.answers.length && (failure === undefined || !isAdvertised);
  if (mayUseChat && (await tellModel(rpc, payload))) return { kind: "accepted" };
  return failure === undefined ? { kind: "no-way-back" } : { kind: "failed", reason: failure };
}
