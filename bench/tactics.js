// Whether the built-in policies are fair, sensible and quick to learn. All of it is played in this process.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean, sum } from 'simple-statistics';
import { builtInPolicies } from '../dist/policies/built-in.js';
import { NO_PLUGINS } from '../dist/policies/plugin.js';
import { runStatsOf } from '../dist/results/stats.js';
import { perform } from '../dist/runner/tasks.js';
import { load } from '../dist/scenario/load.js';
import { decimal } from '../dist/words.js';
import { brawl, OPPONENTS, oneIdeaLists } from './brawls.js';
import { inProject, points, scratch } from './tools.js';

function loaded(data) {
  const file = join(scratch, 'tactics.json');
  writeFileSync(file, JSON.stringify(data));
  return load(file);
}

async function sidesOf({ ruleset, scenario, folder }, trials, from = 0) {
  const request = { setup: { ruleset, scenario, folder }, from, to: from + trials };
  const { totals } = await perform('batch', request, async () => NO_PLUGINS);
  return runStatsOf(ruleset, scenario, totals).sides;
}

const withSides = (setup, sides) => ({ ...setup, scenario: { ...setup.scenario, sides } });
const reversed = (mapping) => Object.fromEntries(Object.entries(mapping).reverse());
const spread = (rates) => Math.max(...rates) - Math.min(...rates);

const GAMES = {
  LARA: {
    ruleset: 'lara',
    vehicles: {
      car: {
        def: 7,
        hp: 20,
        physical: 2,
        weapons: { gun: { damage: '2d6' } },
        'personal-weapons': { pistol: { damage: '2d6' } },
      },
    },
    characters: { driver: { hp: 10, def: 7 } },
  },
  Shadowrun: {
    ruleset: 'shadowrun',
    vehicles: { car: { handling: 4, speed: 100, body: 3, weapons: { gun: { damage: '10S' } } } },
    characters: { driver: { reaction: 5, body: 4, skills: { vehicle: 5, gunnery: 4 } } },
  },
  Redline: {
    ruleset: inProject('scenarios/rulesets/redline.ts'),
    vehicles: { car: { hull: 20, armor: 12, gun: '2d6' } },
  },
};

function equalSides(game, count, policy) {
  const unit = { vehicle: 'car', ...(game.characters && { crew: ['driver'] }) };
  const sides = [...'abcdefgh'].slice(0, count).map((id) => [id, { policy, units: { [`car-${id}`]: unit } }]);
  return loaded({ ...game, sides: Object.fromEntries(sides) });
}

/** The gap between the highest and lowest win rates of identical sides. */
export async function* equals() {
  const gap = async (setup, trials) =>
    spread(Object.values(await sidesOf(setup, trials)).map(({ winRate }) => winRate));
  for (const [name, game] of Object.entries(GAMES)) {
    for (const policy of Object.keys(builtInPolicies(equalSides(game, 2, 'random').ruleset))) {
      const [counts, trials] = policy === 'mcts' ? [[3], 2000] : [[2, 3, 4, 5, 6, 7, 8], 20_000];
      const gaps = [];
      for (const count of counts) gaps.push(points(await gap(equalSides(game, count, policy), trials)));
      yield [`${name}, ${policy}, ${counts.join(' ')} equal sides: points apart`, gaps.join(' ')];
    }
  }
}

/** The policies were tuned on seeds from 1000 on. */
export async function* brawls() {
  const fights = [];
  for (let seed = 1; fights.length < 50; seed++) {
    const data = brawl(seed);
    const setup = loaded(data);
    const { ours, theirs } = setup.scenario.sides;
    const scoreOf = async (policy, ...trials) =>
      (await sidesOf(withSides(setup, { ours: { ...ours, policy }, theirs }), ...trials)).ours.score;
    // Each stage has fresh trials, so that the best list's score does not carry the luck that picked it.
    let [lists, played] = [oneIdeaLists(data).map((list) => ({ list })), 10_000];
    for (const [trials, reach] of [
      [60, 0.2],
      [600, 0],
    ]) {
      for (const each of lists) each.score = await scoreOf(each.list, trials, played);
      const best = Math.max(...lists.map(({ score }) => score));
      lists = best < 0.08 || best > 0.98 ? [] : lists.filter(({ score }) => score >= best - reach);
      played += trials;
    }
    const listed = lists.length === 0 ? 0 : await scoreOf(lists[0].list, 4000);
    if (listed < 0.2 || listed > 0.9) continue;
    const own = await scoreOf(undefined, 4000);
    const backwards = reversed({
      ours: { ...ours, units: reversed(ours.units) },
      theirs: { ...theirs, units: reversed(theirs.units) },
    });
    // A list goes by the order of the file, so only a fight between built-ins can be listed backwards.
    const moved =
      theirs.policy === 'aggressive' ? (await sidesOf(withSides(setup, backwards), 4000)).ours.score - own : null;
    fights.push({ seed, opponent: OPPONENTS.indexOf(data.sides.theirs.policy), behind: listed - own, moved });
  }
  const summary = (some) => {
    const short = some.map(({ behind }) => Math.max(0, behind));
    const worst = some.toSorted((a, b) => b.behind - a.behind).slice(0, 3);
    return (
      `${points(mean(short))} on average, over 6 in ${short.filter((each) => each > 0.06).length}, at worst ` +
      worst.map(({ seed, behind }) => `${points(behind)} (seed ${seed})`).join(', ')
    );
  };
  yield ['50 brawls: points short of the best list of one idea', summary(fights)];
  for (const [place, policy] of OPPONENTS.entries()) {
    const some = fights.filter(({ opponent }) => opponent === place);
    yield [`  the ${some.length} against ${policy.priority?.join(', ') ?? policy}`, summary(some)];
  }
  yield ['Points ahead of that list, on average', points(-mean(fights.map(({ behind }) => behind)))];
  const moves = fights.flatMap(({ moved }) => (moved === null ? [] : Math.abs(moved)));
  yield [
    `Points moved by listing ${moves.length} of them backwards`,
    `${points(mean(moves))} on average, ${points(Math.max(...moves))} at most`,
  ];
}

const GAINS = {
  'racer.with':
    'nitrobooster crumple-zones roll-cage live-wire scrap-magnet sealant ammo-locker searchlight tall-gears courier-kit',
  'owner.skills': 'ace-driver field-medic short-fuse vulture road-captain',
  'coupe.weapons.mg.traits': 'corrosive buckshot concussive',
};

export async function* coupe() {
  const scoreOf = async (set) =>
    (await sidesOf(load(inProject('test/fixtures/coupe-and-bus.yaml'), set), 40_000)).racers.score;
  const scores = [];
  for (let physical = 1; physical <= 6; physical++) scores.push(await scoreOf({ 'coupe.physical': physical }));
  yield ["The coupe's score with Physical 1 to 6", scores.map(points).join(' ')];
  for (const physical of [3, 5, 6]) {
    const gains = [];
    for (const [path, ids] of Object.entries(GAINS)) {
      for (const id of ids.split(' ')) {
        const set = path.endsWith('skills') ? { [`${path}.${id}`]: true } : { [path]: [id] };
        gains.push({ id, gain: (await scoreOf({ 'coupe.physical': physical, ...set })) - scores[physical - 1] });
      }
    }
    const least = gains.toSorted((a, b) => a.gain - b.gain).slice(0, 3);
    yield [
      `With Physical ${physical}, the least of ${gains.length} pure gains, in points`,
      least.map(({ id, gain }) => `${id} ${points(gain)}`).join(', '),
    ];
  }
}

/** What a study pays for each variant. The first brawls only warm the compiler up. */
export async function* learning() {
  const millisOf = async (setup, ...trials) => {
    const before = process.cpuUsage();
    await sidesOf(setup, ...trials);
    return sum(Object.values(process.cpuUsage(before))) / 1000;
  };
  const [cold, warm] = [[], []];
  for (let seed = 1; seed <= 80; seed++) {
    const setup = loaded(brawl(seed));
    cold.push(await millisOf(setup, 200));
    warm.push(await millisOf(setup, 200));
  }
  const [first, again] = [cold, warm].map((millis) => decimal(mean(millis.slice(40))));
  yield ['200 fights of a new brawl, and the same again', `${first} and ${again} ms of CPU`];
}
