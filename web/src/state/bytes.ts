// A file is held as one string that loses no byte. Each byte that is not part of
// valid UTF-8 becomes a lone surrogate, from U+DC80 to U+DCFF, which real text never has.

import { type Bytes, toBinary } from "../../engine/packing.js";

export const STRAY_BYTE = /[\udc80-\udcff]/u;

/** A real character that is not ASCII. */
export const UNICODE = /[^\p{ASCII}\udc80-\udcff\ufeff]/u;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

/** One well-formed UTF-8 character of several bytes, or else one stray byte. */
const NON_ASCII =
  /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}|[\x80-\xff]/g;

export function fromBytes(bytes: Uint8Array): string {
  const text = decoder.decode(bytes);
  if (!text.includes("\ufffd")) return text;
  return toBinary(bytes).replace(NON_ASCII, (run: string, at: number) =>
    run.length === 1
      ? String.fromCharCode(0xdc00 + run.charCodeAt(0))
      : decoder.decode(bytes.subarray(at, at + run.length)),
  );
}

export function toBytes(text: string): Bytes {
  if (!STRAY_BYTE.test(text)) return encoder.encode(text);
  const bytes = new Uint8Array(3 * text.length);
  let size = 0;
  text.split(/([\udc80-\udcff])/u).forEach((part, i) => {
    if (i % 2 === 1) bytes[size++] = part.charCodeAt(0) - 0xdc00;
    else if (part) size += encoder.encodeInto(part, bytes.subarray(size)).written;
  });
  return bytes.slice(0, size);
}
