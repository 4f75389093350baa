// Serves the page, and the chat's route beside it.
import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";

import { defineConfig } from "vite";

import { chat } from "./server.js";
import { standIn } from "./stand-in.js";

// MODEL names a real one at Vercel's AI Gateway, which also needs AI_GATEWAY_API_KEY.
const model = process.env.MODEL ?? standIn;

async function serveChat(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const reply = await chat(model, new Request("http://localhost", { method: "POST", body: await buffer(request) }));
  response.writeHead(reply.status, [...reply.headers].flat());
  await reply.body?.pipeTo(new WritableStream({ write: (chunk) => void response.write(chunk) }));
  response.end();
}

export default defineConfig({
  // askpanel is a link to its repository here, which has its own copies of these.
  resolve: { dedupe: ["react", "ai", "@ai-sdk/react"] },
  server: { fs: { allow: [".", "../../lib"] } },
  plugins: [
    {
      name: "chat",
      configureServer({ middlewares }) {
        middlewares.use("/api/chat", (request, response, next) => void serveChat(request, response).catch(next));
      },
    },
  ],
});
