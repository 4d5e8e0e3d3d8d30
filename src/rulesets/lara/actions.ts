// What the winner of a manoeuvre roll can do, and boosts. docs/lara.md gives the rules in prose, with our readings.

import type { Action, Dice } from '../../game/index.js';
import { canShoot, figureOf, shooterOf, stun } from './crew.js';
import type { Lara, Option, Source, Unit, Weapon } from './declared.js';
import { countHit, d6s, TWO_D6 } from './dice.js';
import type { Narrator, Table } from './narrator.js';
import { leave, leaveIfDriverless, losePosition, pullAway, takePosition } from './positions.js';

export const actions: Record<string, Action<Lara, Narrator>> = {
  attack: {
    description:
      'Fire a mounted weapon at any enemy. 2d6 + gunner + Combat must reach its DEF; damage is less its Reduce.',
    picks: 'enemy',
    weapons: ({ rulings }, self) => bestFirst(self.weapons, rulings.handWeaponsHitVehicles ? self.personalWeapons : []),
    allowed: (_, self) => canShoot(self),
    play(table, self, option) {
      const { target, weapon } = option;
      const { attack } = weapon.tally;
      if (!hits(table, self, option, attack)) return miss(table, self, target);
      const rolled = damageRoll(table, 'attack-damage', self, target, weapon.damage);
      const absorbed = absorbedOf(table, rolled, self, target);
      const taken = table.value('damage-taken', target, rolled - absorbed, self);
      dent(table, self, target, 'attack', rolled, absorbed, taken, attack);
      hit(table, self, target, taken);
    },
  },
  close: {
    description: 'Move close to an enemy, to ram it or shoot its crew after winning the next manoeuvre roll.',
    picks: 'enemy',
    fallback: true,
    play: close,
  },
  ram: {
    description: "When close: deal your Physical in d6, and take half the target's Physical in d6. No roll to hit.",
    picks: 'enemy',
    after: ['close', 'boost-close'],
    allowed: (_, self, { target }) => self.closeTo === target,
    play(table, self, option) {
      const { target } = option;
      const { reduce, recoilRounding, ramChain } = table.rulings;
      const { ram, recoil } = self.tally;
      const half = (target.physical + (recoilRounding === 'up' ? 1 : 0)) >> 1;
      table.narrator?.move(self, option);
      ram.uses++;
      recoil.uses++;
      const forward = damageRoll(table, 'ram-damage', self, target, d6s(self.physical));
      const theirs = reduce === 'all' ? absorbedOf(table, forward, self, target) : 0;
      const dealt = table.value('damage-taken', target, forward - theirs, self);
      const back = damageRoll(table, 'recoil-damage', target, self, d6s(half));
      const ours = reduce === 'all' ? absorbedOf(table, back, target, self) : 0;
      const taken = table.value('damage-taken', self, back - ours, target);
      dent(table, self, target, 'ram', forward, theirs, dealt, ram);
      dent(table, self, self, 'recoil', back, ours, taken, recoil);
      if (ramChain === 'twice' && ++self.rams === 2) takePosition(self, null, false);
      table.moment('ram', self, target, dealt);
      table.moment('rammed', target, self, dealt);
    },
  },
  'personal-weapon': {
    description: "When close: shoot one of the crew. 2d6 + the shooter's Combat must reach the victim's DEF + Protect.",
    picks: 'victim',
    after: ['close', 'boost-close'],
    weapons: ({ rulings }, self) => bestFirst(rulings.mountedWeaponsHitCrew ? self.weapons : [], self.personalWeapons),
    allowed: (_, self, { target }) => self.closeTo === target && canShoot(self),
    play(table, self, option) {
      const { target, weapon, victim } = option;
      const { personalWeapon } = weapon.tally;
      if (!hits(table, self, option, personalWeapon)) return miss(table, self, target);
      const rolled = damageRoll(table, 'personal-weapon-damage', self, target, weapon.damage);
      const taken = table.value('damage-taken', target, rolled, self);
      const dealt = table.damage(victim, taken, 'personal-weapon');
      countHit(personalWeapon, rolled, 0, dealt, taken);
      if (weapon.stun) stun(table, victim);
      table.narrator?.wound(self, option, rolled, taken, dealt);
      leaveIfDriverless(table, target);
      hit(table, self, target, taken);
    },
  },
  disengage: {
    description: 'Pull away, to escape after winning the next manoeuvre roll. It gives no protection.',
    play: disengage,
  },
  escape: {
    description: 'When disengaged: leave the fight.',
    after: ['disengage', 'boost-disengage'],
    allowed: (_, self) => self.disengaged,
    play(table, self, option) {
      table.narrator?.move(self, option);
      leave(table, self, 'escaped');
    },
  },
  'boost-close': {
    description: 'With a Nitrobooster, before the manoeuvre roll: get close to an enemy for free.',
    decision: 'boost',
    mod: 'nitrobooster',
    picks: 'enemy',
    allowed: (_, self) => !self.nitroSpent && self.closeTo === null,
    play(table, self, option) {
      if (table.rulings.nitro === 'once') self.nitroSpent = true;
      close(table, self, option);
    },
  },
  'boost-disengage': {
    description: 'With a Nitrobooster, before the manoeuvre roll: disengage for free.',
    decision: 'boost',
    mod: 'nitrobooster',
    allowed: (_, self) => !self.nitroSpent && !self.disengaged,
    play(table, self, option) {
      if (table.rulings.nitro === 'once') self.nitroSpent = true;
      disengage(table, self, option);
    },
  },
  pass: {
    description: 'Take no boost this round.',
    decision: 'boost',
    fallback: true,
    offered: (_, self) => self.mods.nitrobooster,
    play() {},
  },
};

const meanDamages = new WeakMap<Dice, number>();

/** Rounded, so that equal means stay equal whatever floating point makes of them. */
export function meanDamage({ damage }: Weapon): number {
  if (!meanDamages.has(damage))
    meanDamages.set(damage, Math.round(1e9 * damage.expected((rolled) => Math.max(0, rolled))) / 1e9);
  return meanDamages.get(damage) as number;
}

function bestFirst(mounted: readonly Weapon[], personal: readonly Weapon[]): Weapon[] {
  return [...mounted, ...personal].sort((a, b) => meanDamage(b) - meanDamage(a));
}

function hits(table: Table, self: Unit, option: Option, tally: Source): boolean {
  const { action, target, victim } = option;
  const atCrew = victim !== null;
  const combatCounts = table.rulings.gunner === 'combat';
  const shooter = shooterOf(self, atCrew, combatCounts);
  const bonus = figureOf(shooter, atCrew, combatCounts) + (atCrew ? 0 : self.combat);
  const rolled = table.roll(action, self, TWO_D6, target);
  const total = table.value(action, self, rolled + bonus, target);
  const defence = atCrew
    ? victim.def + table.value('protect', target, target.protect, self)
    : table.value('def', target, target.def, self);
  tally.uses++;
  table.narrator?.shot(shooter, option, rolled, total - rolled, defence);
  return total >= defence;
}

function miss(table: Table, self: Unit, target: Unit): void {
  losePosition(table, self);
  table.moment('miss', self, target);
}

function hit(table: Table, self: Unit, target: Unit, taken: number): void {
  losePosition(table, self);
  table.moment('hit', self, target, taken);
  table.moment('struck', target, self, taken);
}

function damageRoll(table: Table, value: string, dealer: Unit, receiver: Unit, dice: Dice): number {
  return Math.max(0, table.value(value, dealer, table.roll(value, dealer, dice, receiver), receiver));
}

/** What the receiver's Reduce takes off. */
function absorbedOf(table: Table, rolled: number, dealer: Unit, receiver: Unit): number {
  const reduce = table.value('reduce', receiver, receiver.reduce, dealer) - table.value('pierce', dealer, 0, receiver);
  return Math.min(rolled, Math.max(0, reduce));
}

function dent(
  table: Table,
  by: Unit,
  receiver: Unit,
  cause: string,
  rolled: number,
  absorbed: number,
  taken: number,
  tally: Source,
): void {
  const dealt = table.damage(receiver, taken, cause);
  countHit(tally, rolled, absorbed, dealt, taken);
  table.narrator?.damage(by, receiver, cause, { rolled, absorbed, taken, dealt });
}

function close(table: Table, self: Unit, option: Option): void {
  takePosition(self, option.target, false);
  table.narrator?.move(self, option);
}

function disengage(table: Table, self: Unit, option: Option): void {
  pullAway(table, self);
  table.narrator?.move(self, option);
}
