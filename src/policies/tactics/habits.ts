// No forecast shows what a status, a token or a reload is worth, since that comes in later rounds. So each ability that
// is chosen and leaves such a thing behind is tried: the same imagined fights are played with each habit of using it.

import type { KeyedDice } from '../../dice/keyed.js';
import { SeededDice } from '../../dice/seeded.js';
import { resultsOf } from '../../engine/abilities/written.js';
import type { Option } from '../../engine/decisions.js';
import { diceFor } from '../../engine/match.js';
import { ONGOING } from '../../engine/outcomes.js';
import { Table } from '../../engine/table.js';
import { getaway } from './getaway.js';
import type { Knowledge } from './knowledge.js';
import { Habit, Tactician } from './tactician.js';
import { IMAGINED_DICE, IMAGINED_LOTS } from './tempo.js';

/** Fights of one habit: between looks at the result, and at most. A crowd, whose fights are long, gets fewer. */
const FIGHTS_A_LOOK = 64;
const MOST_FIGHTS = 512;
const MOST_DECISIONS = 30_000;
/** A trial ends once the gain is so many standard errors from 0, and a habit that costs an action needs this many. */
const CLEAR = 3;
const LIKELY = 1;
/** A fight that is still undecided after so many rounds is taken for a timeout. */
const HORIZON = 200;

export class Habits {
  /** By option. */
  private readonly habits: Uint8Array;
  private readonly found = new Map<string, Habit>();
  private rehearsal: Rehearsal | null = null;

  constructor(private readonly knowledge: Knowledge) {
    this.habits = new Uint8Array(knowledge.layout.table.options.length);
  }

  /** By option, with those of that side settled. */
  of(side: number): Uint8Array {
    const { table, kinds } = this.knowledge.layout;
    const tried = table.options.filter((option) => leavesTrace(table, option));
    // Sides that are alike take the habits of the first, so that luck cannot tell them apart.
    const likenesses = Object.values(table.scenario.sides).map(({ goal, forbid }, place) =>
      JSON.stringify([
        goal,
        forbid,
        table.units.flatMap((unit) => (unit.side === place ? kinds[unit.index] : [])).sort(),
      ]),
    );
    const first = likenesses.indexOf(likenesses[side]);
    for (const { unit, action, index } of tried.filter((option) => option.unit.side === side)) {
      const key = `${first} ${kinds[unit.index]} ${action}`;
      const isLike = (option: Option): boolean =>
        `${option.unit.side} ${kinds[option.unit.index]} ${option.action}` === key;
      if (!this.found.has(key)) this.found.set(key, this.bestFor(tried.filter(isLike)));
      this.habits[index] = this.found.get(key) as Habit;
    }
    return this.habits;
  }

  private bestFor(options: readonly Option[]): Habit {
    this.rehearsal ??= new Rehearsal(this.knowledge);
    const { rehearsal } = this;
    const scores = new Map<Habit, number[]>();
    const scoreOf = (habit: Habit, trial: number): number => {
      const own = scores.get(habit) ?? [];
      scores.set(habit, own);
      own[trial] ??= rehearsal.play(options, habit, trial);
      return own[trial];
    };
    const beats = (habit: Habit, rival: Habit): boolean => {
      let [fights, sum, squares, error] = [0, 0, 0, 0];
      rehearsal.decisions = 0;
      do {
        for (const end = fights + FIGHTS_A_LOOK; fights < end; fights++) {
          const gain = scoreOf(habit, fights) - scoreOf(rival, fights);
          sum += gain;
          squares += gain ** 2;
        }
        error = Math.sqrt(Math.max(0, squares - sum ** 2 / fights));
      } while (Math.abs(sum) < CLEAR * error && fights < MOST_FIGHTS && rehearsal.decisions < MOST_DECISIONS);
      const isFree = habit !== Habit.Never && options[0].rule.decision !== 'action';
      return sum > (isFree ? 0 : LIKELY * error);
    };
    return [Habit.WhenMarked, Habit.Always, Habit.Never].reduce(
      (best, habit) => (beats(habit, best) ? habit : best),
      Habit.ByWorth,
    );
  }
}

/** Whether it is an ability with any result but a change of HP. */
function leavesTrace({ scenario, ruleset }: Table, { action, rule }: Option): boolean {
  const ability = rule.isAbility ? scenario.abilities?.[action] : undefined;
  const lasting = ['give', 'remove', 'reload', ...Object.keys(ruleset.abilities.results)];
  return ability !== undefined && resultsOf(ability).some((set) => lasting.some((key) => key in set));
}

/** Imagined fights, in which every side plays by worth, and to its goal. */
class Rehearsal {
  decisions = 0;
  private readonly table: Table;
  private readonly habits: Uint8Array;
  private readonly dice: KeyedDice;
  private readonly lots = new SeededDice(0, IMAGINED_LOTS);

  constructor(knowledge: Knowledge) {
    const table = new Table(knowledge.layout.table.ruleset, knowledge.layout.table.scenario);
    const tactician = new Tactician(knowledge, []);
    this.table = table;
    this.habits = new Uint8Array(table.options.length);
    this.dice = diceFor(table, 0, IMAGINED_DICE);
    const chooser = { table, dice: this.lots, habits: this.habits };
    table.roller = this.dice;
    table.players = Object.keys(table.scenario.sides).map((_, side) => {
      const exit = getaway(table, side);
      return {
        choose: (decision) => {
          this.decisions++;
          return tactician.choose(decision, chooser, exit(decision.unit));
        },
      };
    });
  }

  /** How well it goes for the side whose options they are. The HP left tell fights apart that end alike. */
  play(options: readonly Option[], habit: Habit, trial: number): number {
    const { table, dice, habits } = this;
    const { side } = options[0].unit;
    habits.fill(Habit.ByWorth);
    for (const { index } of options) habits[index] = habit;
    table.reset();
    dice.start(trial);
    this.lots.start(trial);
    for (let round = 0; round < HORIZON && table.outcome === ONGOING; round++) {
      dice.nextRound();
      table.playRound();
    }
    const { outcome, units } = table;
    let lead = 0;
    for (const unit of units)
      if (unit.fate === 'running') lead += (unit.side === side ? unit.hp : -unit.hp) / unit.maxHp;
    return (outcome === side ? 1 : outcome < 0 ? 0.5 : 0) + (2 * lead) / units.length;
  }
}
