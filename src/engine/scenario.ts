// A checked scenario is plain data with the file's own keys, so it can be saved, sent to a worker and checked again.

import type { Ability } from './abilities/written.js';
import { fightsOf } from './campaign/encounters.js';
import type { Reading, Ruleset } from './ruleset.js';

export interface StatBlock {
  name?: string;
}

export interface PriorityEntry {
  do: string;
  if?: string;
  weapon?: string;
  target?: string;
  victim?: string;
}

export interface PriorityList {
  priority: (string | PriorityEntry)[];
}

/** A built-in's name, the path of a plugin, or a list. */
export type PolicyChoice = string | PriorityList;

/** What every copy of a unit begins with, where that is not its maximum. */
export interface Start {
  hp?: number;
  crew?: Record<string, number>;
  ammo?: Record<string, number>;
}

/** A unit as a side lists it. `groupsOf` works its loadout into plain stat blocks. */
export interface ListedUnit {
  vehicle: string;
  crew: string[];
  count: number;
  weapons?: string[];
  with?: string[];
  stats?: Record<string, unknown>;
  start?: Start;
  policy?: PolicyChoice;
}

export interface Side {
  name?: string;
  goal: 'defeat' | 'escape' | 'escape-all';
  policy?: PolicyChoice;
  iterations?: number;
  forbid?: { actions?: string[]; weapons?: string[]; mods?: string[]; abilities?: string[] };
  units: Record<string, ListedUnit>;
}

/** Each amount is a whole number or dice. */
export interface Rest {
  repair?: number | string;
  heal?: number | string;
  reload?: boolean;
}

/** One fight of a campaign. `goal` and `policy` are the party's, and `sides` its enemies. */
export interface Encounter {
  name?: string;
  rest?: Rest;
  goal?: Side['goal'];
  policy?: PolicyChoice;
  setting?: Record<string, unknown>;
  sides: Record<string, Side>;
}

/** The parts that `price` builds forces from. `force` is a count or a range of them. */
export interface Catalogue {
  vehicles: string[];
  weapons: string[];
  mods: string[];
  crew: string[];
  force: string;
  policy?: PolicyChoice;
}

/** What `check` tests. Each is a range, as it was typed. */
export interface Expect {
  wins?: Record<string, string>;
  rounds?: string;
  down?: Record<string, string>;
  draws?: string;
  timeouts?: string;
  through?: string;
  comebacks?: string;
  'close-finishes'?: string;
  idle?: Record<string, string>;
}

export interface Scenario<
  V extends StatBlock = StatBlock,
  C extends StatBlock = StatBlock,
  R extends Record<string, Reading> = Record<string, Reading>,
> {
  ruleset: string;
  name?: string;
  description?: string;
  setting?: Record<string, unknown>;
  vehicles: Record<string, V>;
  characters: Record<string, C>;
  /** A stat block or unit may list these by id. */
  weapons?: Record<string, StatBlock>;
  abilities?: Record<string, Ability>;
  /** The abilities that are only on offer, as those of included files are. `inPlay` drops the unused ones. */
  shelf?: string[];
  'house-rules'?: string[];
  variables?: Record<string, number>;
  /** In a campaign, the party alone. With a catalogue, there may be none. */
  sides: Record<string, Side>;
  encounters?: Record<string, Encounter>;
  catalogue?: Catalogue;
  rulings: R;
  expect?: Expect;
  trials?: number;
  seed: number;
  'max-rounds': number;
}

/** A scenario, the rules that it names, and the folder that its paths start from. */
export interface Setup {
  ruleset: Ruleset;
  scenario: Scenario;
  folder: string;
}

/** The built-in policy that searches, and takes thousands of times longer over a fight than the others. */
export const SEARCH = 'mcts';

// These defaults depend on other keys, so they are not stored: a changed goal must bring its own policy.

export function policyOf(side: Side): PolicyChoice {
  return side.policy ?? (side.goal === 'defeat' ? 'aggressive' : 'evasive');
}

/** What plays this unit of a side: its own policy, or else the side's. */
export const policyFor = (side: Side, unit: string): PolicyChoice => side.units[unit].policy ?? policyOf(side);

/** The policies that play a side's units, each once. */
export function policiesOf(side: Side): PolicyChoice[] {
  return [...new Set(fieldedBy(side).map(([id]) => policyFor(side, id)))];
}

/** The sides of every fight. A campaign's party is there once for each encounter, as it plays in that one. */
export const allSides = (scenario: Scenario): Side[] => fightsOf(scenario).flatMap(({ sides }) => Object.values(sides));

export const allPolicies = (scenario: Scenario): PolicyChoice[] => allSides(scenario).flatMap(policiesOf);

/** A plugin or a search: it cannot be played in an imagined or a trial fight, where it may take any time. */
export const isSlow = (policy: PolicyChoice): boolean => policy === SEARCH || isPlugin(policy);

/** A side's units by id, without those whose `count` is 0. */
export function fieldedBy({ units }: Side): [string, ListedUnit][] {
  return Object.entries(units).filter(([, { count }]) => count > 0);
}

/** Copies are counted. */
export function unitCount(scenario: Scenario): number {
  const units = allSides(scenario).flatMap((side) => Object.values(side.units));
  return units.reduce((total, { count }) => total + count, 0);
}

/** In one trial. */
export const mostRounds = (scenario: Scenario): number => fightsOf(scenario).length * scenario['max-rounds'];

export function trialsOf(scenario: Scenario): number {
  if (scenario.trials !== undefined) return scenario.trials;
  if (!allPolicies(scenario).includes(SEARCH)) return 100_000;
  // More units make a search's fights both longer and slower.
  const units = unitCount(scenario);
  return units <= 2 ? 2000 : units <= 4 ? 400 : 100;
}

/** A ruleset or policy is a built-in's name, or else the path of a program. */
export const isPath = (word: string): boolean => /[./\\]/.test(word);
export const PROGRAM_ENDING = /\.m?[jt]s$/;

export function isPlugin(policy: unknown): policy is string {
  return typeof policy === 'string' && isPath(policy);
}

export function pluginsOf(scenario: Scenario): string[] {
  return [...new Set(allPolicies(scenario).filter(isPlugin))];
}

export function entriesOf(policy: PolicyChoice): PriorityEntry[] {
  return typeof policy === 'string'
    ? []
    : policy.priority.map((entry) => (typeof entry === 'string' ? { do: entry } : entry));
}

/** A side's policy, and then those that its units have of their own. */
export function policiesText(side: Side): string {
  const units = fieldedBy(side);
  const own = units.flatMap(([id, { policy }]) => (policy ? `${policyText(policy)} (for ${id})` : []));
  return [...(own.length < units.length ? [policyText(policyOf(side))] : []), ...own].join('; ');
}

export function policyText(policy: PolicyChoice): string {
  if (typeof policy === 'string') return policy;
  const entries = entriesOf(policy).map((entry) =>
    [
      entry.do,
      entry.target && `at ${entry.target}`,
      entry.victim && `on ${entry.victim}`,
      entry.weapon && `with ${entry.weapon}`,
      entry.if && `if ${entry.if}`,
    ]
      .filter(Boolean)
      .join(' '),
  );
  return `list: ${entries.join(', ') || 'empty'}`;
}
