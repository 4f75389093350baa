// Draws Mermaid diagrams in a worker, which can be ended if a diagram takes too long.

import workerSource from "#diagram-worker";

import { TIMED_OUT, within } from "../waiting.js";

const MOST_SECONDS = 5;

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

function startWorker(): Worker {
  const url = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  return new Worker(url);
}

async function drawNow(source: string): Promise<string | undefined> {
  const drawing = (worker ??= startWorker());
  const reply = new Promise<string | undefined | typeof TIMED_OUT>((resolve) => {
    drawing.onmessage = ({ data }: MessageEvent<string | undefined>) => {
      resolve(data);
    };
    // The library has crashed, or a policy forbids workers. Neither is an error of the page.
    drawing.onerror = (error) => {
      error.preventDefault();
      resolve(TIMED_OUT);
    };
  });
  drawing.postMessage(source);
  const svg = await within(MOST_SECONDS, reply);
  if (svg !== TIMED_OUT) return svg;
  drawing.terminate();
  worker = undefined;
  return undefined;
}

/** Resolves with the SVG of a diagram, if it can be drawn. */
export function draw(source: string): Promise<string | undefined> {
  const drawn = queue.then(() => drawNow(source)).catch(() => undefined);
  queue = drawn;
  return drawn;
}
