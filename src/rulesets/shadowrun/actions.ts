import type { Action } from '../../engine/ruleset.js';

export const actions = {
  attack: {
    decision: 'action',
    description: 'Fire at an enemy vehicle in contact: a mounted weapon with Gunnery, or your own with Firearms at +2.',
  },
  flee: {
    decision: 'action',
    description: 'Manoeuvre: break contact with every enemy not yet fled from, at +2 for each beyond the first.',
  },
  'flee-one': { decision: 'action', description: 'Manoeuvre: break contact with one enemy.' },
  pursue: {
    decision: 'action',
    description: 'Manoeuvre: get back in contact with an enemy. There is no roll unless that enemy has fled.',
  },
  position: {
    decision: 'action',
    description: "Manoeuvre: −2 to the driver's contests with one enemy, and shots at it, until the next turn ends.",
  },
  ram: {
    decision: 'action',
    description: 'Manoeuvre: deal (Body)M to an enemy in contact and take (Body)L. Both then test not to crash.',
  },
  escape: {
    decision: 'action',
    after: ['flee', 'flee-one'],
    description: 'Manoeuvre, at −2, having fled from every enemy in earlier turns: beat them all to leave the fight.',
  },
  wait: { decision: 'action', always: true, fallback: true, description: 'Let this phase go by.' },
  'spend-freely': {
    decision: 'plan',
    always: true,
    fallback: true,
    description: "A rigger's plan for the turn: put the most Control Pool allowed on each test as it comes.",
  },
  'save-for-manoeuvre': {
    decision: 'plan',
    always: true,
    description: "A rigger's plan for the turn: keep Vehicle-skill dice of Control Pool back for the manoeuvre.",
  },
  'save-for-defence': {
    decision: 'plan',
    always: true,
    description: "A rigger's plan for the turn: keep the last Vehicle-skill dice of Control Pool out of the manoeuvre.",
  },
} as const satisfies Record<string, Action>;

export type ShadowrunAction = keyof typeof actions;

export const PLANS = ['spend-freely', 'save-for-manoeuvre', 'save-for-defence'] as const;
export const MANOEUVRES = ['flee', 'flee-one', 'pursue', 'position', 'ram', 'escape'] as const;
export type Plan = (typeof PLANS)[number];
export type Manoeuvre = (typeof MANOEUVRES)[number];

/** Quicker than `PLANS.indexOf`, which is a call. */
export const placeOfPlan = (plan: Plan): number =>
  plan === 'spend-freely' ? 0 : plan === 'save-for-manoeuvre' ? 1 : 2;
