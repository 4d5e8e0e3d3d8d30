// Where a designer's abilities take hold of Shadowrun.

import type { AbilityRules } from '../../game/index.js';
import { spendManoeuvre } from './actions.js';
import { crashTest } from './collisions.js';
import { MAX_POWER } from './damage.js';
import { MOST_DICE, type Shadowrun, type Unit } from './declared.js';
import { drives, isLost, mayManoeuvre } from './modifiers.js';
import type { Narrator, Table } from './narrator.js';

const SHOT_AT = 'the vehicle shot at';
const RAMMED = 'the vehicle rammed';
const OTHER = 'the shooter, the other vehicle in a ram, or in a crash itself';
const dice = { min: 0, max: MOST_DICE };
const tn = { min: -100, max: 100 };
const rating = { min: 0, max: MAX_POWER };

export const abilities: AbilityRules<Shadowrun, Narrator> = {
  values: {
    initiative: { description: "A character's initiative, with dice and penalties.", min: -200, max: 200 },
    'driving-dice': { ...dice, description: 'Its Vehicle dice in a manoeuvre, an opposing roll or a crash test.' },
    'driving-tn': { ...tn, description: 'Its target number in a manoeuvre, an opposing roll or a crash test.' },
    'attack-dice': { ...dice, description: "A shooter's Gunnery or Firearms dice.", target: SHOT_AT },
    'attack-tn': { ...tn, description: "A shooter's target number.", target: SHOT_AT },
    power: { ...rating, description: 'The Power of a shot that has hit, before it is halved.', target: SHOT_AT },
    'ram-power': { ...rating, description: "The Power of its ram's blow to the target.", target: RAMMED },
    armor: { ...rating, description: 'Its Armor, each time that it counts, before it is halved.', target: OTHER },
    'resist-dice': { ...dice, description: "The vehicle's Body dice against a shot or a collision.", target: OTHER },
  },
  moments: {
    hit: { description: 'After a shot of its own has hit, even in vain, and before any crash test.', target: SHOT_AT },
    miss: { description: 'After a shot of its own has missed.', target: SHOT_AT },
    struck: { description: "After a shot has hit it, and after the shooter's hit.", target: 'the shooter' },
    ram: { description: "After its ram's blow to the target, and before the recoil.", target: RAMMED },
    rammed: { description: "After it has been rammed, and after the rammer's ram.", target: 'the rammer' },
    crash: { description: 'After the collision of its own crash, if it has boxes left.' },
  },
  decisions: {
    action: {
      description: "By choice, on a phase of the driver's, as the turn's manoeuvre.",
      by: 'character',
      offered: (_table, _self, character) => drives(character),
      allowed: (_, self) => mayManoeuvre(self),
      spend: (_, self) => spendManoeuvre(self),
    },
  },
  during: ['attack', 'flee', 'flee-one', 'pursue', 'position', 'ram', 'escape'],
  driver: ({ crew }) => (crew[0].down ? null : crew[0]),
  damaged: crashIfLost,
  wounded: crashIfLost,
};

function crashIfLost(table: Table, unit: Unit): void {
  if (isLost(unit)) table.next(crashTest, unit, 0);
}
