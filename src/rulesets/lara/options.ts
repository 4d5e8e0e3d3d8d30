// Every option that a unit could ever have, in a priority list's order of preference:
// enemies as listed, then the weapon with the highest mean damage, then victims from the driver down.

import { Option } from '../../engine/fight.js';
import type { LaraAction } from './actions.js';
import type { LaraRulings } from './rulings.js';
import type { Gun, LaraOption, Occupant, Vehicle } from './state.js';

function option(action: LaraAction, unit: Vehicle, target?: Vehicle, gun?: Gun, victim?: Occupant): LaraOption {
  return new Option(action, unit, target, gun, victim);
}

export function boostOptions(unit: Vehicle, enemies: readonly Vehicle[]): LaraOption[] {
  return [
    ...enemies.map((enemy) => option('boost-close', unit, enemy)),
    option('boost-disengage', unit),
    option('pass', unit),
  ];
}

export function actionOptions(unit: Vehicle, enemies: readonly Vehicle[], rulings: LaraRulings): LaraOption[] {
  // Rounded, so that equal means stay in listed order whatever floating point makes of them.
  const meanDamage = (gun: Gun): number => Math.round(1e9 * gun.damage.expected((rolled) => Math.max(0, rolled)));
  const guns = unit.guns.filter((gun) => gun.ammo !== 0).sort((a, b) => meanDamage(b) - meanDamage(a));
  const atVehicles = guns.filter((gun) => gun.mounted || rulings['hand-weapons-hit-vehicles']);
  const atCrew = guns.filter((gun) => !gun.mounted || rulings['mounted-weapons-hit-crew']);
  return [
    ...enemies.flatMap((enemy) => atVehicles.map((gun) => option('attack', unit, enemy, gun))),
    ...enemies.map((enemy) => option('close', unit, enemy)),
    ...enemies.map((enemy) => option('ram', unit, enemy)),
    ...enemies.flatMap((enemy) =>
      atCrew.flatMap((gun) => enemy.crew.map((victim) => option('personal-weapon', unit, enemy, gun, victim))),
    ),
    option('disengage', unit),
    option('escape', unit),
  ];
}
