// Search, the solver and every thread trust that a game's declared state is all its state. Before a ruleset file is
// played, some fights are recorded part by part, and each part is played again out of turn on a second table.

import type { Distribution } from '../dice/distribution.js';
import type { Call } from '../engine/agenda.js';
import { fightsOf, isCampaign } from '../engine/campaign/encounters.js';
import type { Piece } from '../engine/cells.js';
import type { Decision, Option } from '../engine/decisions.js';
import { guarded } from '../engine/faults.js';
import { type Bookmark, Journal, Playback, undeclaredState } from '../engine/journal.js';
import { Match, type Spectator } from '../engine/match.js';
import { ONGOING } from '../engine/outcomes.js';
import type { Ruleset } from '../engine/ruleset.js';
import { allPolicies, isSlow, type PolicyChoice, type Scenario, type Setup, unitCount } from '../engine/scenario.js';
import { Table } from '../engine/table.js';
import { NO_PLUGINS } from '../policies/plugin.js';
import { playerFor } from '../policies/seating.js';
import { Witness } from './witness.js';

/** Counts and not a time, so that a game passes or fails alike on every machine. */
const MOST_FIGHTS = 100;
const MOST_PARTS = 1500;

export async function audit({ setup: { ruleset, scenario } }: { setup: Setup }): Promise<void> {
  // A campaign's trials are not those of its fights played alone.
  const areTrials = !isCampaign(scenario) && !allPolicies(scenario).some(isSlow);
  for (const fight of fightsOf(scenario)) auditScenario(ruleset, fight, areTrials);
}

function auditScenario(ruleset: Ruleset, scenario: Scenario, areTrials: boolean): void {
  const playedBy = (policy: Recast): Scenario => ({
    ...scenario,
    // A crowd's fight may be many times the parts that are wanted.
    'max-rounds': Math.min(scenario['max-rounds'], Math.ceil(MOST_PARTS / unitCount(scenario))),
    sides: recast(scenario.sides, policy, (side) => ({ units: recast(side.units, policy) })),
  });
  try {
    // First, because other policies try the rules out, which would hide whatever a game does only once.
    auditFights(
      ruleset,
      playedBy(() => 'random'),
      () => 'in a test fight with random choices',
    );
  } finally {
    // A fault that one of the scenario's own trials shows is the one to tell.
    const quick = playedBy((own) => (own && isSlow(own) ? undefined : own));
    auditFights(ruleset, quick, (trial) => (areTrials ? `in trial ${trial}` : 'in a test fight'));
  }
}

type Recast = (own?: PolicyChoice) => PolicyChoice | undefined;

/** Sides or units, with other policies. */
function recast<T extends { policy?: PolicyChoice }>(
  all: Record<string, T>,
  policy: Recast,
  more?: (each: T) => Partial<T>,
): Record<string, T> {
  return Object.fromEntries(
    Object.entries(all).map(([id, each]) => [id, { ...each, policy: policy(each.policy), ...more?.(each) }]),
  );
}

/** One part of a round, from its bookmark to where it left the fight. */
interface Played {
  trial: number;
  before: Bookmark;
  asked: string[];
  after: Omit<Bookmark, 'answers'>;
}

function auditFights(ruleset: Ruleset, scenario: Scenario, when: (trial: number) => string): void {
  const recorder = new Recorder(new Table(ruleset, scenario));
  const { match, parts } = recorder;
  for (let trial = 0; trial < MOST_FIGHTS && parts.length < MOST_PARTS; trial++)
    guarded(
      ruleset,
      () => match.play(trial),
      () => when(trial),
    );

  const table = new Table(ruleset, scenario);
  const again = new WitnessedPlayback(table);
  // In order, which finds a closure where it is made. Then backwards, which finds what one part leaves for the next.
  for (const part of [...parts, ...parts.toReversed()])
    guarded(
      ruleset,
      () => again.check(part),
      () => when(part.trial),
    );
}

class Recorder extends Journal implements Spectator {
  readonly parts: Played[] = [];
  readonly match: Match;
  private readonly witness: Witness;
  private isInPart = false;

  constructor(private readonly recorded: Table) {
    super(recorded);
    this.witness = new Witness(recorded);
    this.match = new Match(recorded, (seat) => playerFor(seat, NO_PLUGINS), this);
    const { roller, players } = recorded;
    recorded.journal = this;
    recorded.roller = {
      roll: (dice, who, purpose) => roller.roll(this.witness.seeRoll(dice, who, purpose), who, purpose),
    };
    recorded.players = players.map((player) => ({
      choose: (decision) => player.choose(this.witness.seeDecision(decision)),
    }));
  }

  override begin(): void {
    this.roundEnded();
    super.begin();
    this.witness.begin();
    this.isInPart = true;
  }

  roundEnded(): void {
    const { recorded, calls, answers } = this;
    if (this.isInPart && this.parts.length < MOST_PARTS) {
      const before = { cells: this.cells.slice(), calls, answers };
      const after = { cells: recorded.cells.slice(), calls: recorded.agenda.save() };
      this.parts.push({ trial: this.match.trial, before, asked: this.witness.asked, after });
    }
    this.isInPart = false;
  }

  fightEnded(): void {}
}

class WitnessedPlayback extends Playback {
  private readonly witness: Witness;
  private expected: readonly string[] = [];

  constructor(private readonly second: Table) {
    super(second);
    this.witness = new Witness(second);
  }

  check({ before, asked, after }: Played): void {
    const { second: table, witness } = this;
    this.expected = asked;
    table.load(before.cells);
    table.agenda.load(before.calls);
    witness.begin();
    this.play(before.answers);
    if (table.agenda.size === 0 || table.outcome !== ONGOING) table.endRound();

    const calls = table.agenda.save();
    const isSame = after.cells.every((value, cell) => value === table.cells[cell]);
    if (!isSame || calls.map(textOf).join() !== after.calls.map(textOf).join()) throw undeclaredState();
    if (calls.some(({ part }, place) => part !== after.calls[place].part))
      throw new Error(
        'it gives table.next a function that is made during the fight. Write the part at the top level of the file, ' +
          'and hand it what it needs: table.next(turn, unit)',
      );
  }

  override roll(dice: Distribution, who: number, purpose: string): number {
    this.witness.seeRoll(dice, who, purpose);
    this.compare();
    return super.roll(dice, who, purpose);
  }

  override choose(decision: Decision): Option {
    this.witness.seeDecision(decision);
    this.compare();
    return super.choose(decision);
  }

  private compare(): void {
    const { asked } = this.witness;
    if (asked.at(-1) !== this.expected[asked.length - 1]) throw undeclaredState();
  }
}

/** The same on every table of one scenario. */
function textOf({ part, a, b, c }: Call): string {
  return JSON.stringify([
    part.name,
    ...[a, b, c].map((each) => (each as Partial<Piece> | undefined)?._place ?? String(each)),
  ]);
}
