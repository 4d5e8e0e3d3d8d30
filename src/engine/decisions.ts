// Every option that anyone could ever have is made before the first fight. `Table.allows` says which are legal now.

import { ALWAYS_ZERO, DOWN, EMPTY, FATE } from './cells.js';
import type { Character, Unit, Weapon } from './pieces.js';
import type { Action } from './ruleset.js';
import { mostAmmo } from './start.js';
import type { Table } from './table.js';

type Rule<Answer> = (table: Table, self: Unit, option: Option) => Answer;

/** Something that a unit might do. */
export class Option {
  /** Its place among the table's options, which is the same on every table of one scenario. */
  index = 0;
  /** How often it has been taken. */
  uses = 0;
  /** Whether a unit that takes it has done something with its round: it is no boost, plan or wait. */
  readonly isActive: boolean;
  readonly allowed: Rule<boolean> | null;
  readonly play: Rule<void>;
  /** Where to look to see that its target is running, its weapon has ammo and its victim is not down. */
  readonly fateCell: number;
  readonly emptyCell: number;
  readonly downCell: number;

  constructor(
    readonly action: string,
    readonly rule: Pick<Action, 'play'> & Partial<Action>,
    readonly unit: Unit,
    readonly character: Character | null,
    readonly target: Unit | null = null,
    readonly weapon: Weapon | null = null,
    readonly victim: Character | null = null,
  ) {
    this.isActive = action !== 'wait' && rule.decision !== 'boost' && rule.decision !== 'plan';
    this.allowed = (rule.allowed ?? null) as Rule<boolean> | null;
    this.play = rule.play as unknown as Rule<void>;
    this.fateCell = target ? target._at + FATE : ALWAYS_ZERO;
    this.emptyCell = weapon && Number.isFinite(weapon.ammo) ? weapon._at + EMPTY : ALWAYS_ZERO;
    this.downCell = victim ? victim._at + DOWN : ALWAYS_ZERO;
  }
}

/** A point at which the rules stop and ask. It is the same object every time that they stop there. */
export interface Decision {
  /** Its place in `Table.decisions`. */
  readonly index: number;
  /** What is being asked, such as `boost` or `action`. */
  readonly kind: string;
  readonly unit: Unit;
  /** Whose turn it is, where characters take turns. */
  readonly character: Character | null;
  readonly side: number;
  /** Where to look to see that the unit is running, and that whoever is asked is not down. */
  readonly fateCell: number;
  readonly downCell: number;
  /** In a priority list's order of preference: by action, then enemy, weapon and victim, each as listed. */
  readonly options: readonly Option[];
}

/** Leaves out the options that the scenario forbids. */
export function decisionsOf(table: Table): Decision[] {
  const decisions: Decision[] = [];
  const actions = Object.entries(table.actions);
  const sides = Object.values(table.scenario.sides);
  let count = 0;
  for (const kind of new Set(actions.map(([, { decision }]) => decision))) {
    for (const unit of table.units) {
      const { actions: banned = [], weapons = [], mods = [] } = sides[unit.side].forbid ?? {};
      for (const character of [null, ...unit.crew]) {
        const own = actions.filter(([, { decision, by }]) => decision === kind && !by === !character);
        const isOffered = own.map(([name, action]) => offers(table, name, action, unit, character));
        // Whoever may choose an ability may also let it be.
        const mayPass = own.some(([, { isAbility }], place) => isAbility && isOffered[place]);
        const offered = own.flatMap(([name, action], place) =>
          isOffered[place] || (mayPass && action.fallback) ? optionsFor(table, name, action, unit, character) : [],
        );
        if (offered.length === 0) continue;
        const permitted = offered.filter(
          ({ action, rule, weapon }) =>
            !banned.includes(action) &&
            !(weapon && weapons.includes(weapon.id)) &&
            !mods.some((mod) => mod === rule.mod),
        );
        const options = underAbilities(table, permitted);
        for (const option of options) option.index = count++;
        const cells = { fateCell: unit._at + FATE, downCell: (character ?? unit)._at + DOWN };
        const decision = { index: decisions.length, kind, unit, character, side: unit.side, options, ...cells };
        decisions.push(decision);
        (character ?? unit)._decisions.push(decision);
      }
    }
  }
  return decisions;
}

type Asked = Parameters<NonNullable<Action['offered']>>;

function offers(table: Table, name: string, action: Action, unit: Unit, character: Character | null): boolean {
  const mods = unit._stats.mods as Record<string, boolean> | undefined;
  if (action.mod && !mods?.[action.mod]) return false;
  const asked = [table, unit, character] as unknown as Asked;
  return !action.offered || answered(`actions.${name}.offered`, action.offered(...asked));
}

/** Makes each option heed the abilities that may forbid it. One that is always legal is spared, so that one is left. */
function underAbilities({ abilities, ruleset }: Table, options: Option[]): Option[] {
  if (abilities === null) return options;
  const always = options
    .map(({ action }) => action)
    .filter((id) => Object.hasOwn(ruleset.actions, id) && ruleset.actions[id].always);
  const spared = always.find((id) => ruleset.abilities.sure.includes(id)) ?? always[0];
  return options.map((option) => {
    const { action, rule, unit, character, target, weapon, victim } = option;
    const isFree = action === spared ? null : abilities.freedomOf(unit, action);
    if (isFree === null) return option;
    const allowed: Action['allowed'] = (table, self, own) =>
      isFree() && (rule.allowed ? rule.allowed(table, self, own) : true);
    return new Option(action, { ...rule, allowed }, unit, character, target, weapon, victim);
  });
}

function optionsFor(table: Table, name: string, action: Action, unit: Unit, character: Character | null): Option[] {
  const asked = [table, unit, character] as unknown as Asked;
  const weapons = action.weapons ? loadedAmong(name, action.weapons(...asked)) : [null];
  const picks = action.picks && (action.picksIf?.(asked[0]) ?? true);
  return (picks ? table.enemiesOf(unit) : [null]).flatMap((target) =>
    weapons.flatMap((weapon) =>
      (action.picks === 'victim' && target ? target.crew : [null]).map(
        (victim) => new Option(name, action, unit, character, target, weapon, victim),
      ),
    ),
  );
}

function loadedAmong(action: string, weapons: unknown): Weapon[] {
  if (Array.isArray(weapons) && weapons.every((each) => each && Object.hasOwn(each, 'owner')))
    return (weapons as Weapon[]).filter((weapon) => mostAmmo(weapon) !== 0);
  throw new Error(
    `its actions.${action}.weapons gives no list of weapons. In code self.weapons is a list: ` +
      "to pick from it, write self.weapons.filter(({ id }) => id === 'cannon')",
  );
}

/** A forgotten `return` would otherwise pass for no. */
export function answered(question: string, answer: boolean | undefined): boolean {
  if (answer === undefined) throw new Error(`its ${question} gives undefined. It must return true or false`);
  return answer;
}

export function byTarget(options: readonly Option[]): Map<Unit | null, Option[]> {
  const groups = new Map<Unit | null, Option[]>();
  for (const option of options) groups.get(option.target)?.push(option) ?? groups.set(option.target, [option]);
  return groups;
}

/** There is at least one, or else the game is at fault. */
export function legalOptions(table: Table, decision: Decision): Option[] {
  const legal = decision.options.filter((option) => table.allows(option));
  if (legal.length === 0) throw noLegalAction(decision);
  return legal;
}

export function noLegalAction({ unit, character, kind }: Pick<Decision, 'unit' | 'character' | 'kind'>): Error {
  const who = character ? `${character.name} in ${unit.name}` : unit.name;
  return new Error(`it asks ${who} for "${kind}", but offers no legal action. Give it one that is always allowed`);
}
