// What each kind of unit could do as the fight starts, at once or after a preparation. Races are reckoned from that.

import { UNLIMITED } from '../../engine/cells.js';
import type { Option } from '../../engine/decisions.js';
import type { Forecast } from '../../engine/forecast.js';
import type { Unit } from '../../engine/pieces.js';
import { type Follower, type Foresight, optionsOf, type Prospect } from './foresight.js';
import { blowsOf, Lives } from './lives.js';

/** A chance of escaping is worth more than that share of the way: it can come at once, and wearing down cannot. */
export const ESCAPE = 3;
const LONG_SHOT = 0.25;

export interface Way {
  readonly first: Option;
  readonly follower: Follower | null;
  /** Who takes it, and at which decision. Ways of one turn exclude each other. */
  readonly turn: string;
  readonly isOnceARound: boolean;
  /** Its weapon's place among the unit's, or −1, and how often it can be taken in a fight. */
  readonly weapon: number;
  readonly shots: number;
  /** The shares that it takes of its target's two lives and of its own vehicle, and that it gains of the way out. */
  readonly harms: readonly number[];
  readonly recoil: number;
  readonly exit: number;
}

/** The share of the way out that an option gains. */
export function exitOf({ unit }: Option, { escapes, advances }: Forecast): number {
  if (escapes > 0) return ESCAPE * escapes;
  const own = advances.find((advance) => advance.unit === unit);
  // Where one step is a long shot, the rest of the way will be too.
  return own ? own.share * Math.min(1, own.chance / LONG_SHOT) : 0;
}

export class Ways {
  readonly lives: Lives;
  /** The first action that prepares a blow, or none. */
  readonly preparation: string;
  /** By the first unit of each kind on each side, what it could do to the first enemy of each kind or to nobody. */
  private readonly openings = new Map<Unit, Prospect[]>();
  private readonly known = new Map<string, Way[]>();

  constructor(private readonly foresight: Foresight) {
    const { layout } = foresight;
    const { units, start, actions } = foresight.table;
    for (const unit of units.filter((each) => layout.standIn(each, each) === each)) {
      const options = optionsOf(unit).filter(({ target }) => !target || layout.standIn(target, unit) === target);
      const runs = (option: Option): boolean => layout.runaways[unit.index] && !foresight.isStrike(option);
      this.openings.set(
        unit,
        foresight.legal(options, start).map((option) => foresight.prospect(option, start, runs(option))),
      );
    }
    const all = [...this.openings.values()].flat();
    this.lives = new Lives(
      foresight,
      all.flatMap(({ option, forecast, followers }) => [{ option, forecast, state: start }, ...followers]),
    );
    const preparing = all
      .filter(({ followers }) => followers.some(({ forecast }) => forecast.hurts))
      .map(({ option }) => option.action);
    this.preparation =
      Object.keys(actions).find((id) => actions[id].decision === 'action' && preparing.includes(id)) ?? '';
  }

  /** Those that harm a target, or with none, those that lead out. */
  of(real: Unit, realTarget: Unit | null): readonly Way[] {
    const { layout } = this.foresight;
    const [unit, target] = [layout.standIn(real, real), realTarget && layout.standIn(realTarget, real)];
    const key = `${unit.index} ${target?.index}`;
    if (!this.known.has(key)) {
      const ways = (this.openings.get(unit) as Prospect[])
        .filter(({ option }) => option.target === null || option.target === (target ?? option.target))
        .flatMap((prospect) => [null, ...prospect.followers].map((follower) => this.wayOf(prospect, follower, target)));
      this.known.set(
        key,
        ways.filter(({ harms, exit }) => (target ? harms[0] + harms[1] : exit) > 0),
      );
    }
    return this.known.get(key) as Way[];
  }

  private wayOf(prospect: Prospect, follower: Follower | null, target: Unit | null): Way {
    const { foresight, lives } = this;
    const { start, abilities } = foresight.table;
    const { option, forecast } = follower ?? prospect;
    const { unit, character, weapon, rule } = option;
    const share = (receiver: Unit | null, isVehicle: boolean): number =>
      blowsOf(option, forecast)
        .filter((blow) => blow.unit === receiver && (blow.actor === receiver) === isVehicle)
        .reduce((sum, blow) => sum + Math.max(0, lives.rateOf(blow)), 0);
    const [dents, wounds] = [share(target, true), share(target, false)];
    // Where a wound is all that puts the vehicle out, that is part of the wound.
    const isWound = wounds > 0 && !forecast.blows.some(({ actor, most }) => actor === target && most > 0);

    const left = (follower?.state ?? start).slice();
    const writes = forecast.outcomes[0]?.writes ?? [];
    for (let place = 0; place < writes.length; place += 2) left[writes[place]] = writes[place + 1];
    const ammo = weapon && start[weapon._at] !== UNLIMITED ? start[weapon._at] : undefined;
    const uses = abilities && rule.isAbility ? foresight.table.scenario.abilities?.[option.action].uses : undefined;
    return {
      first: prospect.option,
      follower,
      turn: `${character?._place} ${rule.decision}`,
      isOnceARound: forecast.repeats > 0.5 && foresight.legal([option], left).length === 0,
      weapon: weapon ? unit._weapons.indexOf(weapon) : -1,
      shots: ammo ?? uses ?? Number.POSITIVE_INFINITY,
      harms: isWound ? [0, wounds + dents] : [dents, wounds],
      recoil: share(unit, true),
      exit: exitOf(option, forecast),
    };
  }
}
