// Thirteen bits in two characters, which takes 8% less room than base64. The page for chat hosts needs that.

/** Printable ASCII, without what could end a script or needs an escape in JSON. */
const DIGITS = Array.from({ length: 94 }, (_, at) => 33 + at).filter(
  (code) => !'<"\\'.includes(String.fromCharCode(code)),
);

/** The first digit counts the bytes at the end that are only padding. */
export function toBase91(bytes: Uint8Array): string {
  const digits = [Math.floor((Math.ceil((bytes.length * 8) / 13) * 13) / 8) - bytes.length];
  for (let bit = 0; bit < bytes.length * 8; bit += 13) {
    const [low = 0, middle = 0, high = 0] = bytes.subarray(bit >> 3, (bit >> 3) + 3);
    const value = ((low | (middle << 8) | (high << 16)) >> (bit & 7)) & 0x1fff;
    digits.push(value % 91, Math.floor(value / 91));
  }
  return digits.map((digit) => String.fromCharCode(DIGITS[digit] ?? 0)).join("");
}

export function fromBase91(text: string): Uint8Array {
  const values = new Uint8Array(128);
  DIGITS.forEach((code, value) => (values[code] = value));
  const digit = (at: number): number => values[text.charCodeAt(at)] ?? 0;
  const bytes = new Uint8Array(((text.length >> 1) * 13) >> 3);
  for (let at = 1, bits = 0, count = 0, length = 0; at < text.length; at += 2) {
    bits |= (digit(at) + 91 * digit(at + 1)) << count;
    for (count += 13; count >= 8; count -= 8, bits >>= 8) bytes[length++] = bits;
  }
  return bytes.subarray(0, bytes.length - digit(0));
}
