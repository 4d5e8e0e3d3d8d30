// Findings on what one unit can do to another. Every figure in them is exact.

import { sum } from 'simple-statistics';
import type { Option } from '../engine/decisions.js';
import type { Blow } from '../engine/forecast.js';
import type { Unit, Weapon } from '../engine/pieces.js';
import { amount, capitalised, listed, spelt, whole } from '../words.js';
import { ammoOf, type Effects, type Exact } from './effects.js';
import type { RunStats, UnitStats } from './result.js';

export const MOST_OF_A_KIND = 3;
/** Means that differ by less are the same, added up in another order. */
const ROUNDING = 1e-9;

/** What one of the scenario's units can aim at the vehicle of another. */
interface Matchup {
  readonly unit: UnitStats;
  readonly enemy: UnitStats;
  readonly target: Unit;
  readonly shots: Map<Weapon, Option[]>;
  /** The options that need no weapon. */
  readonly blows: Option[];
}

export function matchupFindings(effects: Effects, stats: RunStats): string[][] {
  return [uselessWeapons, ammoCeiling, trades].map((find) => {
    const found = new Set<string>();
    effects.renewAllowance();
    for (const unit of effects.units) {
      if (found.size >= MOST_OF_A_KIND || effects.isSpent) break;
      for (const matchup of matchupsOf(effects.optionsOf(unit), stats))
        if (found.size < MOST_OF_A_KIND) for (const sentence of find(matchup, effects)) found.add(sentence);
    }
    return [...found];
  });
}

function matchupsOf(options: readonly Option[], { units }: RunStats): Matchup[] {
  const matchups = new Map<Unit, Matchup>();
  for (const option of options) {
    const { unit, target, weapon, victim } = option;
    if (target === null || victim !== null) continue;
    if (!matchups.has(target))
      matchups.set(target, {
        unit: units[unit.group],
        enemy: units[target.group],
        target,
        shots: new Map(),
        blows: [],
      });
    const { shots, blows } = matchups.get(target) as Matchup;
    if (weapon === null) blows.push(option);
    else shots.set(weapon, [...(shots.get(weapon) ?? []), option]);
  }
  return [...matchups.values()];
}

/** A forecast that read anything which can change is true only of the start. */
const hedged = (always: boolean, sentence: string): string => (always ? sentence : `As the fight starts, ${sentence}`);

/** Whether in some fight the enemy lost more than these shots can deal, with no other option seen to account for it. */
function isContradicted({ enemy, target }: Matchup, shots: readonly Option[], most: number, effects: Effects): boolean {
  if (Object.keys(enemy.hp.histogram).every((left) => enemy.hp.max - Number(left) <= most)) return false;
  const others = effects.units.flatMap((unit) => effects.optionsOf(unit)).filter((option) => !shots.includes(option));
  return !others.some((option) => effects.isSeenToHurt(option, target));
}

function uselessWeapons(matchup: Matchup, effects: Effects): string[] {
  const { unit, enemy, target, shots } = matchup;
  return [...shots].flatMap(([weapon, options]) => {
    const harms = effects.legalAmong(options).map((option) => effects.harm(option, target));
    if (harms.length === 0 || harms.some(({ kind }) => kind !== 'never' && kind !== 'none-direct')) return [];
    const gun = `${unit.name}'s ${weapon.name}`;
    const reasons = harms.flatMap((harm) => (harm.kind === 'never' ? [harm.reason] : []));
    if (reasons.length < harms.length)
      return isContradicted(matchup, options, 0, effects)
        ? []
        : `${gun} does no direct damage to ${enemy.name}, whatever is rolled.`;
    return `${gun} cannot hurt ${enemy.name}${reasons[0] ? `: ${reasons[0]}` : ', whatever is rolled'}.`;
  });
}

/** What it does to the vehicle, if damage is all that it does to it. */
function damageTo(unit: Unit, { blows }: Pick<Exact, 'blows'>): Pick<Blow, 'mean' | 'most'> | null {
  const blow = blows.find(({ actor }) => actor === unit);
  return blow === undefined ? { mean: 0, most: 0 } : blow.out === 0 && blow.least === 0 ? blow : null;
}

/** Whether no state lets a shot deal more than it does at the start, at most or on average. */
function isAtItsBest(shot: Option, target: Unit, effects: Effects): boolean {
  if (effects.ruleset.game.bestAtStart?.includes(shot.action) && effects.isPlain(shot)) return true;
  const exact = effects.exact(shot) as Exact;
  if (exact.marksTarget) return false;
  const first = damageTo(target, exact) as Blow;
  return effects.isAlways(shot, (forecast) => {
    const damage = damageTo(target, forecast);
    return damage !== null && damage.most <= first.most && damage.mean <= first.mean + ROUNDING;
  });
}

function ammoCeiling(matchup: Matchup, effects: Effects): string[] {
  const { unit, enemy, target, shots } = matchup;
  const guns: { name: string; count: number; mean: number; most: number }[] = [];
  let always = true;
  for (const [weapon, options] of shots) {
    const legal = effects.legalAmong(options);
    const count = ammoOf(weapon) * unit.count;
    if (legal.length !== 1 || effects.influence.mayReceive(legal[0].unit, ['reload'])) return [];
    if (count === Number.POSITIVE_INFINITY && effects.harm(legal[0], target).kind === 'some') return [];
    const exact = effects.exact(legal[0]);
    const damage = exact && damageTo(target, exact);
    if (!exact || !damage) return [];
    always &&= exact.always;
    if (damage.most > 0) guns.push({ name: weapon.name, count, mean: damage.mean, most: damage.most });
  }
  const [mean, most] = (['mean', 'most'] as const).map((part) => sum(guns.map((gun) => gun.count * gun[part])));
  if (guns.length === 0 || !(mean < enemy.hp.max) || amount(mean) === amount(enemy.hp.max)) return [];
  const options = [...shots.values()].flatMap((each) => effects.legalAmong(each));
  if (!options.every((shot) => isAtItsBest(shot, target, effects))) return [];
  if (isContradicted(matchup, options, most, effects)) return [];

  const load = listed(guns.map(({ name, count }) => `${spelt(count)} ${name} ${count === 1 ? 'shot' : 'shots'}`));
  const owned = unit.count > 1 ? `with ${whole(unit.count)} of ${unit.name}, their ${load}` : `${unit.name}'s ${load}`;
  const hp = `${enemy.name}'s ${whole(enemy.hp.max)} ${effects.ruleset.terms.hp}`;
  const deal =
    most < enemy.hp.max
      ? `can deal at most ${whole(most)} of ${hp}, and on average ${amount(mean)} if all are fired at it`
      : `would deal on average only ${amount(mean)} of ${hp}, if all were fired at it`;
  return [hedged(always, `${always && unit.count > 1 ? capitalised(owned) : owned} ${deal}.`)];
}

/** What a blow that was ever chosen deals, and what it costs its dealer. */
function trades({ unit, enemy, target, blows }: Matchup, effects: Effects): string[] {
  return blows.flatMap((option) => {
    const { action } = option;
    // The report gives what abilities dealt.
    if (option.rule.isAbility) return [];
    if (!Object.hasOwn(unit.actions, action) || effects.ruleset.game.harmless?.includes(action)) return [];
    const exact = effects.exact(option);
    const [dealt, taken] = [target, option.unit].map((vehicle) => exact && damageTo(vehicle, exact));
    if (!exact || !dealt || !taken || dealt.most + taken.most === 0) return [];
    const isMore = taken.mean > dealt.mean && amount(taken.mean) !== amount(dealt.mean);
    const isSafe = exact.always && exact.blows.every((blow) => blow.unit !== option.unit);
    const cost =
      taken.most > 0
        ? ` and takes ${amount(taken.mean)} itself${isMore ? ', which is more than it deals' : ''}`
        : isSafe
          ? ' and takes none itself'
          : '';
    const when = `${exact.always ? 'When' : 'when'} ${unit.name} chooses ${action} against ${enemy.name}`;
    return hedged(exact.always, `${when}, it deals ${amount(dealt.mean)} damage on average${cost}.`);
  });
}
