/** A linear congruential generator, of which only the high bits are used. */
export function randomFrom(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const below = (count) => Math.floor((((state = Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * count);
  return { below, pick: (list) => list[below(list.length)] };
}
