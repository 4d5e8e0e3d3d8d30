// Shadowrun's stats, as plain values and as the books print them, and its state.

import type * as game from '../../game/index.js';
import { BOXES, damageText, MAX_POWER, parseDamage, steppedDamage } from './damage.js';
import { rulings } from './rulings.js';

/** A test rolls a skill or Body and at most a skill's worth of pool dice, so never more than 100. */
export const MOST_DICE = 50;
const rating = { type: 'number', min: 0, max: MOST_DICE } as const;
const skill = { ...rating, default: 0 } as const;
const armor = { type: 'number', min: 0, max: MAX_POWER, default: 0 } as const;
const unused = { type: 'unused' } as const;
const PAIR = /^(\d+)\s*\/\s*(\d+)$/;

/** `dice` and `tn` are sums over the attempts that were `rolled`. Those with a target number below 2 are `wasted`. */
const tests = { attempts: 0, successes: 0, rolled: 0, dice: 0, tn: 0, wasted: 0 };
/** How often each level was taken, and the boxes filled. */
const blows = { levels: [0, 0, 0, 0, 0], boxes: 0 };

export const PLANS = ['spend-freely', 'save-for-manoeuvre', 'save-for-defence'] as const;

/** For a form such as `75(105)`. */
const firstFigure = (advice = '') => ({
  pattern: /^(\d+)\s*\(\s*\d+\s*\)$/,
  read: ([typed, first]: readonly string[]) => ({
    value: +first,
    warning: `"${typed}" is read as its first figure, ${+first}${advice}`,
  }),
});

export const declared = {
  setting: {
    range: {
      type: 'word',
      words: ['short', 'medium', 'long', 'extreme'],
      description: 'The range of every shot: target number 4, 5, 6 or 9.',
    },
    barrier: {
      ...armor,
      type: 'numbers',
      default: 6,
      description:
        'The Barrier Rating of what vehicles crash into: 6 is heavy material. Of a list, each crash picks one.',
    },
    terrain: { type: 'word', words: ['road', 'off-road'], description: 'Which figure counts, of a Handling like 4/8.' },
  },
  maxHp: BOXES,
  vehicle: {
    handling: {
      ...rating,
      description: 'Handling: the target number of driving tests, or road/off-road, like 4/8. Lower is better.',
      // Both are stored, since the terrain may yet be changed.
      printed: { pattern: PAIR, read: ([, road, offRoad]) => ({ value: `${Number(road)}/${Number(offRoad)}` }) },
      inSetting: (stored, { terrain }: { terrain: string }) => Number(stored.split('/')[terrain === 'road' ? 0 : 1]),
    },
    speed: {
      type: 'number',
      min: 0,
      description: 'Speed: in a contest, the faster vehicle is at −1 and the slower at +1.',
      printed: firstFigure(),
    },
    body: { ...rating, description: 'Body: the dice with which it resists damage, and the Power of its rams.' },
    armor: { ...armor, description: 'Armor: taken off the Power of each shot.' },
    weapons: { type: 'weapons', description: 'Mounted weapons, fired by whoever has the best Gunnery.' },
    ...{ accel: unused, sig: unused, autonav: unused, pilot: unused },
    ...{ sensor: unused, cargo: unused, load: unused, seating: unused },
  },
  character: {
    reaction: {
      ...rating,
      description: 'Reaction: the base of initiative and of Control Pool, before any VCR.',
      printed: firstFigure(
        ". A VCR's bonus is added by the rules: if something else gives the second, type that alone",
      ),
    },
    'initiative-dice': {
      type: 'number',
      min: 0,
      max: 20,
      default: 1,
      description: 'How many d6 are added to Reaction for initiative.',
      printed: { pattern: /^\+?\s*(\d*)\s*[dDwW]\s*6$/, read: ([, count]) => ({ value: Number(count || 1) }) },
    },
    body: { ...rating, description: 'Body: the dice with which they resist collisions.' },
    vcr: { ...skill, max: 3, description: 'Vehicle Control Rig rating. A driver who has one is a rigger.' },
    armor: {
      ...armor,
      description: 'Armor: taken off the Power of collisions. Of Ballistic/Impact, like 5/3, the second counts.',
      printed: { pattern: PAIR, read: ([, , impact]) => ({ value: Number(impact) }) },
    },
    'combat-pool': { ...skill, max: 100, description: 'Combat Pool: extra dice for attacks, each turn.' },
    skills: {
      type: 'group',
      stats: {
        vehicle: { ...skill, description: 'Vehicle: the dice for manoeuvres and crash tests.' },
        gunnery: { ...skill, description: 'Gunnery: the dice for mounted weapons.' },
        firearms: { ...skill, description: 'Firearms: the dice for their own weapons.' },
      },
    },
    weapons: { type: 'weapons', description: 'Hand-held weapons, fired with Firearms at +2.' },
  },
  weapon: {
    damage: {
      type: 'code',
      description: 'Power and level (L, M, S or D), like 9M, 16D(AV) or 10S Stun.',
      read: parseDamage,
      write: damageText,
      steps: steppedDamage,
      printed: {
        pattern: /^(.+?)(\s*\(\s*av\s*\))?$/i,
        read: ([, code, antiVehicle]) => ({
          value: code,
          also: antiVehicle ? { 'anti-vehicle': true } : undefined,
          warning: /stun/i.test(code) ? `"${code}" is Stun damage, which does nothing to a vehicle` : undefined,
        }),
      },
    },
    'anti-vehicle': {
      type: 'flag',
      description: 'It keeps its Power and level against vehicles, and faces half their Armor.',
    },
    modifier: {
      ...skill,
      min: -20,
      max: 20,
      description: 'Added to the target number of its shots: −2 for a smartlink.',
    },
  },
  state: {
    unit: {
      poolSpent: { start: 0, lasts: 'round', hidden: true },
      plan: { words: PLANS, lasts: 'round' },
      manoeuvred: { start: false, lasts: 'round', description: "Whether it has made this turn's manoeuvre." },
      stopped: { start: false, description: 'Whether it has crashed and is still in the fight, under crash: stopped.' },
    },
    character: { poolSpent: { start: 0, lasts: 'round', hidden: true }, phases: 0 },
    // Each counts down at the end of a turn. A flight stops at 1, when it is old enough for an escape.
    pair: { flight: 0, position: 0 },
  },
  tallies: {
    unit: {
      actedFirst: 0,
      stops: 0,
      manoeuvres: { flee: tests, 'flee-one': tests, pursue: tests, position: tests, ram: tests, escape: tests },
      opposing: tests,
      crashTests: tests,
      failedInto: { wrecked: 0, crashed: 0 },
      collisions: { ram: blows, recoil: blows, crash: blows },
    },
    weapon: { shots: tests, damage: blows },
  },
  rulings,
  fates: ['crashed'],
} as const satisfies game.Declared;

export type Shadowrun = typeof declared;
export type Unit = game.Unit<Shadowrun>;
export type Character = game.Character<Shadowrun>;
export type Weapon = game.Weapon<Shadowrun>;
export type Option = game.Option<Shadowrun>;
export type Tests = typeof tests;
export type Blows = typeof blows;
