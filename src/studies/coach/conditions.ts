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
const LEAD = 'self.hp - target.hp';

/** A number or flag that a condition can read. A flag has the words for its being true. */
interface Gauge extends Pick<Name, 'read'> {
  readonly name: string;
  readonly isTrue?: string;
}

interface Sighting {
  readonly self: Unit;
  readonly target: Unit;
  /** By gauge. */
  readonly values: readonly number[];
}

/** The ladders are by action. It plays on the table. */
export function laddersFor(table: Table, side: number): { ladders: Map<string, Test[][]>; roles: Test[] } {
  const names = conditionNames(table.ruleset, { ...table.scenario, variables: {} });
  const roles = rolesOf(table, side, names);
  const gauges = gaugesOf(table, side, names);
  const ladders = [...survey(table, side, gauges)].map(([action, seen]): [string, Test[][]] => {
    const columns = gauges.map((gauge, place) => ({ gauge, values: seen.map(({ values }) => values[place]) }));
    // What follows from who acts or who is aimed at is left to the roles and targets.
    const followsFrom = (who: 'self' | 'target', values: number[]): boolean => {
      const byGroup = new Map(seen.map((each, at) => [each[who].group, values[at]]));
      return seen.every((each, at) => byGroup.get(each[who].group) === values[at]);
    };
    const varying = columns.filter(({ values }) => !followsFrom('self', values) && !followsFrom('target', values));
    const own = distinct(varying, ({ values }) => values.join());
    return [action, own.flatMap(({ gauge, values }) => laddersOf(gauge, values, table))];
  });
  return { ladders: new Map(ladders), roles };
}

function gaugesOf(table: Table, side: number, names: Names): Gauge[] {
  const plain = Object.entries(names).flatMap(([name, each]): Gauge[] =>
    'read' in each
      ? [{ name, read: each.read, ...(each.type === 'boolean' && { isTrue: flagWords(name, names) }) }]
      : [],
  );
  const typed = (name: string, isTrue: string): Gauge => ({ name, isTrue, read: compileCondition(name, names).read });
  const spelt = (id: string): string => id.replaceAll('-', '_');
  const statuses = Object.entries(table.scenario.abilities ?? {}).filter(([id]) => NAMEABLE.test(id));
  const weapons = table.options.flatMap(({ unit, weapon }) =>
    unit.side === side && weapon && NAMEABLE.test(weapon.id) ? [weapon] : [],
  );
  return [
    ...plain,
    { name: LEAD, read: compileQuantity(LEAD, names).read },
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

/** By action, what the gauges read when it was legal. */
function survey(table: Table, side: number, gauges: readonly Gauge[]): Map<string, Sighting[]> {
  const seen = new Map<string, Sighting[]>();
  const inThisFight = new Map<string, number>();
  let decisions = 0;
  const note = (option: Option, scene: Scene): void => {
    const { action, unit: self } = option;
    inThisFight.set(action, (inThisFight.get(action) ?? 0) + 1);
    if ((inThisFight.get(action) as number) > MOST_SIGHTINGS) return;
    const target = table.subject(option);
    const sighting = { self, target, values: gauges.map(({ read }) => Number(read(self, target, scene))) };
    seen.get(action)?.push(sighting) ?? seen.set(action, [sighting]);
  };
  const match = new Match(table, (seat) => {
    const player = random.seat(seat);
    return {
      rollsDice: true,
      choose(decision) {
        decisions++;
        if (seat.side === side) {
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
  for (let trial = 0; trial < MOST_FIGHTS && decisions < MOST_DECISIONS; trial++) {
    inThisFight.clear();
    match.play(trial);
  }
  return seen;
}

function laddersOf({ name, isTrue }: Gauge, values: readonly number[], { ruleset }: Table): Test[][] {
  if (isTrue) {
    const opposite = name.replace(' > 0', ' == 0');
    return [
      [{ text: name, words: `if ${isTrue}` }],
      [{ text: opposite === name ? `not ${name}` : opposite, words: `unless ${isTrue}` }],
    ];
  }
  const all = [...new Set(values.filter(Number.isFinite).map((value) => Number(value.toFixed(2))))].sort(
    (a, b) => a - b,
  );
  const step = Math.ceil(all.length / MOST_RUNGS);
  const { hp, round } = ruleset.terms;
  const words = (isMost: boolean, value: number): string => {
    if (name === 'round') return isMost ? `up to ${round} ${value}` : `from ${round} ${value} on`;
    if (name === LEAD) return leadWords(isMost, value, hp);
    const count = `at ${isMost ? 'most' : 'least'} ${value}`;
    if (name === 'enemies' || name === 'allies') return `with ${count} of its ${name} in play`;
    const noun = nounOf(name);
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

function leadWords(isMost: boolean, lead: number, hp: string): string {
  if (lead === 0) return `if it has no ${isMost ? 'more' : 'less'} ${hp} than the target`;
  const gap = `${Math.abs(lead)} ${hp} ${lead > 0 ? 'ahead of' : 'behind'} the target`;
  return isMost === lead < 0 ? `if it is at least ${gap}` : `unless it is more than ${gap}`;
}

/** A condition cannot ask who a unit is, so each kind is known by a stat that no other of the side shares. */
function rolesOf({ ruleset, scenario, units }: Table, side: number, names: Names): Test[] {
  const kinds = groupsOf(scenario).filter((group) => group.side === side);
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
