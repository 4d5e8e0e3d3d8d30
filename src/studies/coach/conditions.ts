// Which conditions are worth trying. Some fights are played at random, to see which names vary, and over what values.

import { compileCondition, compileQuantity } from '../../engine/condition.js';
import { legalOptions, type Option } from '../../engine/decisions.js';
import { Match } from '../../engine/match.js';
import { conditionNames, type Name, type Names, type Scene } from '../../engine/names.js';
import type { Unit } from '../../engine/pieces.js';
import { groupsOf } from '../../engine/roster.js';
import { camel, statsOf } from '../../engine/ruleset.js';
import type { Table } from '../../engine/table.js';
import { random } from '../../policies/random.js';
import { distinct, type Test } from './draft.js';

const MOST_FIGHTS = 200;
const MOST_DECISIONS = 40_000;
/** Of one action in one fight, so that a stalemate does not crowd out the rest. */
const MOST_SIGHTINGS = 25;
const MOST_RUNGS = 32;
/** Whatever else is in an id, a condition cannot name it. */
const NAMEABLE = /^[\w-]+$/;
const MUST_ESCAPE = 'self.mustEscape';

/** A number or flag that a condition can read. A flag has the words for its being true. */
interface Gauge extends Pick<Name, 'read'> {
  readonly name: string;
  readonly isTrue?: string;
}

interface Sighting {
  /** The kinds of unit that acted and were aimed at. */
  readonly pair: string;
  /** By gauge. */
  readonly values: readonly number[];
}

type IsOwn = (unit: Unit) => boolean;

/** The ladders are by action. It plays on the tables, which are a campaign's or else just one. */
export function laddersFor(tables: readonly Table[], isOwn: IsOwn): { ladders: Map<string, Test[][]>; roles: Test[] } {
  const [table] = tables;
  const names = conditionNames(table.ruleset, { ...table.scenario, variables: {} });
  const roles = [...runawayRoles(tables, isOwn), ...rolesOf(table, isOwn, names)];
  const gauges = gaugesOf(table, isOwn, names);
  const sightings = new Map<string, Sighting[]>();
  for (const each of tables) survey(each, isOwn, gauges, sightings, 1 / tables.length);
  const ladders = [...sightings].map(([action, seen]): [string, Test[][]] => {
    const columns = gauges.map((gauge, place) => ({ gauge, values: seen.map(({ values }) => values[place]) }));
    // What follows from who acts and who is aimed at is left to the roles and targets.
    const varying = columns.filter(({ values }) => {
      const byPair = new Map(seen.map(({ pair }, at) => [pair, values[at]]));
      return seen.some(({ pair }, at) => byPair.get(pair) !== values[at]);
    });
    const own = distinct(varying, ({ values }) => values.map((value) => value - values[0]).join());
    return [action, own.flatMap(({ gauge, values }) => laddersOf(gauge, values, table))];
  });
  return { ladders: new Map(ladders), roles };
}

function gaugesOf(table: Table, isOwn: IsOwn, names: Names): Gauge[] {
  const plain = Object.entries(names).flatMap(([name, each]): Gauge[] =>
    'read' in each && name !== MUST_ESCAPE
      ? [{ name, read: each.read, ...(each.type === 'boolean' && { isTrue: flagWords(name, names) }) }]
      : [],
  );
  const leads = plain.flatMap(({ name, isTrue }): Gauge[] => {
    const theirs = name.replace(/^self\./, 'target.');
    const lead = `${name} - ${theirs}`;
    return isTrue || theirs === name || !names[theirs] ? [] : [{ name: lead, read: compileQuantity(lead, names).read }];
  });
  const typed = (name: string, isTrue: string): Gauge => ({ name, isTrue, read: compileCondition(name, names).read });
  const spelt = (id: string): string => id.replaceAll('-', '_');
  const statuses = Object.entries(table.scenario.abilities ?? {}).filter(([id]) => NAMEABLE.test(id));
  const weapons = table.options.flatMap(({ unit, weapon }) =>
    isOwn(unit) && weapon && NAMEABLE.test(weapon.id) ? [weapon] : [],
  );
  return [
    ...plain,
    ...leads,
    ...statuses.flatMap(([id, { name = id }]) => [
      typed(`self.has.${spelt(id)}`, `it has ${name}`),
      typed(`target.has.${spelt(id)}`, `the target has ${name}`),
    ]),
    ...distinct(weapons, ({ id }) => id).map(({ id, name }) =>
      typed(`self.ammo.${spelt(id)} > 0`, `it has a shot left in ${name}`),
    ),
  ];
}

/** From the game's own "Whether it has disengaged.", where it has one. */
function flagWords(name: string, names: Names): string {
  const clause = (of: string): string | undefined => /^Whether ([^.]+)\.$/.exec(names[of]?.description)?.[1];
  const ofSelf = clause(name.replace(/^target\./, 'self.'));
  const turned = ofSelf?.startsWith('it ') && !ofSelf.includes('target') ? `the target ${ofSelf.slice(3)}` : undefined;
  return clause(name) ?? turned ?? `${name.startsWith('target.') ? 'the target' : 'it'} is marked "${nounOf(name)}"`;
}

const nounOf = (name: string): string =>
  name.replace(/^(self|target)\./, '').replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** Adds to `seen`, by action, what the gauges read when it was legal. `share` is this table's share of the work. */
function survey(
  table: Table,
  isOwn: IsOwn,
  gauges: readonly Gauge[],
  seen: Map<string, Sighting[]>,
  share: number,
): void {
  const inThisFight = new Map<string, number>();
  let decisions = 0;
  const note = (option: Option, scene: Scene): void => {
    const { action, unit: self } = option;
    inThisFight.set(action, (inThisFight.get(action) ?? 0) + 1);
    if ((inThisFight.get(action) as number) > MOST_SIGHTINGS) return;
    const target = table.subject(option);
    const values = gauges.map(({ read }) => Number(read(self, target, scene)));
    const sighting = { pair: `${self.group}\n${target.group}`, values };
    seen.get(action)?.push(sighting) ?? seen.set(action, [sighting]);
  };
  const match = new Match(table, (seat) => {
    const player = random.seat(seat);
    return {
      rollsDice: true,
      choose(decision) {
        decisions++;
        if (isOwn(decision.unit)) {
          const scene = { table, amount: 0, round: seat.clock.round };
          // Each enemy is looked at in its turn.
          const legal = legalOptions(table, decision);
          const turned = [...legal.slice(decisions % legal.length), ...legal];
          for (const option of distinct(turned, ({ action }) => action)) note(option, scene);
        }
        return player.choose(decision);
      },
    };
  });
  for (let trial = 0; trial < share * MOST_FIGHTS && decisions < share * MOST_DECISIONS; trial++) {
    inThisFight.clear();
    match.play(trial);
  }
}

function laddersOf({ name, isTrue }: Gauge, values: readonly number[], { ruleset }: Table): Test[][] {
  if (isTrue) {
    const opposite = name.replace(' > 0', ' == 0');
    return [
      [{ text: name, words: `if ${isTrue}` }],
      [{ text: opposite === name ? `not ${name}` : opposite, words: `unless ${isTrue}` }],
    ];
  }
  const exact = [...new Set(values.filter(Number.isFinite))].sort((a, b) => a - b);
  // Whole numbers are easier to remember, where they are fine enough.
  const digits = exact[exact.length - 1] - exact[0] >= 10 ? 0 : 2;
  const all = [...new Set(exact.map((value) => Number(value.toFixed(digits))))];
  const step = Math.ceil(all.length / MOST_RUNGS);
  const { hp, round } = ruleset.terms;
  const words = (isMost: boolean, value: number): string => {
    if (name === 'round') return isMost ? `up to ${round} ${value}` : `from ${round} ${value} on`;
    const [, isLead] = name.split(' - ');
    const noun = nounOf(name.split(' - ')[0]);
    if (isLead) return leadWords(isMost, value, noun === 'hp' ? hp : noun);
    const count = `at ${isMost ? 'most' : 'least'} ${value}`;
    if (name === 'enemies' || name === 'allies') return `with ${count} of its ${name} in play`;
    return `if ${name.startsWith('target.') ? 'the target' : 'it'} has ${count} ${noun === 'hp' ? `${hp} left` : noun}`;
  };
  return [true, false].flatMap((isMost) => {
    const ladder: Test[] = [];
    // The last rung would always hold.
    for (const value of (isMost ? all.slice(0, -1) : all.slice(1)).filter((_, place) => place % step === 0))
      ladder.push({ text: `${name} ${isMost ? '<=' : '>='} ${value}`, words: words(isMost, value), ladder });
    return ladder.length > 0 ? [ladder] : [];
  });
}

function leadWords(isMost: boolean, lead: number, noun: string): string {
  if (lead === 0) return `if it has no ${isMost ? 'more' : 'less'} ${noun} than the target`;
  const gap = `${Math.abs(lead)} ${lead > 0 ? 'ahead of' : 'behind'} the target in ${noun}`;
  return isMost === lead < 0 ? `if it is at least ${gap}` : `unless it is more than ${gap}`;
}

/** Where only some of the units have to get away, or only in some of the encounters. */
function runawayRoles(tables: readonly Table[], isOwn: IsOwn): Test[] {
  const answers = new Set(tables.flatMap((table) => table.units.filter(isOwn).map((unit) => table.mustEscape(unit))));
  const roles = [
    { text: MUST_ESCAPE, words: 'if it has to get away' },
    { text: `not ${MUST_ESCAPE}`, words: 'unless it has to get away' },
  ];
  return answers.size > 1 ? roles : [];
}

/** A condition cannot ask who a unit is, so each kind is known by a stat that no other of the side shares. */
function rolesOf({ ruleset, scenario, units }: Table, isOwn: IsOwn, names: Names): Test[] {
  const kinds = groupsOf(scenario).filter(({ id }) => units.some((unit) => unit.group === id && isOwn(unit)));
  const stats = statsOf(ruleset.game.vehicle)
    .flatMap(([key, { type }]) => (type === 'number' ? `self.${camel(key)}` : []))
    .filter((name) => !Object.hasOwn(ruleset.game.conditions ?? {}, name));
  const read = (name: string, id: string): unknown => {
    const unit = units.find(({ group }) => group === id) as Unit;
    return (names[name] as Name).read(unit, unit, undefined as never);
  };
  return (kinds.length > 1 ? kinds : []).flatMap((kind) => {
    const name = ['self.maxHp', ...stats].find((each) =>
      kinds.every((other) => other === kind || read(each, other.id) !== read(each, kind.id)),
    );
    if (!name) return [];
    const only = { text: `${name} == ${read(name, kind.id)}`, words: `for ${kind.name} only` };
    const others = { text: `${name} != ${read(name, kind.id)}`, words: `for all but ${kind.name}` };
    return kinds.length > 2 ? [only, others] : [only];
  });
}
