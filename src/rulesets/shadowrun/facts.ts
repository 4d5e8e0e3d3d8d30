import type { Fact } from '../../engine/ruleset.js';
import type { Vehicle } from './state.js';

export const facts: Record<string, Fact<Vehicle>> = {
  positioned: {
    description: 'Whether it holds Position on the target.',
    type: 'boolean',
    read: (self, target) => self.towards(target).position > 0,
  },
  'self.fled': {
    description: 'Whether it has fled from the target.',
    type: 'boolean',
    read: (self, target) => self.towards(target).flight > 0,
  },
  'target.fled': {
    description: 'Whether the target has fled from it.',
    type: 'boolean',
    read: (self, target) => target.towards(self).flight > 0,
  },
  'self.pool': {
    description: 'The Control Pool dice that its driver has left this turn.',
    type: 'number',
    read: (self) => self.pool,
  },
  'target.pool': {
    description: "The Control Pool dice that the target's driver has left this turn.",
    type: 'number',
    read: (_, target) => target.pool,
  },
  'self.speed': { description: 'Its Speed, after damage.', type: 'number', read: (self) => self.speed },
  'target.speed': {
    description: "The target's Speed, after damage.",
    type: 'number',
    read: (_, target) => target.speed,
  },
};
