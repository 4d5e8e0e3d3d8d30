// Edits in the game's own names: "five Nux Buggies", not `buggy.count=5`. A name may be singular or plural, so no verb
// has to agree with one.

import { encountersOf, fightsOf } from '../../engine/campaign/encounters.js';
import { groupsOf, sidesOf } from '../../engine/roster.js';
import { policyOf } from '../../engine/scenario.js';
import { valueAt } from '../../scenario/mapping.js';
import type { Overrides } from '../../scenario/overrides.js';
import { childOf, type Shape, shapeOf } from '../../scenario/shape.js';
import { valueIn } from '../../studies/steps.js';
import { capitalised, listed, spelt } from '../../words.js';
import { labelOf } from '../keys.js';
import type { Context } from './frame.js';
import { unsetText, valueLabel } from './labels.js';
import { type Wording, wordingOf } from './wording.js';

/** What a path leads to: "Nux Buggy" and "Thunderstick damage". */
interface Subject {
  owner?: string;
  what: string;
  /** The key, if it is one of a side's or unit's own. */
  kind?: string;
  /** Such as " in Rock Canyon", for what belongs to one encounter. */
  where?: string;
}

interface Edit extends Subject {
  path: string;
  from: unknown;
  to: unknown;
}

/** These only sort what is under them. */
const HEADINGS = ['mods', 'skills', 'stats', 'crew', 'weapons', 'personal-weapons', 'units'];
const OF_ABILITY: Record<string, (value: string) => string> = {
  add: (value) => `bonus to ${value}`,
  multiply: (value) => `multiplier of ${value}`,
  roll: (value) => `roll for ${value}`,
  also: (result) => `second ${result}`,
};

const spaced = (key: string): string => key.replaceAll('-', ' ');
const possessive = (name: string): string => (name.endsWith('s') ? `${name}'` : `${name}'s`);
const titleOf = ({ owner, what, where = '' }: Subject): string =>
  (owner ? `${possessive(owner)} ${what}` : what) + where;

/** Only a name that ends like a plain English noun is made plural. */
export function counted(count: number, name: string): string {
  if (count === 1) return `one ${name}`;
  if (!/[A-Za-z][a-z][a-rt-wy]$/.test(name) || /(?:man|[cs]h)$| (?:of|with) /.test(name)) return `${count} × ${name}`;
  return `${spelt(count)} ${name.replace(/(?<=[^aeiou])y$/, 'ie')}s`;
}

export class Names {
  private readonly known = new Map<string, Subject>();

  constructor(private readonly context: Context) {}

  side(id: string): string {
    return sidesOf(this.context.scenario).find((side) => side.id === id)?.name ?? id;
  }

  wording(side: string): Wording {
    return wordingOf(this.context.scenario, this.side(side));
  }

  /** One side's equal share says nothing of how two others split the rest. */
  fair(side: string): string {
    return Object.keys(this.context.scenario.sides).length > 2 ? `fair for ${this.side(side)}` : 'fair';
  }

  /** "War Rig's Reduce", "Number of Nux Buggies". */
  stat(path: string): string {
    const subject = this.subject(path);
    if (subject.kind !== 'count') return capitalised(titleOf(subject));
    return `Number of ${counted(2, String(subject.owner)).replace(/^(two|2 ×) /, '')}${subject.where ?? ''}`;
  }

  /** The stats of a set, without their values. */
  stats(set: Overrides): Subject[] {
    return this.edits(set);
  }

  value(path: string, value: unknown): string {
    const [key] = path.split('.').slice(-1);
    if (value === undefined || value === null) return unsetText(key);
    if (typeof value === 'boolean') return value ? 'yes' : 'no';
    if (Array.isArray(value) && value.every((each) => typeof each === 'string'))
      return listed(value.map((each) => this.value(path, each))) || 'none';
    const kind = { vehicle: 'vehicles', crew: 'characters', weapons: 'weapons', with: 'abilities' }[key];
    return kind && typeof value === 'string' ? this.nameOf(kind, value) : valueLabel(value);
  }

  /** To follow "with": "five Nux Buggies and War Rig's Reduce at 8". */
  state(set: Overrides): string {
    const phrases = this.edits(set).map((edit) => {
      const { owner = '', where = '', kind, path, to } = edit;
      const value = this.value(path, to);
      if (kind === 'count' && typeof to === 'number') return counted(to, owner) + where;
      if (kind === 'policy' && to) return `${owner} playing ${typeof to === 'string' ? to : value}${where}`;
      if (kind === 'vehicle') return `${value} for ${owner}${where}`;
      if (typeof to === 'boolean') return `${titleOf(edit)} ${to ? 'on' : 'off'}`;
      return `${titleOf(edit)} ${to === null ? '' : typeof to === 'number' || /^\d/.test(value) ? 'at ' : 'as '}${value}`;
    });
    return listed(phrases);
  }

  /** For a row: "War Rig's Reduce 10 → 8". */
  step(set: Overrides): string {
    const phrases = this.edits(set).map((edit) => {
      const { path, from, to, kind } = edit;
      return `${kind === 'count' ? this.stat(path) : titleOf(edit)} ${this.value(path, from)} → ${this.value(path, to)}`;
    });
    return capitalised(phrases.join(', '));
  }

  /** What to do: "lower War Rig's Reduce from 10 to 8, and field three Nux Buggies instead of one". */
  order(set: Overrides): string {
    const phrases = this.edits(set).map((edit) => {
      const { owner = '', where = '', kind, path, from, to } = edit;
      if (kind === 'count')
        return `field ${counted(Number(to), owner)}${where} instead of ${from ? spelt(Number(from)) : 'none'}`;
      if (typeof to === 'boolean') return `turn ${to ? 'on' : 'off'} ${titleOf(edit)}`;
      const verb = typeof to === 'number' && typeof from === 'number' ? (to > from ? 'raise' : 'lower') : 'change';
      return `${verb} ${titleOf(edit)} from ${this.value(path, from)} to ${this.value(path, to)}`;
    });
    return phrases.join(', and ');
  }

  /** One change to several units, which share a stat block, is told once. */
  private edits(set: Overrides): Edit[] {
    const all = Object.entries(set).map(([path, to]) => ({ ...this.subject(path), path, from: this.before(path), to }));
    const keyOf = ({ path, from, to }: Edit): string =>
      JSON.stringify([path.replace(/\.units\.[^.]+\.stats\./, ' '), from, to]);
    return [...new Set(all.map(keyOf))].map((key) => {
      const alike = all.filter((edit) => keyOf(edit) === key);
      return alike.length > 1
        ? { ...alike[0], owner: listed([...new Set(alike.map(({ owner }) => String(owner)))]) }
        : alike[0];
    });
  }

  private before(path: string): unknown {
    const parts = path.split('.');
    const side =
      parts.length === 3 && parts[0] === 'sides' && parts[2] === 'policy' && this.context.scenario.sides[parts[1]];
    return side ? policyOf(side) : valueIn(this.context.scenario, parts);
  }

  private subject(path: string): Subject {
    const subject = this.known.get(path) ?? this.read(path.split('.'));
    this.known.set(path, subject);
    return subject;
  }

  private read(path: string[]): Subject {
    const [top, id, ...rest] = path;
    const { scenario, ruleset } = this.context;
    if (top === 'encounters' && rest.length > 0 && Object.hasOwn(scenario.encounters ?? {}, id))
      return this.ofEncounter(id, rest);
    if (top === 'max-rounds') return { what: `the limit on ${ruleset.terms.round}s` };
    if (top === 'rulings' && id) return { what: `the ruling "${id}"` };
    if (top === 'variables' && id) return { what: `the variable "${id}"` };
    if (rest.length === 0) return { what: id === undefined ? spaced(top) : this.words(path, 1) };
    if (top === 'abilities') {
      const words = rest.length > 1 ? OF_ABILITY[rest[0]]?.(spaced(rest[1])) : undefined;
      return { owner: this.nameOf(top, id), what: words ?? spaced(rest.join(' ')) };
    }
    if (top === 'setting') return { what: this.words(path, 1) };
    if (top !== 'sides') return { owner: this.nameOf(top, id), what: this.words(path, 2) };
    const [, unit, key, ...under] = rest;
    if (rest[0] !== 'units' || key === undefined)
      return { owner: this.side(id), what: spaced(rest.join(' ')), kind: rest[0] };

    const vehicle = valueAt(scenario, [...path.slice(0, 4), 'vehicle']);
    const group = groupsOf(scenario).find((each) => each.id === unit);
    const owner = group?.name ?? String(valueAt(scenario, ['vehicles', String(vehicle), 'name']) ?? unit);
    // A unit is named after its vehicle, which will not do where that is what changes.
    const isAlone = Object.keys(scenario.sides[id]?.units ?? {}).length === 1;
    if (key === 'vehicle') return { owner: isAlone ? this.side(id) : unit, what: key, kind: key };
    if (key === 'start' && under.length > 0) {
      const [what, of] = under;
      const member = group?.crew.find((each) => each.id === of)?.name ?? of;
      const words = {
        crew: `${possessive(String(member))} starting ${ruleset.terms.crewHp}`,
        ammo: `starting ${of} ammo`,
      };
      return { owner, what: (of && words[what as 'crew']) || `starting ${what === 'hp' ? ruleset.terms.hp : what}` };
    }
    if (key !== 'stats' || under.length === 0) return { owner, what: key === 'with' ? 'abilities' : key, kind: key };
    const seat = under[0] === 'crew' && under.length > 2 && group?.crew.find((each) => each.id === under[1]);
    return seat
      ? { owner, what: `${possessive(seat.name)} ${this.words(path, 7)}` }
      : { owner, what: this.words(path, 5) };
  }

  private ofEncounter(id: string, path: string[]): Subject {
    const { scenario } = this.context;
    const place = encountersOf(scenario).findIndex((each) => each.id === id);
    const fight = fightsOf(scenario)[place];
    const [key, part] = path;
    if (key === 'rest') return { what: `the ${part === 'heal' ? 'healing' : (part ?? key)} before ${fight.name}` };
    // Its goal and policy are the party's.
    const inFight = ['goal', 'policy'].includes(key) ? ['sides', Object.keys(fight.sides)[0], ...path] : path;
    return { ...new Names({ ...this.context, scenario: fight }).read(inFight), where: ` in ${fight.name}` };
  }

  /** The keys of a path from a place on: a stat as its game spells it, or a weapon's name and its stat. */
  private words(path: string[], start: number): string {
    const { ruleset, scenario } = this.context;
    const shape = path.reduce<Shape | undefined>(childOf, shapeOf(ruleset));
    const key = path[path.length - 1];
    const holders = path.slice(start, -1).flatMap((each, at) => {
      const name = valueIn(this.context.scenario, [...path.slice(0, start + at + 1), 'name']);
      return HEADINGS.includes(each) ? [] : [String(name ?? each)];
    });
    if (holders.length > 0) return `${holders.join(' ')} ${spaced(key)}`;
    return String(valueAt(scenario, ['abilities', key, 'name']) ?? labelOf(key, shape ?? {}));
  }

  private nameOf(kind: string, id: string): string {
    const { scenario } = this.context;
    const name = valueAt(scenario, [kind, id, 'name']) ?? id;
    const blocks = Object.entries(valueAt(scenario, [kind]) ?? {});
    return blocks.some(([other, block]) => other !== id && valueAt(block, ['name']) === name)
      ? `${name} (${id})`
      : String(name);
  }
}
