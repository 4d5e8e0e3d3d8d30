// Shadowrun's own part of a run's JSON. All are totals over all fights.

import type * as game from '../../game/index.js';
import type { LEVELS } from './damage.js';
import type { Blows, Shadowrun, Tests, Unit } from './declared.js';

export interface Damage {
  /** How often each level was taken, after the vehicle's resistance. */
  levels: Record<(typeof LEVELS)[number], number>;
  boxes: number;
}

export interface WeaponUse {
  weapon: string;
  name: string;
  /** The character who holds it, or null if it is mounted. */
  owner: string | null;
  /** A success is a hit. */
  shots: Tests;
  /** Hits that could not get through are left out. */
  damage: Damage;
}

export interface UnitDetails {
  /** The turns in which one of its crew acted first. */
  actedFirst: number;
  /** The crashes that left it in the fight. Older results lack it. */
  stops?: number;
  /** A success beat every driver who opposed it. Those never tried are left out. */
  manoeuvres: Record<string, Tests>;
  /** Its rolls against others' manoeuvres. A success is one in which it was not beaten. Once stopped, it makes no roll. */
  opposing: Tests;
  /** A success avoids the crash. With no boxes left, or its driver down, it fails without a roll. */
  crashTests: Tests;
  /** How often a test that it rolled and failed put it out, by its fate. Older results lack it. */
  failedInto?: Record<'wrecked' | 'crashed', number>;
  /** What its rams dealt, and what it took from their recoil and from its own crashes. */
  collisions: Record<'ram' | 'recoil' | 'crash', Damage>;
  /** Those never fired are left out. */
  weapons: WeaponUse[];
}

export interface ShadowrunDetails {
  /** A unit's copies are added together. */
  units: Record<string, UnitDetails>;
}

export type Run = game.Run<Shadowrun, ShadowrunDetails>;
export type Detailed = Run['units'][number] & UnitDetails & { side: number };

export const unitsOf = ({ units, details }: Run): Detailed[] =>
  units.map((each) => ({ ...each, ...details.units[each.unit.id], side: each.unit.side }));

export const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0);

export function details(tallied: readonly game.Tallied<Shadowrun>[]): ShadowrunDetails {
  return { units: Object.fromEntries(tallied.map(({ unit }) => [unit.id, unitDetails(unit)])) };
}

function unitDetails({ tally, weapons, crew }: Unit): UnitDetails {
  const { ram, recoil, crash } = tally.collisions;
  const uses = [...weapons, ...crew.flatMap((character) => character.weapons)].map(({ id, name, owner, tally }) => ({
    weapon: id,
    name,
    owner: owner?.id ?? null,
    shots: tally.shots,
    damage: damageOf(tally.damage),
  }));
  return {
    ...tally,
    manoeuvres: Object.fromEntries(Object.entries(tally.manoeuvres).filter(([, { attempts }]) => attempts > 0)),
    collisions: { ram: damageOf(ram), recoil: damageOf(recoil), crash: damageOf(crash) },
    weapons: uses.filter(({ shots }) => shots.attempts > 0),
  };
}

function damageOf({ levels: [none, light, moderate, serious, deadly], boxes }: Blows): Damage {
  return { levels: { none, light, moderate, serious, deadly }, boxes };
}
