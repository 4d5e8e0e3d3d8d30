// What a reader may change. It all follows from the ruleset's schema, so a new stat or ruleset needs nothing here.

import { groupsOf, sidesOf } from '../../engine/roster.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { allSides, isPlugin, policiesOf, policyOf, type Scenario, SEARCH, type Side } from '../../engine/scenario.js';
import { builtInPolicies } from '../../policies/built-in.js';
import { canApply } from '../../results/abilities.js';
import { itemsIn, valueAt } from '../../scenario/mapping.js';
import { formOf, type Place, placesIn, type Shape, shapeOf } from '../../scenario/shape.js';
import { capitalised, listed } from '../../words.js';
import { labelOf, wordsOf } from '../keys.js';

export interface Control {
  /** Dotted, as `--set` takes it. */
  path: string;
  /** Controls of one section are shown together, under the name `group`. */
  section: string;
  group: string;
  label: string;
  help?: string;
  /** The original value, as the control holds it. */
  original: string;
  kind: 'text' | 'switch' | 'menu';
  /** A choice's `note` is always shown with it, and its `help` once it has been picked. */
  choices?: { value: string; text: string; note?: string; help?: string }[];
  /** The ends of a slider. Values beyond them can be typed. */
  slider?: [number, number];
  step?: number;
}

/** A policy menu's value for whatever the scenario itself gives the side. */
export const OWN_POLICY = '';
const FIRST_GROUPS = ['sides', 'encounters', 'vehicles', 'loadouts', 'characters', 'weapons', 'abilities'];
/** The length of `sides.red.units.van`. */
const UNIT_DEPTH = 4;
const LOADOUT = ['stats', 'with'];
/** The paths of lists of abilities, which are typed with commas between. */
export const ABILITY_LIST = /^house-rules$|^(abilities|sides\.[^.]+\.units)\.[^.]+\.with$|weapons\.[^.]+\.traits$/;

/** `current` is the scenario as it has been edited so far, on which a few controls depend. */
export function controlsOf(ruleset: Ruleset, original: Scenario, current: Scenario): Control[] {
  const places = placesIn(shapeOf(ruleset), withOwnStats(original));
  const shapes = new Map(places.map(({ path, shape, value }) => [path.join('.'), formOf(shape, value)]));
  const isId = (path: string[]): boolean => {
    const { additionalProperties, properties = {} } = shapes.get(path.slice(0, -1).join('.')) ?? {};
    return (
      path[0] !== 'variables' && Boolean(additionalProperties) && !Object.hasOwn(properties, path[path.length - 1])
    );
  };
  const units = new Map(groupsOf(original).map(({ id, name }) => [id, name]));
  const sides = new Map(sidesOf(original).map(({ id, name }) => [id, name]));
  const nameAt = (path: string[]): string => {
    const id = path[path.length - 1];
    if (path[0] === 'sides' && path.length <= UNIT_DEPTH) return (path.length === 2 ? sides : units).get(id) ?? id;
    const vehicle = path.at(-2) === 'units' && valueAt(original, [...path, 'vehicle']);
    if (vehicle) return `(${valueAt(original.vehicles, [String(vehicle), 'name']) ?? id})`;
    const isAbility = shapes.get(path.slice(0, -1).join('.'))?.takes === 'abilities';
    return String(valueAt(original, [...(isAbility ? ['abilities', id] : path), 'name']) ?? id);
  };
  const rank = ({ path }: Place): number =>
    FIRST_GROUPS.indexOf(isLoadout(path) ? 'loadouts' : path[0]) + 1 || FIRST_GROUPS.length + 1;

  return places
    .filter((place) => matters(place, original))
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((place): Control[] => {
      const { path, shape } = place;
      const value = place.value ?? inherited(path, current);
      const input = inputFor(ruleset, { ...place, value }, original, current);
      if (!input) return [];
      // The things with ids on the way to it: a vehicle, say, and then one of its weapons.
      const steps = path.map((_, end) => path.slice(0, end + 1)).filter(isId);
      const [owner, ...parts] = steps.slice(isLoadout(path) ? 1 : 0).map(nameAt);
      const key = path[path.length - 1];
      const label =
        parts.length > 0
          ? [...parts, ...(isId(path) ? [] : [key.replaceAll('-', ' ')])].join(' ')
          : labelOf(key, shape);
      return [
        {
          path: path.join('.'),
          section: path.slice(0, owner === undefined ? -1 : isLoadout(path) ? UNIT_DEPTH : 2).join('.'),
          group:
            owner === undefined
              ? path.length > 1
                ? wordsOf(path[0])
                : 'Fights'
              : isLoadout(path)
                ? `${owner}: this unit alone`
                : owner,
          label: path[0] === 'abilities' ? abilityLabel(path.slice(2)) : label,
          help: shape.description,
          original: String(value ?? ''),
          ...input,
        },
      ];
    });
}

const isLoadout = (path: string[]): boolean => path[0] === 'sides' && LOADOUT.includes(path[UNIT_DEPTH]);

/** Units that share a stat block can be tuned apart, so their `stats` are entered even if they have none. */
function withOwnStats(original: Scenario): Scenario {
  const scenario = structuredClone(original);
  const units = Object.values(scenario.sides).flatMap((side) => Object.values(side.units));
  for (const unit of units)
    if (units.some((other) => other !== unit && other.vehicle === unit.vehicle)) unit.stats ??= {};
  return scenario;
}

/** What a unit's own stat is while it is not given: that of its vehicle. */
function inherited(path: string[], scenario: Scenario): unknown {
  if (path[0] !== 'sides' || path[UNIT_DEPTH] !== 'stats') return undefined;
  const { vehicle } = scenario.sides[path[1]].units[path[3]];
  return valueAt(scenario.vehicles[vehicle], path.slice(UNIT_DEPTH + 1));
}

/** Whether changing it could change a fight, or else a figure that the scenario gives. */
function matters({ path, value }: Place, scenario: Scenario): boolean {
  const [top, id, ...keys] = path;
  const key = path[path.length - 1];
  if (top === 'expect') return false;
  // What an encounter leaves out is as in the rest of the file, which has controls of its own.
  if (top === 'encounters' && value === undefined) return keys[0] === 'rest' || (keys.length === 3 && key === 'policy');
  if ((key === 'cost' || key === 'mounts') && top !== 'variables') return value !== undefined;
  if (top === 'vehicles' && id) {
    const users = allSides(scenario).flatMap(({ units }) =>
      Object.values(units).filter(({ vehicle }) => vehicle === id),
    );
    return users.length === 0 || users.some(({ stats }) => valueAt(stats, keys) === undefined);
  }
  if (top !== 'abilities' || !id || value !== undefined) return true;
  // Of all that an ability leaves out, only its limits can be added and leave it what it is.
  const ability = scenario.abilities?.[id] ?? {};
  if (key === 'rounds') return valueAt(scenario, [...path.slice(0, -1), 'give']) !== undefined;
  return canApply(ability) && (key === 'if' || (!ability.forbid && (key === 'uses' || key === 'chance')));
}

function abilityLabel([key, inner]: string[]): string {
  const openings: Record<string, string> = { add: 'Add to', multiply: 'Multiply', roll: 'Roll for', also: 'Also:' };
  return inner === undefined ? wordsOf(key) : `${openings[key]} ${inner}`;
}

function inputFor(
  ruleset: Ruleset,
  { path, shape, value }: Place,
  original: Scenario,
  current: Scenario,
): (Pick<Control, 'kind'> & Partial<Control>) | undefined {
  const [top, id, key] = path;
  if (shape.anyOf?.some(({ format }) => format === 'policy'))
    return path.at(-3) === 'sides' || value ? policyMenu(ruleset, path, original, current) : undefined;
  if (top === 'sides' && key === 'iterations' && !policiesOf(current.sides[id]).includes(SEARCH)) return undefined;
  if (top === 'rulings' && id) {
    const { question, readings } = ruleset.rulings[id];
    const choices = readings.map(([each, meaning]) => ({
      value: String(each),
      text: typeof each === 'boolean' ? (each ? 'yes' : 'no') : String(each),
      note: `${question} ${capitalised(meaning)}.`,
    }));
    return { kind: 'menu', help: question, choices };
  }
  if (shape.enum) return { kind: 'menu', choices: shape.enum.map(String).map((text) => ({ value: text, text })) };
  if (shape.type === 'boolean') return { kind: 'switch' };
  const last = path[path.length - 1];
  if (ABILITY_LIST.test(path.join('.')) && original.abilities && (value || top !== 'abilities'))
    return {
      kind: 'text',
      original: itemsIn(value).join(', '),
      help: `Any of ${listed(Object.keys(original.abilities))}, with commas between.`,
      ...(last === 'with' && { label: 'Abilities' }),
    };
  if (shape.type === 'integer' || shape.type === 'number' || shape.format === 'amount')
    return { kind: 'text', ...(typeof value === 'number' && id && sliderFor(value, shape)) };
  return shape.format ? { kind: 'text' } : undefined;
}

function sliderFor(value: number, { format, type, minimum = -Infinity, maximum = Infinity }: Shape): Partial<Control> {
  const isFine = format === 'multiplier' || (type === 'number' && !Number.isInteger(value));
  const reach = Math.ceil(Math.max(Math.abs(value), isFine ? 2 : 8));
  const [low, high] = [Math.floor(value) - reach, Math.ceil(value) + reach];
  return { slider: [Math.max(minimum, low), Math.min(maximum, high)], step: isFine ? 0.05 : 1 };
}

function policyMenu(
  ruleset: Ruleset,
  path: string[],
  original: Scenario,
  current: Scenario,
): Pick<Control, 'kind'> & Partial<Control> {
  const policy = valueAt(original, path);
  const builtIns = Object.entries(builtInPolicies(ruleset)).map(([value, { description }]) => ({
    value,
    text: value,
    help: description,
  }));
  if (typeof policy === 'string' && !isPlugin(policy)) return { kind: 'menu', help: undefined, choices: builtIns };
  const usual = policyOf({ ...(valueAt(current, path.slice(0, -1)) as Side), policy: undefined });
  const text = isPlugin(policy) ? `plugin ${policy}` : policy ? 'its own priority list' : `${usual} (the default)`;
  return { kind: 'menu', help: undefined, original: OWN_POLICY, choices: [{ value: OWN_POLICY, text }, ...builtIns] };
}
