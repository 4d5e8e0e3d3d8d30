import type { Game } from '../../game/index.js';
import { abilities } from './abilities.js';
import { actions, meanDamage } from './actions.js';
import { isStunned, wearOffStuns } from './crew.js';
import { declared, type Lara } from './declared.js';
import { details } from './details.js';
import { bestAtStart, causes, findings, harmless, whyHarmless } from './findings.js';
import { Narrator } from './narrator.js';
import { hasDriver } from './positions.js';
import { round } from './round.js';
import { starter } from './starter.js';
import { tables } from './tables.js';
import { salvage } from './wreck.js';

export const lara: Game<Lara, Narrator> = {
  title: 'LARA vehicle combat',
  source: {
    credit: '"LARA Vehicle Combat Rules", Experimental Playground, 30 August 2016',
    url: 'https://experimentalplayground.blogspot.com/2016/08/lara-vehicle-combat-rules.html',
  },
  ...declared,
  actions,
  round,
  upkeep: wearOffStuns,
  abilities,
  hasDriver,
  salvage,
  conditions: {
    close: {
      description: 'Whether it is close to the target.',
      type: 'boolean',
      read: (self, target) => self.closeTo === target,
    },
  },
  policies: {
    sniper: {
      description: 'Closes in and shoots the crew. With no weapon that can, it fights like aggressive.',
      prefers: ['personal-weapon'],
    },
  },
  view: {
    unit: {
      nitrobooster: ({ mods }) => mods.nitrobooster,
      weapons: ({ weapons, personalWeapons }) => [...weapons, ...personalWeapons],
    },
    character: {
      drive: ({ skills }) => skills.drive,
      gunner: ({ skills }) => skills.gunner,
      aceDriver: ({ skills }) => skills.aceDriver,
      sharpeyes: ({ skills }) => skills.sharpeyes,
      stunned: isStunned,
    },
    weapon: { mounted: (weapon) => weapon.unit.weapons.includes(weapon), meanDamage },
  },
  narrator: (story) => new Narrator(story),
  details,
  findings,
  tables,
  causes,
  harmless,
  bestAtStart,
  whyHarmless,
  starter,
};
