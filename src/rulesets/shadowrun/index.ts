import type { Game } from '../../game/index.js';
import { abilities } from './abilities.js';
import { actions, progress } from './actions.js';
import { LETTERS } from './damage.js';
import { declared, type Shadowrun } from './declared.js';
import { details } from './details.js';
import { causes, findings, harmless, whyHarmless } from './findings.js';
import { controlPool, drivingTn, gunnerOf, hasFled, holdsPosition, penalty, speedOf } from './modifiers.js';
import { Narrator } from './narrator.js';
import { starter } from './starter.js';
import { tables } from './tables.js';
import { combatTurn } from './turn.js';

export const shadowrun: Game<Shadowrun, Narrator> = {
  title: 'Shadowrun quick vehicle combat',
  source: {
    credit: '"Rigger Quick Resolution", a house rule for Shadowrun, Third Edition',
    url: 'http://denver.wikidot.com/info:rigger-quick-resolution',
  },
  terms: { hp: 'boxes', round: 'turn' },
  ...declared,
  actions,
  round: combatTurn,
  abilities,
  hasDriver: (_, { crew }) => !crew[0].down,
  salvage: ({ fate }) => (fate === 'crashed' ? {} : null),
  progress,
  conditions: {
    positioned: { description: 'Whether it holds Position on the target.', type: 'boolean', read: holdsPosition },
    'self.fled': { description: 'Whether it has fled from the target.', type: 'boolean', read: hasFled },
    'target.fled': {
      description: 'Whether the target has fled from it.',
      type: 'boolean',
      read: (self, target) => hasFled(target, self),
    },
    'self.pool': {
      description: 'The Control Pool dice that its driver has left this turn.',
      type: 'number',
      read: controlPool,
    },
    'target.pool': {
      description: "The Control Pool dice that the target's driver has left this turn.",
      type: 'number',
      read: (_, target) => controlPool(target),
    },
    'self.speed': { description: 'Its Speed, after damage.', type: 'number', read: speedOf },
    'target.speed': {
      description: "The target's Speed, after damage.",
      type: 'number',
      read: (_, target) => speedOf(target),
    },
  },
  view: {
    unit: {
      speed: speedOf,
      gunner: gunnerOf,
      penalty,
      drivingTn,
      controlPool,
      fledFrom: (unit, table) => table.enemiesOf(unit).filter((enemy) => hasFled(unit, enemy)),
      positionOn: (unit, table) => table.enemiesOf(unit).filter((enemy) => holdsPosition(unit, enemy)),
    },
    character: { penalty, combatPool: ({ combatPool, poolSpent }) => combatPool - poolSpent },
    weapon: { power: ({ damage }) => damage.power, level: ({ damage }) => LETTERS[damage.level] },
  },
  narrator: (story, table) => new Narrator(story, table),
  details,
  findings,
  tables,
  causes,
  harmless,
  whyHarmless,
  starter,
};
