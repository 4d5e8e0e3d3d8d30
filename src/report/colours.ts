// Six of Okabe and Ito's colour-blind-safe colours, then a purple and an olive that show on both light and dark.
export const PALETTE = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#8c6bd8', '#999933'];
export const GREY = '#a0a4ab';
export const SLATE = '#666c77';

/** A side has the same colour everywhere. */
export function colourOf({ sides }: { sides: Record<string, unknown> }, side: string): string {
  return PALETTE[Object.keys(sides).indexOf(side)];
}
