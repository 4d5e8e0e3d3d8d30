// What LARA adds to the findings that every game gets.

import { type Run, words } from '../../game/index.js';
import type { Lara, Option, Unit } from './declared.js';
import type { LaraDetails } from './details.js';

const { listed, percent } = words;

export const causes = {
  attack: 'gunfire',
  'personal-weapon': 'shots at the crew',
  ram: 'rams',
  recoil: 'the recoil of their own rams',
};

export const harmless = ['close', 'disengage', 'escape', 'boost-close', 'boost-disengage', 'pass'];

/** A crew is at its best as the fight starts. */
export const bestAtStart = ['attack'];

/** For the same reason, what cannot hurt then never can. */
export function whyHarmless(self: Unit, { target, weapon, victim }: Option): string {
  if (weapon === null) return `it has Physical ${self.physical}, against Reduce ${target.reduce}`;
  const most = Math.max(0, weapon.damage.max);
  if (victim !== null) return most === 0 ? 'it deals no damage' : `no roll reaches DEF ${victim.def} with Protect`;
  return most <= target.reduce
    ? `it deals at most ${most}, against Reduce ${target.reduce}`
    : `no roll reaches DEF ${target.def}`;
}

export const findings = (run: Run<Lara, LaraDetails>): string[][] => [armour(run), tempo(run)];

function armour({ units, details }: Run<Lara, LaraDetails>): string[] {
  return units.flatMap(({ unit: { id }, name }) => {
    const blows = details.damage.filter(({ unit, source }) => unit === id && (source === 'attack' || source === 'ram'));
    const total = (part: 'absorbed' | 'rolled'): number => blows.reduce((sum, each) => sum + each[part], 0);
    const share = total('absorbed') / total('rolled');
    return share >= 1 / 3
      ? `Reduce absorbs ${percent(share, 0)} of the damage that ${name} rolls against vehicles.`
      : [];
  });
}

/** Only the winner of a manoeuvre roll acts, so a side's share of the actions is its share of the rolls. */
function tempo({ sides, units }: Run<Lara>): string[] {
  const won = sides.map(() => 0);
  for (const { unit, decisions } of units) won[unit.side] += decisions.action ?? 0;
  const all = won.reduce((sum, count) => sum + count);
  const shares = sides.map((name, side) => `${percent(won[side] / all, 0)} to ${name}`);
  return all > 0 ? [`The manoeuvre rolls that have a winner go ${listed(shares)}.`] : [];
}
