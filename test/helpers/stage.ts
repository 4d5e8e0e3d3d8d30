// Rules are straight code, so a stage stops a part by throwing, and goes on by playing it again with the same answers.

import { legalOptions } from '../../src/engine/decisions.js';
import { Journal, Playback } from '../../src/engine/journal.js';
import { ONGOING } from '../../src/engine/outcomes.js';
import { Story } from '../../src/engine/story.js';
import { Table } from '../../src/engine/table.js';
import { NO_PLUGINS } from '../../src/policies/plugin.js';
import { playerFor } from '../../src/policies/seating.js';
import { optionView, viewsFor } from '../../src/policies/view.js';
import { rulesetOf } from './files.js';

/** For a policy: whenever it draws lots, the first comes up. */
export const FIRST_LOT = { roll: (lots) => lots.pick(0) };

const STOP = Symbol('stop');

/** Gives the results that it is told to, and refuses one that the dice being rolled could not show. */
export class ScriptedDice {
  results = [];
  /** The distributions that the rules have asked for. */
  asked = [];

  /** Undefined once the results have run out. */
  roll(distribution) {
    const result = this.results.shift();
    if (result === undefined) return undefined;
    if (!distribution.values.includes(result))
      throw new Error(`${result} is not from ${distribution.min} to ${distribution.max}`);
    this.asked.push(distribution);
    return result;
  }
}

/**
 * A fight played by hand, with scripted dice. Each call must use up exactly the results that it is given.
 * It is read through the view that plugins get, so tests know nothing of the rules' own fields.
 */
export class Stage {
  story = new Story();
  dice = new ScriptedDice();
  /** What the rules have stopped to ask, if anything. */
  decision = null;
  betweenRounds = true;
  #playback;
  /** While a part is stopped halfway, how many events had been told before it began. */
  #toldBefore = null;
  #lastPurpose = null;

  constructor(scenario, ruleset = rulesetOf(scenario)) {
    const table = new Table(ruleset, scenario);
    this.table = table;
    this.sides = Object.keys(scenario.sides);
    table.narrator = ruleset.game.narrator?.(this.story, table) ?? null;
    table.story = this.story;
    table.journal = new Journal(table);
    table.roller = { roll: (dice, _, purpose) => this.#roll(dice, purpose) };
    table.players = this.sides.map(() => ({ choose: (decision) => this.#ask(decision) }));
    this.#playback = new Playback(table);
    this.views = viewsFor(this.seat(0))(table.decisions[0]).units;
  }

  /** Whether the script may end before a roll. Elsewhere that is an error, or a hit would pass for a miss. */
  mayWaitBefore(_purpose, _lastPurpose) {
    return false;
  }

  seat(side) {
    return { table: this.table, side, clock: this.story, dice: FIRST_LOT };
  }

  unit(id) {
    return this.table.units.find((unit) => unit.id === id);
  }

  see(id) {
    return this.views.find((unit) => unit.id === id);
  }

  /** The unit that the rules are asking, if any. */
  get asking() {
    return this.decision?.unit.id ?? null;
  }

  get winner() {
    return this.sides[this.table.outcome] ?? null;
  }

  /** The legal options, each as "action target weapon victim". */
  get options() {
    return legalOptions(this.table, this.decision).map(label);
  }

  /** What the scenario's policy would choose now. */
  get choice() {
    return label(playerFor(this.seat(this.decision.unit.side), NO_PLUGINS).choose(this.decision));
  }

  /** Starts a round, and plays as far as these results go without a decision. */
  round(...results) {
    if (!this.betweenRounds) throw new Error('the last round is not over');
    this.story.round++;
    this.betweenRounds = false;
    this.table.startRound();
    return this.roll(...results);
  }

  roll(...results) {
    this.dice.results.push(...results);
    if (!this.decision && !this.betweenRounds) this.#play();
    if (this.dice.results.length > 0) throw new Error(`results left over: ${this.dice.results}`);
    return this;
  }

  /** Takes the first legal option whose label starts with these words. */
  take(words, ...results) {
    const option = legalOptions(this.table, this.decision).find((each) => `${label(each)} `.startsWith(`${words} `));
    if (!option) throw new Error(`"${words}" is not among: ${this.options.join(', ')}`);
    this.table.journal.answers.push(this.decision.options.indexOf(option));
    this.decision = null;
    return this.roll(...results);
  }

  #play() {
    const { table, story } = this;
    let answers = [];
    if (this.#toldBefore !== null) {
      answers = table.journal.answers;
      table.load(table.journal.cells);
      table.agenda.load(table.journal.calls);
      story.events.length = this.#toldBefore;
    }
    try {
      for (; table.agenda.size > 0 && table.outcome === ONGOING; answers = []) {
        this.#toldBefore = story.events.length;
        this.#lastPurpose = null;
        this.#playback.play(answers);
      }
    } catch (thrown) {
      if (thrown === STOP) return;
      throw thrown;
    }
    this.#toldBefore = null;
    this.betweenRounds = true;
    table.endRound();
  }

  #roll(dice, purpose) {
    const result = this.dice.roll(dice);
    if (result === undefined) {
      if (this.mayWaitBefore(purpose, this.#lastPurpose)) throw STOP;
      throw new Error(`an unscripted roll of ${dice.min} to ${dice.max} for ${purpose}`);
    }
    this.#lastPurpose = purpose;
    return result;
  }

  #ask(decision) {
    this.decision = decision;
    throw STOP;
  }
}

export const label = (option) => Object.values(optionView(option)).join(' ');
