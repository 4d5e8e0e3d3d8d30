import type { BuiltInPolicy } from '../../engine/player.js';
import { PriorityPlayer } from '../../policies/priority.js';
import type { ShadowrunFight } from './fight.js';
import type { ShadowrunScenario } from './schema.js';

const FIGHT = [{ do: 'pursue' }, { do: 'ram' }, { do: 'attack' }];

export const policies: Record<string, BuiltInPolicy<ShadowrunFight, ShadowrunScenario>> = {
  aggressive: { description: 'Pursues, rams and shoots.', seat: (seat) => new PriorityPlayer(seat, FIGHT) },
  cautious: {
    description: 'Fights like aggressive, but runs once it is down to half its boxes.',
    seat: (seat) => new PriorityPlayer(seat, [{ do: 'escape' }, { do: 'flee', if: 'self.hp <= 5' }, ...FIGHT]),
  },
  evasive: {
    description: 'Flees and escapes.',
    seat: (seat) => new PriorityPlayer(seat, [{ do: 'escape' }, { do: 'flee' }, { do: 'attack' }]),
  },
};
