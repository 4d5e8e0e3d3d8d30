import { isOfCampaign } from './campaign/result.js';
import type { RunStats, Spread } from './result.js';

/**
 * Stands for all that decides which fights a seed gives: the dice, the built-in rules and the built-in policies. It is
 * a digest of test/fixtures/signature.txt, and a test fails until it is brought up to date with that file.
 */
export const SIGNATURE = 'b1c08ceeb726';

/** Whether its trial numbers tell the same fights in this version. */
export const isReplayable = ({ signature }: RunStats): boolean => signature === SIGNATURE;

/** The same figures with no example of any, so that nothing that is made from them can offer one. */
export function withoutTrials<R extends RunStats>(result: R): R {
  const bare = <S extends Spread>(spread: S): S => ({ ...spread, firstTrials: {} });
  const each = <T>(things: Record<string, T>, change: (thing: T) => T): Record<string, T> =>
    Object.fromEntries(Object.entries(things).map(([id, thing]) => [id, change(thing)]));
  return {
    ...result,
    ...(isOfCampaign(result) && { encounters: each(result.encounters, (one) => ({ ...one, firstEnd: null })) }),
    firstDraw: null,
    firstTimeout: null,
    sides: each(result.sides, (side) => ({ ...side, firstTrial: null, firstEndings: {} })),
    rounds: bare(result.rounds),
    units: each(result.units, (unit) => ({
      ...unit,
      hp: bare(unit.hp),
      crew: each(unit.crew, (character) => ({ ...character, hp: bare(character.hp) })),
    })),
  };
}
