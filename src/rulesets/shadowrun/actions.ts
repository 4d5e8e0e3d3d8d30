// What a character can do with a phase, and a rigger's plans.

import type { Action as ActionOf } from '../../game/index.js';
import { crashTest, fill, rammed, recoil } from './collisions.js';
import { BOXES_BY_LEVEL, MODERATE, NONE, SERIOUS, staged } from './damage.js';
import type { Option, PLANS, Shadowrun, Tests, Unit } from './declared.js';
import {
  attackModifier,
  contestModifier,
  drives,
  getsThrough,
  gunnerOf,
  hasFled,
  impactOf,
  inContact,
  mayManoeuvre,
  RANGE_TN,
  rigOf,
  skillWith,
} from './modifiers.js';
import type { Narrator, Table } from './narrator.js';
import { bodyTest, count, drivingTest, type Test, test } from './tests.js';
import { CLEAR, leave } from './turn.js';

type Action = ActionOf<Shadowrun, Narrator>;

const EXTRA_PURSUER = 2;
const ESCAPING = -2;
const RAMMER = -2;

/** The driver's, once a turn. */
const manoeuvre: Pick<Action, 'by' | 'offered'> = { by: 'character', offered: (_table, _self, who) => drives(who) };

export const actions: Record<string, Action> = {
  attack: {
    description: 'Fire at an enemy vehicle in contact: a mounted weapon with Gunnery, or your own with Firearms at +2.',
    by: 'character',
    picks: 'enemy',
    weapons: (_, self, character) =>
      [...self.weapons, ...character.weapons]
        .filter((weapon) => skillWith(character, weapon) > 0)
        .sort((a, b) => b.damage.level - a.damage.level || b.damage.power - a.damage.power),
    allowed: ({ rulings }, self, { character, target, weapon }) =>
      !hasFled(target, self) &&
      (rulings.fledMayShoot || !hasFled(self, target)) &&
      (weapon.owner ?? gunnerOf(self)) === character,
    play: attack,
  },
  flee: {
    ...manoeuvre,
    description: 'Manoeuvre: break contact with every enemy not yet fled from, at +2 for each beyond the first.',
    allowed: (table, self) => mayManoeuvre(self) && pursuersOf(table, self).length > 0,
    subject: (table, self) => pursuersOf(table, self)[0],
    play: (table, self, option) => flee(table, self, option, pursuersOf(table, self), self.tally.manoeuvres.flee),
  },
  'flee-one': {
    ...manoeuvre,
    description: 'Manoeuvre: break contact with one enemy.',
    picks: 'enemy',
    allowed: (_, self, { target }) => mayManoeuvre(self) && !hasFled(self, target),
    play: (table, self, option) => flee(table, self, option, [option.target], self.tally.manoeuvres['flee-one']),
  },
  pursue: {
    ...manoeuvre,
    description: 'Manoeuvre: get back in contact with an enemy. There is no roll unless that enemy has fled.',
    picks: 'enemy',
    allowed: (_, self, { target }) => mayManoeuvre(self) && !inContact(self, target),
    play(table, self, option) {
      const { target } = option;
      self.towards(target).flight = 0;
      if (!hasFled(target, self)) {
        spendManoeuvre(self);
        count(self.tally.manoeuvres.pursue, null, true);
        table.narrator?.turnBack(option);
      } else if (contest(table, self, option, self.tally.manoeuvres.pursue).net > 0) target.towards(self).flight = 0;
    },
  },
  position: {
    ...manoeuvre,
    description: "Manoeuvre: −2 to the driver's contests with one enemy, and shots at it, until the next turn ends.",
    picks: 'enemy',
    allowed: (_, self) => mayManoeuvre(self),
    play(table, self, option) {
      if (contest(table, self, option, self.tally.manoeuvres.position).net > 0)
        self.towards(option.target).position = 2;
    },
  },
  ram: {
    ...manoeuvre,
    description: 'Manoeuvre: deal (Body)M to an enemy in contact and take (Body)L. Both then test not to crash.',
    picks: 'enemy',
    allowed: (_, self, { target }) => mayManoeuvre(self) && inContact(self, target),
    play(table, self, option) {
      const { target } = option;
      const { total, net } = contest(table, self, option, self.tally.manoeuvres.ram);
      if (net <= 0) return;
      table.next(rammed, target, self, staged(MODERATE, table.rulings.ramStaging === 'net' ? net : total));
      table.next(recoil, self, target);
      table.next(crashTest, target, 0);
      table.next(crashTest, self, RAMMER);
    },
  },
  escape: {
    ...manoeuvre,
    description:
      'Manoeuvre, at −2, having fled in earlier turns from every enemy (or one: see escape-from). Beat them to leave the fight.',
    after: ['flee', 'flee-one'],
    picks: 'enemy',
    picksIf: ({ rulings }) => rulings.escapeFrom === 'one',
    allowed: (table, self, option) =>
      mayManoeuvre(self) && chasersOf(table, self, option).every((enemy) => self.towards(enemy).flight === CLEAR),
    play(table, self, option) {
      const enemies = chasersOf(table, self, option);
      const own = drive(table, self, option, enemies, ESCAPING);
      const beaten = enemies.filter((enemy) => oppose(table, enemy, option, own) > 0);
      count(self.tally.manoeuvres.escape, own, beaten.length === enemies.length);
      if (beaten.length === enemies.length) leave(table, self, 'escaped');
    },
  },
  wait: {
    description: 'Let this phase go by.',
    by: 'character',
    fallback: true,
    play: (table, _, option) => table.narrator?.choice(option),
  },
  'spend-freely': {
    ...plan('spend-freely', 'put the most Control Pool allowed on each test as it comes'),
    fallback: true,
  },
  'save-for-manoeuvre': plan('save-for-manoeuvre', 'keep Vehicle-skill dice of Control Pool back for the manoeuvre'),
  'save-for-defence': plan('save-for-defence', 'keep the last Vehicle-skill dice of Control Pool out of the manoeuvre'),
};

function plan(name: (typeof PLANS)[number], meaning: string): Action {
  return {
    description: `A rigger's plan for the turn: ${meaning}.`,
    decision: 'plan',
    by: 'character',
    offered: (_table, _self, character) => rigOf(character) > 0,
    play(table, self, option) {
      self.plan = name;
      table.narrator?.choice(option);
    },
  };
}

function attack(table: Table, self: Unit, option: Option): void {
  const { character, target, weapon } = option;
  const skill = skillWith(character, weapon);
  const pool = Math.min(skill, character.combatPool - character.poolSpent);
  character.poolSpent += pool;
  const usual = RANGE_TN[table.setting.range] + attackModifier(self, option);
  const dice = table.value('attack-dice', character, skill, target);
  const tn = table.value('attack-tn', character, usual, target);
  const shot = test(table, 'attack', character, dice, pool, tn, dice - skill, tn - usual);
  count(weapon.tally.shots, shot, shot.successes > 0);
  if (shot.successes === 0) {
    table.narrator?.shot(option, shot, null);
    table.moment('miss', self, target);
    return;
  }

  const power = table.value('power', character, weapon.damage.power, target);
  const impact = impactOf(weapon, power, table.value('armor', target, target.armor, self));
  table.narrator?.shot(option, shot, impact);
  let level = NONE;
  if (getsThrough(impact)) {
    const resisted = bodyTest(table, 'resist', target, self, impact.power - impact.armor);
    level = staged(impact.level, shot.successes - resisted.successes);
    const boxes = fill(table, target, level, 'attack', weapon.tally.damage);
    table.narrator?.hit(option, impact, resisted, level, boxes);
    if (level >= SERIOUS || target.down) table.next(crashTest, target, 0);
  }
  table.moment('hit', self, target, BOXES_BY_LEVEL[level]);
  table.moment('struck', target, self, BOXES_BY_LEVEL[level]);
}

/** Those who oppose an escape. */
function chasersOf(table: Table, unit: Unit, { target }: Option): readonly Unit[] {
  return target === null ? table.enemiesOf(unit) : [target];
}

/** To have fled from as many enemies as an escape needs is half of the way. */
export function progress(table: Table, unit: Unit): number {
  if (unit.stopped) return 0;
  const fled = 1 - pursuersOf(table, unit).length / Math.max(1, table.enemiesOf(unit).length);
  return (table.rulings.escapeFrom === 'all' ? fled : Math.ceil(fled)) / 2;
}

/** The running enemies that it has not fled from. */
function pursuersOf(table: Table, unit: Unit): Unit[] {
  return table.enemiesOf(unit).filter((enemy) => !hasFled(unit, enemy));
}

function flee(table: Table, self: Unit, option: Option, pursuers: readonly Unit[], tally: Tests): void {
  const own = drive(table, self, option, pursuers, EXTRA_PURSUER * (pursuers.length - 1));
  const beaten = pursuers.filter((enemy) => oppose(table, enemy, option, own) > 0);
  for (const enemy of beaten) self.towards(enemy).flight = CLEAR + (table.rulings.escapeWait === 'next-turn' ? 1 : 2);
  count(tally, own, beaten.length === pursuers.length);
}

/** A manoeuvre against one enemy. It gives the actor's successes, and how many more they are than the enemy's. */
function contest(table: Table, self: Unit, option: Option, tally: Tests): { total: number; net: number } {
  const own = drive(table, self, option, [option.target], 0);
  const net = oppose(table, option.target, option, own);
  count(tally, own, net > 0);
  return { total: own.successes, net };
}

/** The actor's roll. */
function drive(table: Table, self: Unit, option: Option, rivals: readonly Unit[], modifier: number): Test {
  const own = drivingTest(table, 'manoeuvre', self, contestModifier(self, rivals) + modifier);
  spendManoeuvre(self);
  table.narrator?.manoeuvre(option, rivals, modifier, own);
  return own;
}

export function spendManoeuvre(self: Unit): void {
  self.manoeuvred = true;
  // From here on, all plans play alike.
  self.plan = 'spend-freely';
}

/** An opposing driver's roll. It gives the actor's net successes. */
function oppose(table: Table, enemy: Unit, option: Option, own: Test): number {
  const modifier = table.rulings.modifiers === 'both' ? contestModifier(enemy, [option.character.unit]) : 0;
  const theirs = enemy.stopped ? null : drivingTest(table, 'oppose', enemy, modifier);
  const net = own.successes - (theirs === null ? 0 : theirs.successes);
  count(enemy.tally.opposing, theirs, net <= 0);
  table.narrator?.opposition(option, enemy, theirs, net > 0);
  return net;
}
