// Where a designer's abilities take hold of LARA.

import { type AbilityRules, words } from '../../game/index.js';
import { driverOf, isAble, stun } from './crew.js';
import type { Character, Lara, Unit } from './declared.js';
import type { Narrator } from './narrator.js';
import { leaveIfDriverless, losePosition, pullAway, takePosition } from './positions.js';
import { settle } from './round.js';

const MOST_TOKENS = 1_000_000;
const SHOT_AT = 'the vehicle shot at';
const SHOOTER = 'the shooter';
const damage = { rolled: true, min: 0 } as const;

export const abilities: AbilityRules<Lara, Narrator> = {
  values: {
    manoeuvre: { description: 'Its manoeuvre roll, with Drive, Move and tokens.', rolled: 'natural', driver: true },
    attack: { description: 'Its roll to hit a vehicle, with its bonuses.', target: SHOT_AT, rolled: 'natural' },
    'personal-weapon': {
      description: 'Its roll to hit a character, with its bonuses.',
      target: SHOT_AT,
      rolled: 'natural',
    },
    def: { description: 'Its DEF against an attack.', target: SHOOTER },
    protect: { description: 'Its Protect against a personal weapon.', target: SHOOTER },
    'attack-damage': { ...damage, description: "Its weapon's damage, in an attack.", target: SHOT_AT },
    'personal-weapon-damage': { ...damage, description: "Its weapon's damage to a character.", target: SHOT_AT },
    'ram-damage': { ...damage, description: 'What it deals when it rams.', target: 'the vehicle rammed' },
    'recoil-damage': { ...damage, description: 'What it deals back when it is rammed.', target: 'the rammer' },
    reduce: { description: 'Its Reduce, each time that it is subtracted.', target: 'the dealer', min: 0 },
    pierce: {
      description: 'What it takes off the Reduce of a vehicle that it damages. It starts from 0.',
      target: 'the receiver',
      min: 0,
    },
    'damage-taken': {
      description: 'What a shot, ram or recoil is about to take off it or its crew, after Reduce.',
      target: 'the dealer',
      min: 0,
    },
    wreck: { description: 'Its roll on the wreck table, where 1 is the worst.', rolled: true, min: 1, max: 6 },
  },
  moments: {
    hit: { description: 'After a shot of its own has hit.', target: SHOT_AT },
    miss: { description: 'After a shot of its own has missed.', target: SHOT_AT },
    struck: { description: "After a shot has hit it or its crew, and after the shooter's hit.", target: SHOOTER },
    ram: { description: 'After it has rammed.', target: 'the vehicle rammed' },
    rammed: { description: "After it has been rammed, and after the rammer's ram.", target: 'the rammer' },
    wrecked: { description: 'At 0 HP, before it rolls on the wreck table.' },
  },
  decisions: {
    boost: { description: "By choice, before the manoeuvre roll, in place of the round's Nitrobooster choice." },
    action: {
      description: "By choice, as the winner's action. It first loses its position, as after a shot.",
      spend: losePosition,
    },
  },
  results: {
    tokens: {
      description: 'That many more tokens, or fewer, down to 0.',
      takes: 'amount',
      apply(table, unit, amount: number) {
        unit.tokens = Math.max(0, Math.min(MOST_TOKENS, unit.tokens + amount));
        table.narrator?.result(unit, 'tokens', `now has ${words.plural(unit.tokens, 'token')}`);
      },
    },
    stun: {
      description: 'Its driver is stunned for the whole next round.',
      takes: 'flag',
      apply(table, unit) {
        const driver = driverOf(unit) as Character;
        stun(table, driver);
        table.narrator?.result(unit, 'stun', `has its driver, ${driver.name}, stunned for the next round`);
      },
    },
    position: {
      description: "It has no position, disengages, or closes on the ability's target.",
      takes: ['none', 'disengaged', 'close'],
      aimed: ['close'],
      apply(table, unit, position: string, target: Unit | null) {
        if (position === 'close' && target === null) return;
        if (position === 'disengaged') pullAway(table, unit);
        else takePosition(unit, position === 'close' ? target : null, false);
        const moves: Record<string, string> = { none: 'has no position', disengaged: 'disengages' };
        table.narrator?.result(unit, 'position', moves[position] ?? `closes on ${target?.name}`);
      },
    },
  },
  during: ['attack', 'personal-weapon', 'ram'],
  able: isAble,
  driver: driverOf,
  wounded: leaveIfDriverless,
  settle,
};
