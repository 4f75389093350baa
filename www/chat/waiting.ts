export const TIMED_OUT = Symbol("timed out");

/** A host may ask the person before it calls a tool, so this is longer than the wait for a server. */
export const TOOL_SECONDS = 60;

export async function within<T>(seconds: number, promise: Promise<T>): Promise<T | typeof TIMED_OUT> {
  let timer: number | undefined;
  const deadline = new Promise<typeof TIMED_OUT>((resolve) => {
    timer = window.setTimeout(resolve, seconds * 1000, TIMED_OUT);
  });
  try {
    return await Promise.race([promise, deadline]);
  } finally {
    clearTimeout(timer);
  }
}
