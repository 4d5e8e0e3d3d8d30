import { type Story, type Table as TableOf, words } from '../../game/index.js';
import { type DamageCode, damageText, LEVELS, NONE, SERIOUS } from './damage.js';
import type { Character, Option, Shadowrun, Unit, Weapon } from './declared.js';
import {
  attackModifier,
  contestModifier,
  getsThrough,
  type Impact,
  type Parts,
  penalty,
  RANGE_TN,
  reactionOf,
} from './modifiers.js';
import { LOWEST_TN, type Test } from './tests.js';

export type Table = TableOf<Shadowrun, Narrator>;

const { capitalised, plural, signed } = words;

const CHOICES: Record<string, string> = {
  wait: 'waits',
  'spend-freely': 'will spend Control Pool freely',
  'save-for-manoeuvre': 'saves Control Pool for the manoeuvre',
  'save-for-defence': 'saves Control Pool for defence',
};

/** What the driver tries, and what an opposing vehicle is told if it loses and if it holds. */
const MANOEUVRES: Record<string, [string, string, string]> = {
  flee: ['flee', 'is shaken off', 'keeps up'],
  'flee-one': ['flee from', 'is shaken off', 'keeps up'],
  pursue: ['catch up with', 'is caught', 'stays ahead'],
  position: ['gain Position on', 'is outmanoeuvred until the end of the next turn', 'gives no opening'],
  ram: ['ram', 'is rammed', 'swerves clear'],
  escape: ['escape', 'loses the trail', 'stays on the trail'],
};

const COLLISIONS: Record<string, string> = { ram: 'The ram', recoil: 'The recoil', crash: 'The crash' };

const LABELS: Record<string, string> = {
  vcr: 'VCR',
  damage: 'vehicle damage',
  speed: 'Speed',
  position: 'Position',
  pursuers: 'extra pursuers',
  handHeld: 'hand-held',
  modifier: 'weapon',
};

const who = ({ name, unit }: Character): string => `${name} in ${unit.name}`;
const boxes = (count: number): string => `${count === 0 ? 'no boxes' : plural(count, 'box', 'boxes')} left`;
const figures = ({ dice, pool, tn, successes }: Test): Record<string, number> => ({
  dice: dice + pool,
  pool,
  tn: Math.max(LOWEST_TN, tn),
  successes,
});

/** Such as "10 dice (5 from the pool) at TN 4 (Handling 4, VCR −1, Speed +1): 3 successes". */
function rolled({ dice, pool, tn, successes, moreDice, moreTn }: Test, base?: string, parts: Parts = {}): string {
  const modifiers = Object.entries({ ...parts, abilities: moreTn })
    .filter(([, value]) => value !== 0)
    .map(([part, value]) => `${LABELS[part] ?? part} ${signed(value)}`);
  const sum = [
    ...(base && modifiers.length > 0 ? [base, ...modifiers] : []),
    ...(tn < LOWEST_TN ? ['never below 2'] : []),
  ];
  const sources = [
    ...(pool > 0 ? [`${pool} from the pool`] : []),
    ...(moreDice ? [`abilities ${signed(moreDice)}`] : []),
  ];
  const count = `${plural(dice + pool, 'die', 'dice')}${sources.length > 0 ? ` (${sources.join(', ')})` : ''}`;
  const target = `TN ${Math.max(LOWEST_TN, tn)}${sum.length > 0 ? ` (${sum.join(', ')})` : ''}`;
  return `${count} at ${target}, ${plural(successes, 'success', 'successes')}`;
}

function driven(unit: Unit, test: Test, parts: Parts): string {
  const own = { vcr: -unit.crew[0].vcr, wounds: penalty(unit.crew[0]), damage: penalty(unit) };
  return rolled(test, `Handling ${unit.handling}`, { ...own, ...parts });
}

const inVain = ({ damage }: Weapon, { level, power, armor }: Impact): string =>
  level === NONE
    ? `${damage.stun ? 'Stun' : 'Light'} damage does nothing to a vehicle`
    : `Power ${power} does not get through Armor ${armor}`;

const taken = (level: number, hp: number): string =>
  level === NONE ? 'No damage' : `${capitalised(LEVELS[level])} damage, ${boxes(hp)}`;

/** Tells the fight in the words of the table. */
export class Narrator {
  private readonly initiatives = new Map<Character, { score: number; sum: string }>();

  constructor(
    private readonly story: Story,
    private readonly table: Table,
  ) {}

  choice({ action, character }: Option): void {
    this.story.tell(action, `${who(character)} ${CHOICES[action]}.`, {
      unit: character.unit.id,
      character: character.id,
    });
  }

  initiative(character: Character, dice: number, rolled: number, less: number, more: number, score: number): void {
    const sum = `${reactionOf(character)} + ${rolled} on ${dice}d6${less > 0 ? ` − ${less}` : ''}${more ? `, abilities ${signed(more)}` : ''}`;
    this.initiatives.set(character, { score, sum });
  }

  order(line: readonly Character[]): void {
    const scored = line.map((each) => ({ each, ...this.initiatives.get(each) }));
    const sums = scored.map(({ each, score, sum }) => `${who(each)} gets ${score} (${sum})`);
    this.story.tell('initiative', `Initiative: ${sums.join('; ')}.`, {
      order: scored.map(({ each, score }) => ({ unit: each.unit.id, character: each.id, score, phases: each.phases })),
    });
  }

  manoeuvre({ action, character, target }: Option, rivals: readonly Unit[], modifier: number, test: Test): void {
    const { unit } = character;
    const parts: Parts = {};
    contestModifier(unit, rivals, parts);
    parts[action === 'escape' ? 'escaping' : 'pursuers'] = modifier;
    const aim = `${MANOEUVRES[action][0]}${target ? `${action === 'escape' ? ' from' : ''} ${target.name}` : ''}`;
    this.story.tell(action, `${who(character)} tries to ${aim}: ${driven(unit, test, parts)}.`, {
      unit: unit.id,
      ...(target && { target: target.id }),
      ...figures(test),
    });
  }

  /** With no test, it is stopped. */
  opposition({ action, character }: Option, unit: Unit, test: Test | null, beaten: boolean): void {
    const parts: Parts = {};
    if (this.table.rulings.modifiers === 'both') contestModifier(unit, [character.unit], parts);
    const roll = test ? `opposes: ${driven(unit, test, parts)}` : 'is at a standstill, and has no successes';
    const text = `${unit.crew[0].name} ${roll}. ${unit.name} ${MANOEUVRES[action][beaten ? 1 : 2]}.`;
    this.story.tell('oppose', text, { unit: unit.id, target: character.unit.id, ...(test && figures(test)), beaten });
  }

  turnBack({ action, character, target }: Option): void {
    const text = `${who(character)} turns back to face ${target.name}, with no roll.`;
    this.story.tell(action, text, { unit: character.unit.id, target: target.id });
  }

  /** A miss has no impact. */
  shot(option: Option, test: Test, impact: Impact | null): void {
    const { character, target, weapon } = option;
    const { range } = this.table.setting;
    const parts: Parts = {};
    attackModifier(character.unit, option, parts);
    const hit = impact !== null;
    const result = !hit ? 'A miss' : getsThrough(impact) ? 'A hit' : `A hit, but ${inVain(weapon, impact)}`;
    const left = Number.isFinite(weapon.ammo) ? ` (${plural(weapon.ammo, 'shot')} left)` : '';
    const roll = rolled(test, `${range} range ${RANGE_TN[range]}`, parts);
    this.story.tell('attack', `${who(character)} fires ${weapon.name} at ${target.name}: ${roll}. ${result}${left}.`, {
      unit: character.unit.id,
      character: character.id,
      target: target.id,
      weapon: weapon.id,
      ...figures(test),
      hit,
    });
  }

  hit({ character, target, weapon }: Option, impact: Impact, test: Test, level: number, filled: number): void {
    const code = weapon.antiVehicle
      ? damageText(impact)
      : `${damageText({ ...weapon.damage, power: impact.fullPower })}, ${damageText(impact)} to a vehicle,`;
    const roll = rolled(test, `Power ${impact.power}`, { Armor: -impact.armor });
    const jolt = level >= SERIOUS && !target.down && !target.stopped ? ', and a crash test' : '';
    const text = `${target.name} resists ${code} with ${roll}. ${taken(level, target.hp)}${jolt}.`;
    this.damage(text, character.unit, target, 'attack', test, level, filled);
  }

  /** `by` is the rammer for a ram, and otherwise the unit itself. */
  collision(unit: Unit, cause: string, by: Unit, code: DamageCode, test: Test, level: number, filled: number): void {
    const text = `${COLLISIONS[cause]} is ${damageText(code)}. ${unit.name} resists with ${rolled(test)}. ${taken(level, unit.hp)}.`;
    this.damage(text, by, unit, cause, test, level, filled);
  }

  wound(character: Character, faced: DamageCode, test: Test, level: number): void {
    const { unit, id, hp, armor } = character;
    const roll = rolled(test, `Power ${faced.power}`, { armor: -armor });
    const text = `${who(character)} resists ${damageText(faced)} with ${roll}. ${taken(level, hp)}${hp === 0 ? ': down' : ''}.`;
    this.story.tell('wound', text, { unit: unit.id, character: id, ...figures(test), level: LEVELS[level], hp });
  }

  /** With no test, it crashes because it has no boxes left or its driver is down. */
  crashTest(unit: Unit, test: Test | null, modifier: number): void {
    const crashed = !test?.successes;
    const text = test
      ? `Crash test for ${unit.name}: ${driven(unit, test, { rammer: modifier })}. It ${crashed ? 'crashes' : 'stays on the road'}.`
      : `With ${unit.down ? 'no boxes left' : 'its driver down'}, ${unit.name} crashes.`;
    this.story.tell('crash-test', text, { unit: unit.id, ...(test && figures(test)), crashed });
  }

  stop({ id, name }: Unit): void {
    this.story.tell('stopped', `${name} is stopped for the rest of the fight. Its crew may still attack.`, {
      unit: id,
    });
  }

  out({ id, name, fate, stopped }: Unit): void {
    const crashed = stopped ? 'has its driver down, and is out' : 'has crashed, and is out';
    const what = fate === 'escaped' ? 'escapes' : fate === 'wrecked' ? 'is wrecked' : crashed;
    this.story.tell(fate, `${name} ${what}.`, { unit: id });
  }

  private damage(text: string, by: Unit, to: Unit, source: string, test: Test, level: number, boxes: number): void {
    const who = { unit: by.id, target: to.id };
    this.story.tell('damage', text, { ...who, source, ...figures(test), level: LEVELS[level], boxes, hp: to.hp });
  }
}
