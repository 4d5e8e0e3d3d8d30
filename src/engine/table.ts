// One scenario's fight, played in place. Rules see it through the public `Table` of game/rules.ts. Whatever plays it,
// be that the simulator, a replay, a search or the solver, gives it a roller and players.

import type { Distribution } from '../dice/distribution.js';
import { distributionOf } from '../dice/notation.js';
import type { Roller } from '../dice/roller.js';
import { Abilities, abilityCells } from './abilities/abilities.js';
import { claimsOf } from './abilities/claims.js';
import { actionsOf } from './abilities/rules.js';
import type { Teller } from './abilities/telling.js';
import { Agenda, type Part } from './agenda.js';
import { Board } from './board.js';
import { FATE, OUTCOME, placeOfWord, RUNNING } from './cells.js';
import { type Decision, decisionsOf, noLegalAction, type Option } from './decisions.js';
import type { Journal } from './journal.js';
import { inOrder } from './order.js';
import { ONGOING } from './outcomes.js';
import type { Actor, Character, Unit } from './pieces.js';
import type { Player } from './player.js';
import { Referee } from './referee.js';
import { firstPart } from './round.js';
import type { Ruleset } from './ruleset.js';
import type { Scenario } from './scenario.js';
import type { Tension } from './tension.js';

/** Far more decisions and parts than the largest fight takes in one round. */
const MOST_STEPS = 1_000_000;
/** How often in a round `again` says yes. */
export const MOST_REPEATS = 100;

const NO_ROLLER: Roller = {
  roll() {
    throw new Error('it rolls dice outside "round" and "play"');
  },
};

export class Table extends Board {
  /** The cells as every fight starts. */
  readonly start: Int32Array;
  /** Null if no unit can have one. */
  readonly abilities: Abilities | null;
  /** The game's, and the abilities that are chosen like them. */
  readonly actions: Ruleset['actions'];
  readonly referee: Referee;
  readonly gameRound: (table: Table) => void;
  readonly upkeep: ((table: Table) => void) | null;
  readonly decisions: readonly Decision[];
  readonly options: readonly Option[];
  readonly agenda = new Agenda(this);

  roller = NO_ROLLER;
  /** By side. */
  players: readonly Pick<Player, 'choose'>[] = [];
  narrator: unknown = null;
  /** In a replay, where abilities tell what they do. */
  story: Teller | null = null;
  journal: Journal | null = null;
  /** It is told who acts. */
  tension: Pick<Tension, 'acted'> | null = null;

  /** It is no part of the state, or every tie would be a state of its own. */
  repeats = 0;

  private steps = 0;

  constructor(ruleset: Ruleset, scenario: Scenario, isWatched = false) {
    const claims = claimsOf(scenario);
    const spare = abilityCells(claims, scenario);
    super(ruleset, scenario, isWatched, spare);
    this.abilities = spare === 0 ? null : new Abilities(this, claims, this.cells.length - spare);
    if (this.abilities !== null) Object.assign(this, withAbilities);
    this.start = this.cells.slice();
    this.actions = actionsOf(ruleset, scenario);
    this.referee = new Referee(this);
    this.gameRound = ruleset.game.round as never;
    this.upkeep = (ruleset.game.upkeep as never) ?? null;
    this.decisions = decisionsOf(this);
    this.options = this.decisions.flatMap(({ options }) => options);
  }

  // What the rules call.

  // These four are as they go without abilities, where they must cost nothing. See `withAbilities`.

  roll(purpose: string, who: Actor | null, dice: Distribution | string, _target?: Unit): number {
    const place = who === null ? 0 : who._place;
    const rolled = this.roller.roll(typeof dice === 'string' ? distributionOf(dice) : dice, place, purpose);
    if (this.journal !== null) this.journal.answers.push(rolled);
    return rolled;
  }

  value(_name: string, _who: Actor, start: number, _target?: Unit): number {
    return start;
  }

  moment(_name: string, _unit: Unit, _target?: Unit, _amount?: number): void {}

  mayUse(_who: Actor, _kind: string): boolean {
    return false;
  }

  again(): boolean {
    return this.repeats++ < MOST_REPEATS;
  }

  order<A extends Actor>(actors: readonly A[], score: (actor: A) => number): A[] {
    return inOrder(this, actors, score);
  }

  act(who: Actor, kind = 'action'): void {
    const decision = decisionOf(who, kind);
    if (this.isSettled === false && this.settle()) return;
    const { cells, watch } = this;
    if (watch !== null) watch.readAll([decision.fateCell, decision.downCell]);
    if (cells[decision.fateCell] !== RUNNING || cells[decision.downCell] === 1) return;
    if (++this.steps > MOST_STEPS) throw endless();
    if (this.abilities !== null) this.abilities.asking(decision);
    const option = this.players[decision.side].choose(decision);
    if (this.journal !== null) this.journal.answers.push(decision.options.indexOf(option));
    option.uses++;
    if (this.tension !== null && option.isActive === true) this.tension.acted(option.unit.index);
    this.take(option);
  }

  next(part: Part, a?: unknown, b?: unknown, c?: unknown, more?: unknown): void {
    if (typeof part !== 'function' || more !== undefined)
      throw new Error('table.next takes a function, and at most three arguments for it');
    this.agenda.add(part, a, b, c);
  }

  remove(unit: Unit, fate: string, severity = 0): void {
    const place = placeOfWord(fate, this.ruleset.fates);
    if (this.cells[OUTCOME] !== ONGOING || this.read(unit._at + FATE) !== RUNNING) return;
    if (fate === 'wrecked' && !this.ruleset.abilities.announcesWrecks) this.moment(fate, unit);
    this.severities[unit.index] = severity;
    this.leave(unit, place);
  }

  settle(): boolean {
    if (this.isSettled === true) return false;
    if (this.cells[OUTCOME] !== ONGOING) return true;
    const outcome = this.referee.judge();
    if (outcome !== ONGOING) this.write(OUTCOME, outcome);
    // A watched table looks every time, so that the reads are noted.
    this.isSettled = outcome === ONGOING && this.watch === null;
    return outcome !== ONGOING;
  }

  // What the engine calls.

  /** Whether this unit's escape wins the fight, or is needed to win it. */
  mustEscape(unit: Unit): boolean {
    return this.referee.mustEscape(unit);
  }

  /** No ability replaces its dice. */
  rollAsIs(purpose: string, who: Actor | null, dice: Distribution): number {
    return Table.prototype.roll.call(this, purpose, who, dice);
  }

  /** Whether its target, weapon and victim are still there to be had. */
  isAvailable(option: Option): boolean {
    const { cells, watch } = this;
    if (watch !== null) watch.readAll([option.fateCell, option.emptyCell, option.downCell]);
    return (
      cells[option.fateCell] === RUNNING &&
      (option.weapon === null || cells[option.emptyCell] === 0) &&
      (option.victim === null || cells[option.downCell] === 0)
    );
  }

  allows(option: Option): boolean {
    return this.isAvailable(option) && (option.allowed === null || isTrue(option.allowed(this, option.unit, option)));
  }

  take(option: Option): void {
    if (option.weapon !== null) this.countDown(option.weapon._at);
    if (this.abilities === null) option.play(this, option.unit, option);
    else this.abilities.play(option);
  }

  /** The vehicle that a condition means by `target`. */
  subject({ rule, unit, target }: Option): Unit {
    if (target !== null) return target;
    const own = rule.subject as ((table: Table, self: Unit) => Unit) | undefined;
    return own ? own(this, unit) : this.enemiesOf(unit)[0];
  }

  /** Puts the fight back as it starts. */
  reset(): void {
    this.load(this.start);
    this.atStart();
  }

  /** Puts the fight in a state, with nothing on the agenda. */
  load(cells: Int32Array): void {
    this.cells.set(cells);
    this.reloaded();
  }

  /** Call it after writing to the cells from outside. */
  reloaded(): void {
    this.agenda.size = this.steps = this.repeats = 0;
    this.forgetChanges();
  }

  startRound(): void {
    this.steps = this.repeats = 0;
    this.agenda.add(firstPart, undefined, undefined, undefined);
  }

  playRound(): void {
    // Only a journal needs the round's first part to pass through the agenda, which takes time.
    if (this.journal !== null) this.startRound();
    else {
      this.steps = this.repeats = 0;
      firstPart(this);
      this.agenda.putInOrder(0);
    }
    this.playAgenda();
    this.endRound();
  }

  playPart(): void {
    if (++this.steps > MOST_STEPS) throw endless();
    if (this.journal !== null) this.journal.begin();
    this.agenda.playNext();
  }

  /** Plays what is on the agenda, and all that that adds. */
  playAgenda(): void {
    while (this.agenda.size > 0 && (this.isSettled === true || this.cells[OUTCOME] === ONGOING)) this.playPart();
  }

  endRound(): void {
    if (!this.settle()) this.clearRound();
  }

  /** Puts back the state that lasts only a round. */
  clearRound(): void {
    const { roundCells, start } = this;
    for (let place = 0; place < roundCells.length; place++) this.write(roundCells[place], start[roundCells[place]]);
  }
}

/** The methods that a table with abilities has instead. */
const withAbilities: Pick<Table, 'roll' | 'value' | 'moment' | 'mayUse'> & ThisType<Table & { abilities: Abilities }> =
  {
    roll(purpose, who, dice, target) {
      const distribution = typeof dice === 'string' ? distributionOf(dice) : dice;
      return who === null
        ? this.rollAsIs(purpose, who, distribution)
        : this.abilities.roll(purpose, who, distribution, target);
    },
    value(name, who, start, target) {
      return this.abilities.value(name, who, start, target);
    },
    moment(name, unit, target, amount) {
      if (this.outcome === ONGOING) this.abilities.moment(name, unit, target, amount);
    },
    mayUse(who, kind) {
      for (const decision of who._decisions) if (decision.kind === kind) return this.abilities.mayUse(decision);
      return false;
    },
  };

function decisionOf(who: Actor, kind: string): Decision {
  const own = who._decisions;
  for (let place = 0; place < own.length; place++) if (own[place].kind === kind) return own[place];
  const isCharacter = Object.hasOwn(who, 'unit');
  const character = isCharacter ? (who as Character) : null;
  throw noLegalAction({ unit: character?.unit ?? (who as Unit), character, kind });
}

/** Quicker than a bare test, which must allow for every falsy value first. */
const isTrue = (answer: boolean): boolean => answer === true || (answer !== false && Boolean(answer));

const endless = (): Error =>
  new Error('a round does not end: it has asked for a million decisions and parts. Look for an endless loop');
