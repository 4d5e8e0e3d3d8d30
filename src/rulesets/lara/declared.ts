// LARA's stats and state. What they do is in round.ts and actions.ts.

import type * as game from '../../game/index.js';
import { rulings } from './rulings.js';

const bonus = { type: 'number', min: -1000, max: 1000, default: 0 } as const;
const defence = { type: 'number', min: 0, max: 1000 } as const;
/** `rolled` less `absorbed`, plus what abilities then `changed`, is more than `dealt` where a hit was more than enough. */
const source = { uses: 0, hits: 0, rolled: 0, absorbed: 0, changed: 0, dealt: 0 };

export const declared = {
  vehicle: {
    def: { ...defence, description: 'DEF: an attack must roll this or more to hit.' },
    hp: { type: 'hp', description: 'HP: at 0 the vehicle is wrecked.' },
    physical: { type: 'number', min: 0, max: 100, wears: true, description: 'Physical: how many d6 its rams deal.' },
    combat: { ...bonus, wears: true, description: 'Combat: added to its attack rolls.' },
    move: { ...bonus, wears: true, description: 'Move: added to its manoeuvre rolls.' },
    reduce: { type: 'number', min: 0, default: 0, description: 'Reduce: taken off each hit on the vehicle.' },
    protect: { ...bonus, description: "Protect: added to its occupants' DEF." },
    weapons: { type: 'weapons', description: 'Mounted weapons, which attack vehicles.' },
    'personal-weapons': { type: 'weapons', description: "The crew's weapons, which shoot other crews." },
    mods: {
      type: 'group',
      stats: {
        nitrobooster: {
          type: 'flag',
          description: 'Nitrobooster: close or disengage for free before each manoeuvre roll.',
        },
      },
    },
  },
  character: {
    hp: { type: 'hp', description: 'HP: at 0 the character is down.' },
    def: { ...defence, description: "DEF: a shot must roll this, plus the vehicle's Protect, to hit." },
    physical: { ...bonus, description: 'Physical: plays no part in vehicle combat.' },
    mental: { ...bonus, description: 'Mental: plays no part in vehicle combat.' },
    combat: { ...bonus, description: 'Combat: added to shots with personal weapons.' },
    social: { ...bonus, description: 'Social: plays no part in vehicle combat.' },
    skills: {
      type: 'group',
      stats: {
        drive: { ...bonus, description: 'Drive: added to manoeuvre rolls when driving.' },
        gunner: { ...bonus, description: 'Gunner: added to attack rolls.' },
        'ace-driver': { type: 'flag', description: 'Ace Driver: manoeuvres with the best two of 3d6.' },
        sharpeyes: { type: 'flag', description: 'Sharpeyes: +2 when shooting.' },
      },
    },
  },
  weapon: {
    damage: { type: 'dice', description: 'Damage dice, such as 3d6, d6+1, 1d8+1d6, 4d6kh3 or 2d6*2.' },
    stun: { type: 'flag', description: 'A character that it hits is stunned for the next round.' },
  },
  state: {
    unit: {
      tokens: { start: 0, description: "Its tokens. This matters only at a boost: a winner's are already 0." },
      closeTo: { names: 'unit' },
      disengaged: { start: false, description: 'Whether it has disengaged.' },
      // These two are counted only where a ruling limits them, so that states which play alike are alike.
      rams: { start: 0, hidden: true },
      nitroSpent: { start: false, hidden: true },
      // Beaten in this round's manoeuvre roll, while others roll off a tie.
      outrolled: { start: false, hidden: true },
    },
    // Whether they are stunned in this round, and in the next: see crew.ts.
    character: { stun: { start: 0, hidden: true } },
    fight: { anyStun: { start: false, hidden: true } },
  },
  tallies: {
    unit: { ram: source, recoil: source, blast: source, wrecks: [0, 0, 0, 0, 0, 0] },
    weapon: { attack: source, personalWeapon: source },
  },
  rulings,
  fates: ['driverless'],
} as const satisfies game.Declared;

export type Lara = typeof declared;
export type Unit = game.Unit<Lara>;
export type Character = game.Character<Lara>;
export type Weapon = game.Weapon<Lara>;
export type Option = game.Option<Lara>;
export type Source = typeof source;
