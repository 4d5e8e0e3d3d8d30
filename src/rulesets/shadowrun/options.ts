// Every option that a character could ever have, in a priority list's order of preference:
// enemies as listed, then weapons by printed level, then by Power, then as listed with the mounted ones first.

import { MANOEUVRES, PLANS } from './actions.js';
import { Move, type Occupant } from './state.js';

export function planOptions(driver: Occupant): Move[] {
  return PLANS.map((plan) => new Move(plan, driver));
}

export function actionOptions(actor: Occupant): Move[] {
  const { bearings } = actor.unit;
  const guns = actor.unit.guns
    .filter((gun) => (gun.owner ?? actor) === actor && actor.skillWith(gun) > 0 && gun.ammo !== 0)
    .sort((a, b) => b.printed.level - a.printed.level || b.printed.power - a.printed.power);
  const manoeuvres = MANOEUVRES.flatMap((action) =>
    action === 'flee' || action === 'escape'
      ? new Move(action, actor)
      : bearings.map((bearing) => new Move(action, actor, bearing)),
  );
  return [
    ...bearings.flatMap((bearing) => guns.map((gun) => new Move('attack', actor, bearing, gun))),
    ...(actor.drives ? manoeuvres : []),
    new Move('wait', actor),
  ];
}
