import { sum } from 'simple-statistics';
import type { Field } from '../../engine/field.js';
import { PLANS, type Plan, placeOfPlan, type ShadowrunAction } from './actions.js';
import { BOXES } from './damage.js';
import type { ShadowrunScenario } from './schema.js';
import { Stance } from './stance.js';
import type { Vehicle } from './state.js';

/** Ammo is followed for this many of a unit's guns. Any more that can run out are not counted on. */
const FOLLOWED_GUNS = 4;

/** What never changes about a unit, and its stances so far. A unit's copies share one. */
export class Profile {
  readonly mayRam: boolean;
  readonly mayLeave: boolean;
  /** Whether it is trying to win by escaping. */
  readonly runs: boolean;
  /** The places of the guns that can run out. */
  readonly limited: readonly number[];
  /** How many its stances hold. */
  matchups = 0;
  private readonly stances: Stance[];
  private made = 0;

  constructor(
    readonly scenario: ShadowrunScenario,
    /** The first copy. Only its stats are read. */
    readonly unit: Vehicle,
    wouldRun: boolean,
  ) {
    const may = (action: ShadowrunAction): boolean =>
      !Object.values(scenario.sides)[unit.side].forbid?.actions?.includes(action);
    this.mayRam = may('ram');
    this.mayLeave = may('escape') && (may('flee') || may('flee-one'));
    this.runs = wouldRun && this.mayLeave;
    const limited = unit.guns.filter(({ stats }) => stats.ammo !== undefined);
    this.limited = limited.slice(0, FOLLOWED_GUNS).map(({ index }) => index);
    this.stances = new Array(2 ** this.limited.length * (unit.fullPool + 1) * PLANS.length * 4 * (BOXES + 1));
  }

  of(unit: Vehicle): Stance {
    let loaded = 0;
    for (let place = 0; place < this.limited.length; place++)
      if (unit.guns[this.limited[place]].ammo > 0) loaded |= 1 << place;
    return this.stance(unit.hp, unit.driver.penalty, unit.pool, unit.plan, loaded);
  }

  stance(hp: number, wounds: number, pool: number, plan: Plan, loaded: number): Stance {
    const planned = placeOfPlan(plan);
    const key = (((loaded * (this.unit.fullPool + 1) + pool) * PLANS.length + planned) * 4 + wounds) * (BOXES + 1) + hp;
    this.stances[key] ??= new Stance(this, this.made++, hp, wounds, pool, plan, loaded);
    return this.stances[key];
  }
}

/** Working out the odds takes longer than a batch of fights, so those of the last few scenarios are kept. */
const recent = new Map<string, readonly Profile[]>();
const MOST_RECENT = 4;
/** About 100 MB, which only a long run of a crowded fight reaches. */
const MOST_MATCHUPS = 250_000;

/** By unit. Each unit that has to escape is taken to try, unless its side is the one that `stays`. */
export function profilesOf(
  scenario: ShadowrunScenario,
  field: Field<Vehicle>,
  stays: number | null,
): readonly Profile[] {
  const runs = field.units.map((unit) => field.mustEscape(unit) && unit.side !== stays);
  const key = JSON.stringify([scenario, runs]);
  const kept = [...recent.values()].flatMap((profiles) => [...new Set(profiles)]);
  if (sum(kept.map(({ matchups }) => matchups)) > MOST_MATCHUPS) recent.clear();
  const known = recent.get(key);
  if (known) return known;

  const profiles: Profile[] = [];
  for (const unit of field.units)
    profiles.push(unit.id === unit.group ? new Profile(scenario, unit, runs[unit.index]) : profiles[unit.index - 1]);
  if (recent.size === MOST_RECENT) recent.clear();
  recent.set(key, profiles);
  return profiles;
}
