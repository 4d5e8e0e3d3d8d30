const NUMBER = /^[+-]?(\d+(_\d+)*(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[1-9]\d{0,2}(,\d{3})+$/;

/** `100.000` is a hundred in some countries and a hundred thousand in others. */
export const isAmbiguous = (text: string): boolean => /^[1-9]\d{0,2}\.000$/.test(text);

/** A number as people type one: `+3`, `100_000`, `100,000`, `1e5`. */
export function numberIn(text: string): number | undefined {
  const plain = text.normalize('NFKC').trim().replace(/^[−–]/, '-');
  if (isAmbiguous(plain) || !(NUMBER.test(plain) || GROUPED.test(plain))) return undefined;
  // Adding 0 turns -0 into 0.
  return Number(plain.replace(/[_,]/g, '')) + 0;
}

/** Also `x2`, `2×`, `1/2` and `150%`. */
export function multiplierIn(text: string): number | undefined {
  const plain = text.normalize('NFKC').replace(/^[x×*]|[x×]$/i, '');
  const [top, bottom = '1', ...rest] = plain.replace(/%$/, '/100').split(/[/⁄]/);
  const figure = (numberIn(top) ?? Number.NaN) / (numberIn(bottom) ?? Number.NaN);
  return rest.length === 0 && Number.isFinite(figure) ? figure : undefined;
}
