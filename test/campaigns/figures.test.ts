import { mean, sum } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { merged } from '../../src/engine/tally.js';
import { runPage } from '../../src/report/run.js';
import { runScenario } from '../../src/studies/run.js';
import { expectAgreement } from '../helpers/agreement.js';
import { changed, referenceScenario, rulesetOf, scenarioFrom } from '../helpers/files.js';
import { inProcess, play, quickRunner, replayOf, setupOf, totalsOf } from '../helpers/play.js';

const campaign = (set) => referenceScenario('lara-campaign.yaml', set);
const replaysOf = (scenario, trials) =>
  Promise.all(Array.from({ length: trials }, (_, trial) => replayOf(scenario, trial)));
const resultOf = (scenario, trials) => runScenario(quickRunner(), setupOf({ ...scenario, trials }));

function asCampaign({ sides, ...rest }) {
  const [party, ...enemies] = Object.entries(sides);
  return scenarioFrom({
    ...rest,
    sides: Object.fromEntries([party]),
    encounters: { only: { sides: Object.fromEntries(enemies) } },
  });
}

test.each(['lara-small-duel.yaml', 'lara-abilities.yaml', 'shadowrun-getaway.yaml', 'redline-chase.yaml'])(
  'a campaign of the one encounter %s plays the very fights of it',
  async (file) => {
    const fight = referenceScenario(file);
    const [alone, whole] = [await play(fight, 500), await play(asCampaign(fight), 500)];
    const [[id, { wins }]] = Object.entries(alone.sides);
    expect(whole.through.wins).toBe(wins);
    expect(whole.sides[id].score).toBe(wins / 500);
    expect([whole.draws, whole.timeouts, whole.rounds.histogram]).toEqual([
      alone.draws,
      alone.timeouts,
      alone.rounds.histogram,
    ]);
    expect(whole.encounters.only.tension).toEqual(alone.tension);
  },
);

test('nothing leaks from one trial to the next: any cut into batches gives the same tallies', async () => {
  const scenario = campaign();
  const parts = await Promise.all(
    [0, 1, 2, 77, 78].map((from, place, all) => totalsOf(scenario, from, all[place + 1] ?? 200)),
  );
  expect(parts.reduce(merged)).toEqual(await totalsOf(scenario, 0, 200));
});

test('like encounters have dice of their own, and keep them when another is added', async () => {
  const scenario = campaign({ 'tanker.start': null, 'canyon.rest': { repair: 99, heal: 99, reload: true } });
  const opening = ({ events }, id) =>
    JSON.stringify(events.filter(({ encounter, round }) => encounter === id && round === 1).map(({ text }) => text));
  const { ambush, ...later } = scenario.encounters;
  const longer = { ...scenario, encounters: { ambush, detour: { ...ambush, rest: later.canyon.rest }, ...later } };
  const whole = ({ events }) => !events.some(({ round, type }) => round === 0 && type !== 'rest');
  const [before, after] = [await replaysOf(scenario, 40), await replaysOf(longer, 40)];
  const isFit = (replay) =>
    replay.encounters.some(({ id }) => id === 'canyon') &&
    whole({ events: replay.events.filter(({ encounter }) => encounter === 'canyon') });
  const trials = [...before.keys()].filter((trial) => isFit(before[trial]) && isFit(after[trial]));
  expect(trials.length).toBeGreaterThan(3);
  for (const trial of trials) {
    expect(opening(before[trial], 'canyon')).toBe(opening(after[trial], 'canyon'));
    expect(opening(before[trial], 'canyon')).not.toBe(opening(before[trial], 'ambush'));
  }
});

test("a campaign's tallies equal a recount from its replays", async () => {
  const scenario = campaign({ 'max-rounds': 30 });
  const [stats, replays] = [await play(scenario, 150), await replaysOf(scenario, 150)];
  for (const [id, encounter] of Object.entries(stats.encounters)) {
    const fights = replays.flatMap(({ encounters }) => encounters.filter((each) => each.id === id));
    const count = (holds) => fights.filter(holds).length;
    expect(encounter).toMatchObject({
      reached: fights.length,
      won: count(({ winner }) => winner === 'party'),
      lost: count(({ winner }) => winner === 'raiders'),
      draws: count(({ outcome }) => outcome === 'draw'),
      timeouts: count(({ outcome }) => outcome === 'timeout'),
    });
    expect(encounter.rounds).toBeCloseTo(mean(fights.map(({ rounds }) => rounds)));

    const parties = replays
      .filter(({ encounters }) => encounters.some((each) => each.id === id))
      .map(({ events, encounters }) => {
        const played = encounters.map((each) => each.id);
        const soFar = events.filter(({ encounter: at }) => played.indexOf(at) <= played.indexOf(id));
        const present = Object.entries({ outrider: 20, 'outrider.2': 20, tanker: 50 }).filter(
          ([unit]) => !soFar.some((event) => event.type === 'left-behind' && event.unit === unit),
        );
        const start = (unit) =>
          events.find((event) => event.encounter === id && event.type === 'start' && event.unit === unit);
        return present.map(([unit, most]) => start(unit)?.hp ?? most);
      });
    expect(encounter.party.vehicles).toBeCloseTo(mean(parties.map(({ length }) => length)));
    expect(encounter.party.hp).toBeCloseTo(mean(parties.map(sum)));
  }
  expect(stats.timeouts).toBeGreaterThan(0);
  expect(stats.through.wins).toBe(replays.filter(({ winner }) => winner === 'party').length);
  expect(stats.rounds.mean).toBeCloseTo(mean(replays.map(({ rounds }) => rounds)));
  expect(stats.units.tanker.crew.veteran.down).toBe(
    replays.filter(({ units }) => units.tanker.crew.veteran.hp === 0).length,
  );
});

test('a replay tells of a rest before the first encounter too', async () => {
  const { events } = await replayOf(campaign({ 'ambush.rest': { repair: 3, reload: true } }), 0);
  expect(events.slice(0, 2).map(({ text }) => text)).toEqual([
    'tanker rests, and gets back 3 HP and all its ammo.',
    'tanker starts with 45 of 50 HP.',
  ]);
});

describe("a campaign's result", () => {
  test('opens with the chance of getting through, and where most runs end', async () => {
    const result = await resultOf(campaign({ 'party.name': 'Convoy' }), 2000);
    expect(result.verdict).toMatch(
      /^Convoy got through in \d+\.\d% of 2,000 runs .* Most of the runs that failed ended at bridge/,
    );
    const { outcomes } = runPage(rulesetOf(result.scenario), result);
    expect(outcomes.map(({ label }) => label)).toEqual([
      'Through',
      'Ends at ambush',
      'Ends at canyon',
      'Ends at bridge',
    ]);
    expect(sum(outcomes.map(({ count }) => count))).toBe(2000);
  });

  test("gives each encounter's odds for a party with no start and no wear", async () => {
    const scenario = campaign();
    const { encounters, findings } = await resultOf(scenario, 1000);
    const alone = changed(
      { ...scenario, encounters: { ambush: scenario.encounters.ambush } },
      { 'tanker.start': null },
    );
    expect(encounters.ambush.fresh.wins).toBe((await play(alone, 1000)).through.wins);
    expect(encounters.canyon.fresh.winRate).toBeGreaterThan(0.97);
    expect(findings[0]).toMatch(/^Wear tells at canyon/);
  });

  test('has no figure for an encounter that no run reached', async () => {
    const result = await resultOf(campaign({ 'max-rounds': 1 }), 50);
    expect(result.encounters.canyon).toMatchObject({
      reached: 0,
      winRate: null,
      party: null,
      tension: { comebacks: null },
    });
    expect(result.findings).toEqual([
      'None of the 50 runs reached canyon.',
      expect.stringContaining('the party has not lost'),
    ]);
    expect(JSON.stringify(runPage(rulesetOf(result.scenario), result).sections)).not.toMatch(/NaN|undefined/);
  });

  const blockOf = (result, title) =>
    runPage(rulesetOf(result.scenario), result)
      .sections.flatMap(({ blocks }) => blocks)
      .find((block) => block.title === title);

  test('says what each ability did, to its own side and to values too, over all who have it', async () => {
    const abilities = { rust: { when: 'round-start', damage: 1, uses: 1 }, keen: { add: { manoeuvre: 2 } } };
    const result = await resultOf(campaign({ abilities, 'house-rules': ['rust', 'keen'] }), 50);
    const times = (result.abilities.rust.applied / 50).toFixed(2);
    expect(blockOf(result, 'What abilities did')).toMatchObject({
      brief: true,
      table: {
        rows: [
          ['rust', `costs its own side ${times} HP a run`, times],
          ['keen', '+2 to manoeuvre', expect.any(String)],
        ],
      },
    });
  });

  test('does not blame an ability for an encounter that no run reached, or take equal odds for no wear', async () => {
    const scenario = campaign({ 'max-rounds': 1 });
    // An enemy of the first encounter has the same id, but not the ability.
    const [id] = Object.keys(scenario.encounters.ambush.sides.raiders.units);
    const late = { ...scenario.sides.party.units.tanker, with: ['keen'] };
    const abilities = { keen: { add: { manoeuvre: 2 } } };
    const result = await resultOf(
      changed(scenario, { abilities, [`encounters.canyon.sides.raiders.units.${id}`]: late }),
      50,
    );
    expect(result.abilities.keen.never.text).toBe('no run reached an encounter with a unit that has it');
    expect(blockOf(result, "The party's chance in each encounter").table.rows[0][3]).toBe('none seen');
  });

  test('cannot be solved', async () => {
    await expect(inProcess.run('solve', { setup: setupOf(campaign()), maxStates: 100 })).rejects.toThrow(
      /campaign cannot be solved/,
    );
  });
});

describe("a unit's start", () => {
  const dented = referenceScenario('lara-small-duel.yaml', {
    'units.pickup.start': { hp: 9, ammo: { harpoon: 1 } },
    'units.bike.start': { hp: 7 },
  });

  test('is solved as it is played', async () => {
    expectAgreement(
      await play(dented, 20_000),
      await inProcess.run('solve', { setup: setupOf(dented), maxStates: 1e6 }),
    );
  });

  test('is where the chart of HP by round begins, and the maximum stays', async () => {
    const { timeline, hp } = (await play(dented, 50)).units.pickup;
    expect([timeline[0], hp.max]).toEqual([{ round: 0, low: 9, median: 9, high: 9 }, 26]);
  });

  test('can be reloaded up to the maximum, from none', async () => {
    const abilities = { crate: { when: 'round-start', reload: 9, uses: 1 } };
    const scenario = changed(dented, {
      abilities,
      'units.pickup.with': ['crate'],
      'pickup.start.ammo.harpoon': 0,
      'units.pickup.policy': { priority: ['attack'] },
    });
    const replays = await replaysOf(scenario, 10);
    expect(replays[0].events.map(({ text }) => text)).toContainEqual(expect.stringMatching(/reloads 2 shots/));
    expect((await play(scenario, 50)).units.pickup.weapons.harpoon).toBeGreaterThan(0);
  });
});
