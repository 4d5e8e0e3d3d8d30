import type { Action } from '../../engine/ruleset.js';

export const actions = {
  attack: {
    decision: 'action',
    description:
      'Fire a mounted weapon at any enemy. 2d6 + gunner + Combat must reach its DEF; damage is less its Reduce.',
  },
  close: {
    decision: 'action',
    always: true,
    fallback: true,
    description: 'Move close to an enemy, to ram it or shoot its crew after winning the next manoeuvre roll.',
  },
  ram: {
    decision: 'action',
    after: ['close', 'boost-close'],
    description: "When close: deal your Physical in d6, and take half the target's Physical in d6. No roll to hit.",
  },
  'personal-weapon': {
    decision: 'action',
    after: ['close', 'boost-close'],
    description: "When close: shoot one of the crew. 2d6 + the shooter's Combat must reach the victim's DEF + Protect.",
  },
  disengage: {
    decision: 'action',
    always: true,
    description: 'Pull away, to escape after winning the next manoeuvre roll. It gives no protection.',
  },
  escape: {
    decision: 'action',
    after: ['disengage', 'boost-disengage'],
    description: 'When disengaged: leave the fight.',
  },
  'boost-close': {
    decision: 'boost',
    mod: 'nitrobooster',
    description: 'With a Nitrobooster, before the manoeuvre roll: get close to an enemy for free.',
  },
  'boost-disengage': {
    decision: 'boost',
    mod: 'nitrobooster',
    description: 'With a Nitrobooster, before the manoeuvre roll: disengage for free.',
  },
  pass: { decision: 'boost', always: true, fallback: true, description: 'Leave the Nitrobooster alone this round.' },
} as const satisfies Record<string, Action>;

export type LaraAction = keyof typeof actions;
