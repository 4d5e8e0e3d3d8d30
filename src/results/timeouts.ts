// Why fights timed out. The tallies count what was chosen, not what was open, so a policy is blamed only on proof.

import { sum } from 'simple-statistics';
import { actionsOf } from '../engine/abilities/rules.js';
import { resultsOf } from '../engine/abilities/written.js';
import type { Option } from '../engine/decisions.js';
import type { Unit } from '../engine/pieces.js';
import { entriesOf, fieldedBy, policyFor, type Scenario } from '../engine/scenario.js';
import { matches } from '../policies/priority.js';
import { listed, percent, plural, whole } from '../words.js';
import { ammoOf, Effects, type Harm } from './effects.js';
import type { RunStats } from './result.js';

/** Running out of ammo is given as a reason if a side fires this share of it, and has this many choices to each shot. */
const SPENT = 0.9;
const CHOICES_A_SHOT = 2;

const NO_DIRECT_HARM: readonly Harm['kind'][] = ['never', 'none-direct'];

interface Obstacle {
  text: string;
  /** Nothing suggests that more rounds would remove it. */
  lasting: boolean;
}

export function timeoutFindings(effects: Effects, scenario: Scenario, stats: RunStats): string[] {
  if (stats.timeouts === 0) return [];
  const { ruleset } = effects;
  const obstacles = Object.keys(scenario.sides).map((id) => new Conduct(effects, scenario, stats, id).obstacle());
  const isStuck =
    obstacles.every((each) => each?.lasting) && !effects.units.some((unit) => effects.influence.mayBeHurt(unit));
  const limit = plural(scenario['max-rounds'], ruleset.terms.round);
  const sentences = [
    `${plural(stats.timeouts, 'fight')} (${percent(stats.timeouts / stats.trials)}) timed out, still undecided after ${limit}.`,
    ...obstacles.flatMap((obstacle) => obstacle?.text ?? []),
    ...(isStuck ? [] : [advice(scenario, stats, ruleset.terms.round)]),
  ];
  return [sentences.join(' ')];
}

/** Whether more time would help shows in whether fights were still being decided when it ran out. */
function advice({ 'max-rounds': limit }: Scenario, { rounds, timeouts }: RunStats, round: string): string {
  const decided = Object.entries(rounds.histogram).flatMap(([length, count]) =>
    Number(length) < limit || count > timeouts ? Number(length) : [],
  );
  const last = Math.max(...decided);
  if (decided.length === 0) return 'A higher max-rounds would show whether they were only cut short.';
  return last > limit / 2
    ? `Others were still being decided in ${round} ${whole(last)}, so these may only have been cut short: try a higher max-rounds.`
    : `No fight was decided after ${round} ${whole(last)}, so a higher max-rounds may not help.`;
}

const anyOf = (words: readonly string[]): string => listed([...new Set(words)], 'or');
const lasting = (text: string): Obstacle => ({ text, lasting: true });
const passing = (text: string): Obstacle => ({ text, lasting: false });

/** What one side could do, and what it did. */
class Conduct {
  private readonly name: string;
  private readonly enemies: Unit[];
  private readonly options: Option[];

  constructor(
    private readonly effects: Effects,
    private readonly scenario: Scenario,
    private readonly stats: RunStats,
    private readonly id: string,
  ) {
    const isOwn = ({ group }: Unit): boolean => stats.units[group].side === id;
    this.name = stats.sides[id].name;
    this.enemies = effects.units.filter((unit) => !isOwn(unit));
    this.options = effects.units.filter(isOwn).flatMap((unit) => effects.optionsOf(unit));
    effects.renewAllowance();
  }

  /** What kept it from winning, if anything shows. */
  obstacle(): Obstacle | undefined {
    return this.scenario.sides[this.id].goal === 'defeat' ? this.keptFromHurting() : this.keptFromEscaping();
  }

  private keptFromEscaping(): Obstacle | undefined {
    const { name, scenario, id } = this;
    if (this.stats.sides[id].endings.getaway > 0) return undefined;
    const { forbid, ...unforbidden } = scenario.sides[id];
    const needsAll = unforbidden.goal === 'escape-all';
    const runaways = fieldedBy(scenario.sides[id]).slice(0, needsAll ? undefined : 1);
    const free = forbid
      ? new Effects(this.effects.ruleset, { ...scenario, sides: { ...scenario.sides, [id]: unforbidden } })
      : this.effects;
    const never = `never ${needsAll ? 'all ' : ''}got away`;
    let hasTried = false;
    for (const [runaway] of runaways) {
      const exits = free.exitsOf(free.units.find(({ group }) => group === runaway) as Unit);
      const ways = this.options.filter(({ unit, action }) => unit.group === runaway && exits.includes(action));
      if (exits.length > 0 && ways.length === 0) return lasting(`${name} ${never}: what it takes is forbidden.`);
      const idle = this.idle(ways, runaways.length > 1 ? this.stats.units[runaway].name : name);
      if (idle) return idle;
      hasTried ||= ways.length > 0;
    }
    return passing(`${name} ${hasTried ? 'tried to escape, but ' : ''}${never}.`);
  }

  private keptFromHurting(): Obstacle | undefined {
    const { name, options } = this;
    const means = `nothing that they ${this.scenario.sides[this.id].forbid ? 'are allowed' : 'can do'}`;
    const safe = this.enemies.filter((enemy) => this.isSafe(enemy, options, ['never']));
    if (safe.length > 0)
      return lasting(`${name} cannot hurt ${this.named(safe)}: ${means} deals any damage, whatever is rolled.`);
    const unhurt = this.enemies.filter((enemy) => this.isUnhurt(enemy) && this.isSafe(enemy, options, NO_DIRECT_HARM));
    if (unhurt.length > 0)
      return passing(`${name} never hurt ${this.named(unhurt)}: ${means} deals any direct damage.`);

    const ways = this.attacks();
    const noDamage = this.enemies.every((enemy) => this.isUnhurt(enemy));
    return (
      this.idle(ways) ??
      this.outOfAmmo(ways) ??
      (noDamage ? passing(`${name} never managed to do any damage.`) : undefined)
    );
  }

  /** One option for each unit, action and weapon that hurts, or is aimed at an enemy and may. The tallies tell no more than that apart. */
  private attacks(): Option[] {
    const found = new Map<string, Option>();
    for (const option of this.options) {
      const { unit, action, weapon, target } = option;
      const key = `${unit.index} ${weapon?._place} ${action}`;
      if (found.has(key) || this.effects.ruleset.game.harmless?.includes(action)) continue;
      if (option.rule.isAbility && !this.dealsDamage(action)) continue;
      const enemies = target ? [target] : this.enemies;
      const kinds: Harm['kind'][] = weapon ? ['some', 'unknown', 'none-yet'] : target ? ['some', 'unknown'] : ['some'];
      if (enemies.some((enemy) => this.allDo([option], enemy, kinds))) found.set(key, option);
    }
    return [...found.values()];
  }

  private dealsDamage(ability: string): boolean {
    const sets = resultsOf(this.scenario.abilities?.[ability] ?? {});
    return sets.some((set) => (set.to === 'target' || set.to === 'enemies') && ('damage' in set || 'wound' in set));
  }

  /** As `allDo`, and no ability may hurt it unbidden. */
  private isSafe(enemy: Unit, options: readonly Option[], kinds: readonly Harm['kind'][]): boolean {
    return !this.effects.influence.mayBeHurt(enemy) && this.allDo(options, enemy, kinds);
  }

  /** Whether each of these does the enemy one of these kinds of harm. */
  private allDo(options: readonly Option[], enemy: Unit, kinds: readonly Harm['kind'][]): boolean {
    // Those aimed at it are the likeliest to settle the question.
    const does = (option: Option): boolean => kinds.includes(this.effects.harm(option, enemy).kind);
    return options.every((option) => option.target !== enemy || does(option)) && options.every(does);
  }

  private isUnhurt(unit: Unit): boolean {
    const { hp, crew, fates, lost = {} } = this.stats.units[unit.group];
    // What a crew loses is not tallied, so wounds that were treated leave no trace.
    if (this.effects.influence.mayReceive(unit, ['treat'])) return false;
    const isPutOut = Object.entries(fates).some(
      ([fate, times]) => times > 0 && fate !== 'running' && fate !== 'escaped',
    );
    const isWhole = [hp, ...Object.values(crew).map((each) => each.hp)].every(({ mean, max }) => mean === max);
    return isWhole && !isPutOut && Object.keys(lost).length === 0;
  }

  private named(units: readonly Unit[]): string {
    return anyOf(units.map(({ group }) => this.stats.units[group].name));
  }

  /** It never acted, or never took any of the ways to its goal. */
  private idle(ways: readonly Option[], who = this.name): Obstacle | undefined {
    const hasUsedAbility = this.options.some((option) => option.rule.isAbility && this.chose(option));
    if (this.choices() === 0 && !hasUsedAbility) return lasting(`${this.name} never got to act.`);
    return ways.length === 0 || ways.some((way) => this.chose(way)) ? undefined : this.neverChose(who, ways);
  }

  /** Over all fights. In a game with the usual kind of decision, others such as boosts and plans are left out. */
  private choices(): number {
    const actions = actionsOf(this.effects.ruleset, this.scenario);
    const hasUsual = Object.values(actions).some(({ decision }) => decision === 'action');
    const own = Object.values(this.stats.units).filter(({ side }) => side === this.id);
    const counts = own.flatMap((unit) => Object.entries(unit.actions));
    return sum(counts.map(([action, count]) => (!hasUsual || actions[action].decision === 'action' ? count : 0)));
  }

  private chose({ unit, action, weapon }: Option): boolean {
    const { actions, weapons } = this.stats.units[unit.group];
    return Object.hasOwn(actions, action) && (weapon === null || Object.hasOwn(weapons, weapon.id));
  }

  private neverChose(who: string, ways: readonly Option[]): Obstacle {
    const actions = actionsOf(this.effects.ruleset, this.scenario);
    const chosen = this.options.filter((option) => this.chose(option));
    const used = new Set(chosen.map(({ action }) => action));
    const named = anyOf(
      ways.map(({ action, weapon }) => (weapon && used.has(action) ? `${action} with ${weapon.name}` : action)),
    );
    const side = this.scenario.sides[this.id];
    const isLeftOut = (way: Option): boolean => {
      const policy = policyFor(side, way.unit.group);
      return (
        typeof policy !== 'string' &&
        !entriesOf(policy).some(({ do: action, weapon }) => matches({ do: action, weapon }, way))
      );
    };
    if (ways.every(isLeftOut))
      return lasting(`${who} never chose ${named}, which their priority list leaves out: look at their policy.`);

    const steps = this.options.filter(({ unit, action }) =>
      ways.some((way) => way.unit === unit && actions[way.action].after?.includes(action)),
    );
    const taken = steps.filter((step) => this.chose(step)).map(({ action }) => action);
    const later = ways.map(({ action }) => action).filter((action) => actions[action].after);
    if (taken.length > 0)
      return passing(`${who} chose ${listed([...new Set(taken)])}, but never got as far as ${anyOf(later)}.`);
    // A step that is always legal was open to them at every choice that they made.
    const open = steps.find(
      ({ unit, action }) =>
        actions[action].always &&
        chosen.some((option) => option.unit === unit && actions[option.action].decision === actions[action].decision),
    );
    return open
      ? lasting(`${who} never chose ${named}, nor ${open.action}, which was open to them: look at their policy.`)
      : passing(`${who} never chose ${named}.`);
  }

  private outOfAmmo(ways: readonly Option[]): Obstacle | undefined {
    const { units, trials } = this.stats;
    if (ways.some(({ unit }) => this.effects.influence.mayReceive(unit, ['reload']))) return undefined;
    const isEndless = ({ weapon }: Option): boolean => weapon === null || ammoOf(weapon) === Number.POSITIVE_INFINITY;
    const endless = ways.filter(isEndless);
    const guns = [...new Map(ways.flatMap(({ unit, weapon }) => (weapon ? [[weapon, unit] as const] : [])))];
    // Shots are tallied by weapon id, which two of a crew may share.
    const stocks = Object.entries(units).flatMap(([group, { count, weapons }]) => {
      const own = guns.filter(([, unit]) => unit.group === group).map(([gun]) => gun);
      return [...new Set(own.map(({ id }) => id))]
        .map((id) => ({ id, ammo: own.filter((gun) => gun.id === id).map(ammoOf) }))
        .filter(({ ammo }) => ammo.every(Number.isFinite))
        .map(({ id, ammo }) => ({
          fired: Object.hasOwn(weapons, id) ? weapons[id] : 0,
          held: sum(ammo) * count * trials,
        }));
    });
    const held = sum(stocks.map((stock) => stock.held));
    const share = sum(stocks.map((stock) => stock.fired)) / held;
    if (held === 0 || share < SPENT || this.choices() < CHOICES_A_SHOT * held) return undefined;

    const spent = `${this.name} fired ${percent(share, 0)} of their ammo`;
    const fired = `${spent}, and`;
    const left = this.options.filter(isEndless);
    const safe = this.enemies.filter((enemy) => this.isSafe(enemy, left, ['never']));
    if (safe.length > 0) return lasting(`${fired} cannot hurt ${this.named(safe)} once it is spent.`);
    if (this.enemies.every((enemy) => this.isSafe(enemy, left, NO_DIRECT_HARM)))
      return passing(`${fired} have nothing else that deals direct damage.`);
    if (endless.length === 0) return passing(`${spent}.`);
    return endless.some((way) => this.chose(way)) ? undefined : this.neverChose(fired, endless);
  }
}
