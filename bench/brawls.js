// Seeded random LARA fights of several units, and the lists of one idea that the default policy is measured against.

import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export const OPPONENTS = [
  'aggressive',
  { priority: ['attack', 'ram', 'close'] },
  { priority: ['boost-close', 'ram', 'attack', 'close'] },
];

/** `ours` has one to three kinds of unit, and `theirs` two or three. */
export function brawl(seed) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  const between = (least, most) => uniformInt(generator, least, most);
  const percent = (chance) => between(1, 100) <= chance;
  const dice = (most) => `${between(1, most)}d6${['', '+1', '+2'][between(0, 2)]}`;
  const [vehicles, characters] = [{}, {}];

  const unit = (id) => {
    vehicles[id] = {
      def: between(6, 10),
      hp: between(15, 60),
      physical: between(1, 6),
      combat: between(0, 2),
      move: between(-1, 3),
      reduce: between(0, 5),
      protect: between(0, 3),
      weapons: {
        ...(percent(80) && { gun: { damage: dice(3) } }),
        ...(percent(30) && { rockets: { damage: `${between(3, 5)}d6`, ammo: between(1, 5) } }),
      },
      'personal-weapons': percent(50) ? { pistol: { damage: dice(2), stun: percent(15) } } : {},
      mods: { nitrobooster: percent(25) },
    };
    characters[`${id}-crew`] = {
      hp: between(8, 20),
      def: between(6, 8),
      combat: between(0, 3),
      skills: { drive: between(0, 2), gunner: between(0, 2), 'ace-driver': percent(15) },
    };
    return [id, { vehicle: id, crew: Array(between(1, 2)).fill(`${id}-crew`), count: percent(20) ? 2 : 1 }];
  };
  const units = (ids, least) => Object.fromEntries(ids.slice(0, between(least, 3)).map(unit));
  const sides = {
    ours: { units: units(['ace', 'bolt', 'comet'], 1) },
    theirs: { units: units(['wasp', 'yak', 'zebu'], 2), policy: OPPONENTS[between(0, 2)] },
  };
  return { name: `Brawl ${seed}`, ruleset: 'lara', vehicles, characters, sides };
}

/** For each enemy: attack it, close and ram it, close and shoot its crew. Once it is out, the same to the rest. */
export function oneIdeaLists({ sides }) {
  const ideas = [['attack'], ['boost-close', 'ram', 'close'], ['boost-close', 'personal-weapon', 'close']];
  return Object.keys(sides.theirs.units).flatMap((target) =>
    ideas.map((actions) => ({ priority: [...actions.map((action) => ({ do: action, target })), ...actions] })),
  );
}
