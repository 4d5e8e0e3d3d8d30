import type { Decision } from '../../engine/fight.js';
import { type BuiltInPolicy, type Player, perDecision, type Seat } from '../../engine/player.js';
import { type Plan, placeOfPlan } from './actions.js';
import { BOXES } from './damage.js';
import type { ShadowrunFight } from './fight.js';
import { Matchup, standing } from './matchup.js';
import { attackTn, manoeuvreTn, opposes, RANGE_TN } from './modifiers.js';
import { type Profile, profilesOf } from './profile.js';
import type { ShadowrunScenario } from './schema.js';
import type { Bearing, Gun, Move, Vehicle } from './state.js';

type ShadowrunSeat = Seat<ShadowrunFight, ShadowrunScenario>;

/** When a unit leaves a fight that its leaving will not win. */
type Retreat = 'never' | 'when-losing' | 'at-once';

/** In a retreat, any chance of shaking off an enemy comes before any shot. */
const URGENT = 1000;
/** One that has to escape does not turn to ram on a chance below this. Where nothing is likely to work, it runs. */
const LONG_SHOT = 0.05;

/** Takes the option that adds most to its chance of winning, as `Matchup` reckons it. */
class Tactician implements Player<Move> {
  private readonly fight: ShadowrunFight;
  private readonly range: number;
  /** By unit. */
  private readonly profiles: readonly Profile[];
  /** By decision: the options that could ever gain anything, and what to do if none does. */
  private readonly candidates: Move[][];
  private readonly idle: Move[];
  /** For the decision being made: its legal candidates, and its matchups by enemy. */
  private readonly legal: Move[] = [];
  private readonly matchups: Matchup[] = [];

  constructor(
    seat: ShadowrunSeat,
    private readonly retreat: Retreat,
    /** Whether its own unit that has to escape tries to. */
    getaway: boolean,
  ) {
    const { fight, scenario } = seat;
    this.fight = fight;
    this.range = RANGE_TN[scenario.setting.range];
    this.profiles = profilesOf(scenario, fight.field, getaway ? null : seat.side);
    this.candidates = perDecision(seat, ({ options, unit }) => {
      const { runs, mayLeave } = this.profiles[unit.index];
      const leaves = runs || (retreat !== 'never' && mayLeave);
      return options.filter(({ action, weapon, target }) => {
        if (action === 'attack') return (weapon as Gun).canHurt(target as Vehicle);
        if (action === 'flee' || action === 'flee-one' || action === 'escape') return leaves;
        return action !== 'wait' && !(action === 'pursue' && runs);
      });
    });
    this.idle = perDecision(seat, ({ options }) => options.find(({ action }) => action === 'wait') ?? options[0]);
  }

  choose(decision: Decision<Move>): Move {
    const { fight, legal } = this;
    const { unit, index } = decision;
    const candidates = this.candidates[index];
    let count = 0;
    for (let place = 0; place < candidates.length; place++) {
      const move = candidates[place];
      if (!fight.allows(move)) continue;
      // Neither an escape that wins nor a lone shot that can hurt needs any weighing.
      if (move.action === 'escape' && this.profiles[unit.index].runs === true) return move;
      legal[count++] = move;
    }
    if (count === 1 && legal[0].weapon !== null) return legal[0];
    let best = this.idle[index];
    if (count === 0) return best;

    const retreating = this.sizeUp(unit);
    // Some plan must be taken, but an action has to be better than waiting.
    let most = decision.kind === 'plan' ? Number.NEGATIVE_INFINITY : 0;
    for (let place = 0; place < count; place++) {
      const move = legal[place];
      const gain = retreating ? this.gainInRetreat(move) : this.gain(move);
      if (gain > most) {
        best = move;
        most = gain;
      }
    }
    return best;
  }

  /** Looks up the unit's matchups, and says whether it should retreat. */
  private sizeUp(unit: Vehicle): boolean {
    const profile = this.profiles[unit.index];
    const self = profile.of(unit);
    const wavering = this.retreat === 'when-losing' && unit.hp <= BOXES / 2;
    let losing = this.retreat === 'at-once';
    for (let place = 0; place < unit.bearings.length; place++) {
      const bearing = unit.bearings[place];
      const { enemy } = bearing;
      if (enemy.fate !== 'running') continue;
      const matchup = Matchup.of(self, this.profiles[enemy.index].of(enemy), standing(bearing));
      this.matchups[enemy.index] = matchup;
      losing ||= wavering && matchup.winning < 0.5;
    }
    return losing && profile.mayLeave && !profile.runs;
  }

  private gain(move: Move): number {
    const { action, unit, target } = move;
    const { runs } = this.profiles[unit.index];
    if (target === null) {
      if (action === 'escape') return 0;
      if (action === 'flee') return runs ? this.flight(move, false) : 0;
      const plan = placeOfPlan(action as Plan);
      let gain = 0;
      for (let place = 0; place < unit.bearings.length; place++) {
        const { enemy } = unit.bearings[place];
        if (enemy.fate === 'running') gain += this.matchups[enemy.index].plans[plan];
      }
      return gain;
    }
    const matchup = this.matchups[target.index];
    if (action === 'attack') return this.harmOf(move) * (1 - matchup.winning);
    if (action === 'ram') return runs && matchup.chance() < LONG_SHOT ? 0 : matchup.ram;
    if (action === 'position') return matchup.position;
    if (action === 'pursue') return matchup.pursue;
    return runs ? matchup.chance() * matchup.flight : 0;
  }

  private gainInRetreat(move: Move): number {
    switch (move.action) {
      case 'escape':
      case 'save-for-manoeuvre':
        return URGENT;
      case 'flee':
      case 'flee-one':
        return this.flight(move, true);
      case 'position':
        return this.matchups[(move.bearing as Bearing).enemy.index].chance();
      case 'attack':
        return this.harmOf(move);
      default:
        return 0;
    }
  }

  private flight(move: Move, retreating: boolean): number {
    const tn = manoeuvreTn(move);
    let gain = 0;
    for (let place = 0; place < move.unit.bearings.length; place++) {
      const bearing = move.unit.bearings[place];
      if (!opposes(move, bearing)) continue;
      const matchup = this.matchups[bearing.enemy.index];
      gain += matchup.chance(tn) * (retreating ? URGENT : matchup.flight);
    }
    return gain;
  }

  private harmOf(move: Move): number {
    const gun = move.weapon as Gun;
    const skill = move.actor.skillWith(gun);
    const { enemy } = this.matchups[(move.target as Vehicle).index];
    return enemy.harmOfShot(gun, skill + Math.min(skill, move.actor.pool), attackTn(move, this.range));
  }
}

export const policies: Record<string, BuiltInPolicy<ShadowrunFight, ShadowrunScenario>> = {
  aggressive: {
    description:
      'Shoots, rams, pursues or takes Position, whichever the odds favour after Armor, recoil and the risk of a crash. It never runs.',
    seat: (seat) => new Tactician(seat, 'never', false),
  },
  cautious: {
    description:
      'Fights like aggressive, but a vehicle breaks off once it is down to half its boxes and the odds are against it.',
    seat: (seat) => new Tactician(seat, 'when-losing', false),
  },
  evasive: {
    description:
      "Flees and escapes. Where the side's goal is to escape, its escorts stay and fight, and it rams a pursuer when that is the likelier way to win.",
    seat(seat) {
      const { goal } = Object.values(seat.scenario.sides)[seat.side];
      return new Tactician(seat, goal === 'escape' ? 'never' : 'at-once', true);
    },
  },
};
