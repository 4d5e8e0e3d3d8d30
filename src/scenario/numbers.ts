const NUMBER = /^[+-]?(\d+(_\d+)*(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** A number as people type one: `+3`, `100_000`, `1e5`. */
export function numberIn(text: string): number | undefined {
  const plain = text.normalize('NFKC').trim().replace(/^[−–]/, '-');
  // Adding 0 turns -0 into 0.
  return NUMBER.test(plain) ? Number(plain.replaceAll('_', '')) + 0 : undefined;
}
