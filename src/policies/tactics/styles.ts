import type { Unit } from '../../engine/pieces.js';
import type { BuiltInPolicy, Player, Seat } from '../../engine/player.js';
import type { Ruleset } from '../../engine/ruleset.js';
import type { Table } from '../../engine/table.js';
import { type Exit, getaway, STAYS } from './getaway.js';
import { Habits } from './habits.js';
import { Knowledge } from './knowledge.js';
import { type Chooser, FIRST, Tactician } from './tactician.js';

/** The policies that weigh each option by its forecast: those that every game has, and then the game's own. */
export function tactics({ game, terms }: Ruleset): Record<string, BuiltInPolicy> {
  const own = Object.entries(game.policies ?? {}).map(([id, { description, prefers }]): [string, BuiltInPolicy] => [
    id,
    { description, seat: (seat) => playerFor(seat, STAYS, prefers) },
  ]);
  return {
    aggressive: {
      description:
        'Does the most harm that it can expect to, less what that costs it, and prepares a blow where that pays. It never runs.',
      seat: (seat) => playerFor(seat, STAYS),
    },
    cautious: {
      description: `Fights like aggressive, but a vehicle breaks off once it is down to half its ${terms.hp} and worse off than an enemy.`,
      seat: (seat) => runner(seat, (unit) => (isLosing(seat.table, unit) ? FIRST : 0)),
    },
    evasive: {
      description:
        "Makes for the exit. Where the side's goal is to escape, its escorts stay and fight, and it turns on its pursuers itself if beating them is quicker than shaking them off.",
      seat: (seat) => runner(seat, sideOf(seat).goal === 'defeat' ? () => FIRST : getaway(seat.table, seat.side)),
    },
    ...Object.fromEntries(own),
  };
}

const sideOf = ({ table, side }: Seat): Table['scenario']['sides'][string] => Object.values(table.scenario.sides)[side];

function runner(seat: Seat, exit: Exit): Player {
  return playerFor(seat, sideOf(seat).forbid?.actions?.includes('escape') ? STAYS : exit);
}

/** Down to half its HP, and worse off than the healthiest enemy. */
function isLosing(table: Table, unit: Unit): boolean {
  const health = unit.hp / unit.maxHp;
  return health <= 0.5 && table.enemiesOf(unit).some((enemy) => enemy.hp / enemy.maxHp > health);
}

function playerFor(seat: Seat, exit: Exit, prefers: readonly string[] = []): Player {
  // It learns at its first decision, so that a fault in the rules is met in a trial that a replay can show.
  let mind: { tactician: Tactician; chooser: Chooser } | null = null;
  const learn = (): NonNullable<typeof mind> => {
    const { knowledge, habits, tacticians } = knownOf(seat.table);
    const tactician = tacticians.get(prefers.join()) ?? new Tactician(knowledge, prefers);
    tacticians.set(prefers.join(), tactician);
    return { tactician, chooser: { table: seat.table, dice: seat.dice, habits: habits.of(seat.side) } };
  };
  return {
    // It draws lots between equal targets.
    rollsDice: seat.table.units.filter(({ side }) => side !== seat.side).length > 1,
    choose(decision) {
      mind ??= learn();
      return mind.tactician.choose(decision, mind.chooser, exit(decision.unit));
    },
  };
}

interface Known {
  readonly knowledge: Knowledge;
  readonly habits: Habits;
  /** By the actions that they prefer. */
  readonly tacticians: Map<string, Tactician>;
}

/** Enough for the encounters of a campaign and of one variant of it. */
const MOST_RECENT = 24;
/** The answers that those before the latest may hold between them: about 100 MB. */
const MOST_ANSWERS = 200_000;
const recent = new WeakMap<Ruleset, Map<string, Known>>();

/** That of the last few scenarios is kept, since finding it takes longer than a batch of fights. */
function knownOf({ ruleset, scenario }: Table): Known {
  const byScenario = recent.get(ruleset) ?? new Map<string, Known>();
  const { seed, trials, expect, ...rest } = scenario;
  const sides = Object.entries(scenario.sides).map(([id, { policy, iterations, ...side }]) => [id, side]);
  const key = JSON.stringify({ ...rest, sides });
  let known = byScenario.get(key);
  if (!known) {
    const knowledge = new Knowledge(ruleset, scenario);
    known = { knowledge, habits: new Habits(knowledge), tacticians: new Map() };
  }
  byScenario.delete(key);
  let [count, answers] = [1, 0];
  for (const [other, { knowledge, tacticians }] of [...byScenario].reverse()) {
    for (const { kept } of [knowledge.foresight, ...tacticians.values()]) answers += kept;
    if (++count > MOST_RECENT || (count > 2 && answers > MOST_ANSWERS)) byScenario.delete(other);
  }
  recent.set(ruleset, byScenario.set(key, known));
  return known;
}
