import { type Dice, dice } from '../../game/index.js';
import type { Source } from './declared.js';

export const TWO_D6 = dice('2d6');
export const BEST_TWO_OF_3D6 = dice('3d6kh2');

const someD6: Dice[] = [];
export const d6s = (count: number): Dice => (someD6[count] ??= dice(`${count}d6`));

export function countHit(
  tally: Source,
  rolled: number,
  absorbed: number,
  dealt: number,
  taken = rolled - absorbed,
): void {
  tally.hits++;
  tally.rolled += rolled;
  tally.absorbed += absorbed;
  tally.changed += taken - (rolled - absorbed);
  tally.dealt += dealt;
}
