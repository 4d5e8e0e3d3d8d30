// Redline: a small chase game, and the example of a ruleset file. Copy it anywhere, and name it in a scenario:
//   ruleset: ./redline.ts
// The import is only for an editor's help. docs/writing-a-game.md explains the rest.

import type { Declared, Game, Table, Unit } from 'chaselab/game';

const declared = {
  vehicle: {
    hull: { type: 'hp', description: 'Hull: at 0 the vehicle is wrecked.' },
    armor: { type: 'number', description: 'Armor: a shot must roll this or more to hit.' },
    gun: { type: 'dice', description: 'The damage of its shots, such as 2d6.' },
    speed: {
      type: 'number',
      default: 0,
      description: 'Speed: added to initiative, and to the distance that it gains.',
    },
    aim: { type: 'number', default: 0, description: 'Aim: added to its shots.' },
  },
  state: { unit: { distance: 0, heat: 0, evading: false } },
} as const satisfies Declared;

type Redline = typeof declared;
type Car = Unit<Redline>;
type Road = Table<Redline>;

const MOST_HEAT = 4;
const ESCAPE_LEAD = 10;

export default {
  title: 'Redline',
  ...declared,

  actions: {
    shoot: {
      description: 'Shoot at any enemy: d20 + Aim, less 2 for every full 5 of distance, against its Armor. Heat +1.',
      picks: 'enemy',
      fallback: true,
      play(table, self, { target }) {
        const die = table.roll('aim', self, 'd20', target);
        const range = 2 * Math.floor(Math.abs(self.distance - target.distance) / 5);
        const total = table.value('aim', self, die + self.aim - range, target);
        const armor = table.value('armor', target, target.armor + (target.evading ? 4 : 0), self);
        if (die === 20 || total >= armor) {
          const rolled = table.roll('damage', self, self.gun, target) * (die === 20 ? 2 : 1);
          const damage = table.value('damage', self, rolled, target);
          table.damage(target, damage, 'shots');
          table.moment('hit', self, target, damage);
        }
        heatUp(table, self, 1);
      },
    },
    'floor-it': {
      description: 'Gain d4 + Speed of distance, and at least 1. Heat +2.',
      play(table, self) {
        self.distance += Math.max(1, table.value('sprint', self, table.roll('sprint', self, 'd4') + self.speed));
        heatUp(table, self, 2);
      },
    },
    evade: {
      description: 'Armor +4 until its next turn. Heat −3.',
      play(table, self) {
        self.evading = true;
        heatUp(table, self, -3);
      },
    },
  },

  round(table) {
    const order = table.order(table.running, (car) =>
      table.value('initiative', car, table.roll('initiative', car, 'd20') + car.speed),
    );
    for (const car of order) table.next(turn, car);
  },

  // Where a scenario's abilities take hold.
  abilities: {
    values: {
      initiative: { description: 'Its initiative roll, with its Speed.', rolled: 'natural' },
      aim: {
        description: 'Its roll to hit, with its Aim and the range.',
        target: 'the car shot at',
        rolled: 'natural',
      },
      armor: { description: 'Its Armor against a shot.', target: 'the shooter' },
      damage: { description: "Its gun's damage, doubled on a 20.", target: 'the car shot at', rolled: true, min: 0 },
      sprint: { description: 'The distance that it gains by flooring it.', rolled: true },
    },
    moments: { hit: { description: 'After a shot of its own has hit.', target: 'the car shot at' } },
    sure: ['evade'],
  },

  // The built-in policies go by this to run, and to give chase.
  progress: (table, car) => leadOf(table, car) / ESCAPE_LEAD,
} satisfies Game<Redline>;

function turn(table: Road, car: Car): void {
  if (car.fate !== 'running') return;
  car.evading = false;
  table.act(car);
  // This wrecks any vehicle with no hull left.
  if (table.settle()) return;
  if (leadOf(table, car) >= ESCAPE_LEAD) table.remove(car, 'escaped');
}

/** It is part of each action, so that policies reckon with it. */
function heatUp(table: Road, car: Car, heat: number): void {
  car.heat = Math.max(0, car.heat + heat);
  if (car.heat <= MOST_HEAT) return;
  table.damage(car, table.roll('overheating', car, 'd6'), 'overheating');
  car.heat = MOST_HEAT;
}

/** How far it is ahead of the foremost of its enemies. */
function leadOf(table: Road, car: Car): number {
  return car.distance - Math.max(...table.enemiesOf(car).map((enemy) => enemy.distance));
}
