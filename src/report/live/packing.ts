// Bytes as text, and text as fewer bytes, in a browser.

export const toBase64 = (bytes: Uint8Array): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

export const fromBase64 = (text: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));

/** Gzip, in base64. */
export async function packed(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('gzip'));
  return toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
}

/** It throws a RangeError as soon as there are more bytes than `most`, and another error if the text is damaged. */
export async function unpacked(text: string, most = Number.POSITIVE_INFINITY): Promise<string> {
  const reader = new Blob([fromBase64(text)]).stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0, piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.length;
    if (size > most) throw new RangeError('too large');
    pieces.push(piece.value);
  }
  return new Blob(pieces).text();
}
