// Shadowrun's own parts of the report. They are made from a result, so they go by its details and never by tallies.

import { type ReportTable, words } from '../../game/index.js';
import { CONDITION, LEVELS } from './damage.js';
import type { Tests } from './declared.js';
import { type Damage, type Detailed, type Run, sum, unitsOf, type WeaponUse } from './details.js';

const { amount, capitalised, decimal, percent } = words;

const COPIES = "A unit's copies are added together.";
const ROLL_COLUMNS = ['Mean dice', 'Mean TN', 'TN raised to 2'];

const rollCells = ({ rolled, dice, tn, wasted }: Tests): string[] =>
  rolled === 0 ? ['–', '–', '–'] : [decimal(dice / rolled), decimal(tn / rolled), percent(wasted / rolled)];
const blowsIn = ({ levels }: Damage): number => sum(Object.values(levels));
const perFight = (total: number, { trials }: Run): string => amount(total / trials, 2);
const perVehicle = (times: number, { count }: Detailed, { trials, share }: Run): string =>
  times === 0 ? 'not seen' : share(times, trials * count);

function gunLabel({ unit, name }: Detailed, weapon: WeaponUse): string {
  const owner = unit.crew.find(({ id }) => id === weapon.owner);
  return `${name}: ${owner ? `${owner.name}'s ` : ''}${weapon.name}`;
}

export const tables = (run: Run): ReportTable[] =>
  [manoeuvres, damage, shooting, condition, putOut, crashes].map((table) => table(unitsOf(run), run));

function manoeuvres(units: Detailed[], run: Run): ReportTable {
  const rows = units.flatMap(({ name, side, manoeuvres, opposing }) =>
    Object.entries({ ...manoeuvres, 'opposing others': opposing })
      .filter(([, { attempts }]) => attempts > 0)
      .map(([action, tests]) => {
        const text = run.share(tests.successes, tests.attempts);
        return {
          cells: [`${name}: ${action}`, perFight(tests.attempts, run), text, ...rollCells(tests)],
          bar: { value: tests.successes / tests.attempts, text, side },
        };
      }),
  );
  return {
    section: 'Manoeuvres',
    title: 'How often each manoeuvre succeeds',
    note: `A flight from several counts only if it shakes off them all. A tie goes to the driver who opposes. ${COPIES}`,
    columns: ['Manoeuvre', 'Tries per fight', 'Succeeds', ...ROLL_COLUMNS],
    rows,
    bars: { axis: 'Share of attempts', shares: true },
    ifEmpty: 'Nobody tried a manoeuvre in any fight.',
  };
}

function damage(units: Detailed[], run: Run): ReportTable {
  const rows = units.flatMap((unit) => {
    const { name, side, weapons, collisions } = unit;
    const sources: [string, Damage][] = [
      ...weapons.map((weapon): [string, Damage] => [gunLabel(unit, weapon), weapon.damage]),
      [`${name}: rams`, collisions.ram],
      [`${name}: recoil from its own rams`, collisions.recoil],
      [`${name}: its own crashes`, collisions.crash],
    ];
    return sources
      .filter(([, source]) => blowsIn(source) > 0)
      .map(([label, source]) => {
        const [text, blows] = [perFight(source.boxes, run), blowsIn(source)];
        return {
          cells: [label, text, perFight(blows, run), ...LEVELS.map((level) => percent(source.levels[level] / blows))],
          bar: { value: source.boxes / run.trials, text, side },
        };
      });
  });
  return {
    section: 'Damage',
    title: "Vehicles' boxes filled per fight, by source",
    note: `The table gives the levels that blows came to once they had been resisted. It leaves out an ability's own damage. ${COPIES}`,
    columns: ['Source', 'Boxes per fight', 'Blows per fight', ...LEVELS.map(capitalised)],
    rows: rows.sort((a, b) => b.bar.value - a.bar.value),
    bars: { axis: 'Boxes per fight' },
    ifEmpty: 'No vehicle had to resist damage in any fight.',
  };
}

function shooting(units: Detailed[], run: Run): ReportTable {
  const rows = units.flatMap((unit) =>
    unit.weapons.map((weapon) => {
      const { attempts, successes } = weapon.shots;
      const resisted = blowsIn(weapon.damage);
      const counts = [successes, successes - resisted, resisted - weapon.damage.levels.none];
      const shares = counts.map((count) => percent(count / attempts));
      return { cells: [gunLabel(unit, weapon), perFight(attempts, run), ...shares, ...rollCells(weapon.shots)] };
    }),
  );
  const columns = ['Weapon', 'Shots per fight', 'Hit', 'Hit, but cannot get through', 'Did damage', ...ROLL_COLUMNS];
  return { section: 'Damage', title: 'Shooting', note: `Shares of all shots. ${COPIES}`, columns, rows };
}

function condition(units: Detailed[], run: Run): ReportTable {
  const rows = units.map((unit) => {
    const times = LEVELS.map(() => 0);
    for (const [left, count] of Object.entries(unit.hpLeft)) times[CONDITION[Number(left)]] += count;
    return { cells: [unit.name, ...times.map((count) => perVehicle(count, unit, run))] };
  });
  return {
    section: 'Damage',
    title: 'Condition monitors at the end',
    note: 'Light is 1 or 2 boxes filled, Moderate 3 to 5, and Serious 6 to 9.',
    columns: ['Vehicle', 'Undamaged', 'Light', 'Moderate', 'Serious', 'Wrecked'],
    rows,
  };
}

/** A crash ends in either fate, so this is what ties the tests to the fates. */
function putOut(units: Detailed[], run: Run): ReportTable {
  const rows = units.flatMap((unit) =>
    Object.entries(unit.failedInto ?? {})
      .filter(([fate]) => unit.fates[fate] > 0)
      .map(([fate, failed]) => {
        const times = [unit.fates[fate], failed, unit.fates[fate] - failed];
        return { cells: [`${unit.name}: ${fate}`, ...times.map((each) => perVehicle(each, unit, run))] };
      }),
  );
  return {
    section: 'Crashes',
    title: 'What put each vehicle out',
    note: 'Chances per vehicle and fight. A vehicle that is put out counts as wrecked if it has no boxes left, even if its crash took the last, and otherwise as crashed. It goes out with no test when its boxes are full or its driver is down.',
    columns: ['Fate', 'In all', 'By a failed crash test', 'With no test'],
    rows,
  };
}

function crashes(units: Detailed[], run: Run): ReportTable {
  const anyStops = units.some(({ stops }) => stops);
  const rows = units
    .filter(({ crashTests }) => crashTests.rolled > 0)
    .map((unit) => {
      const { successes, rolled } = unit.crashTests;
      const ends = [rolled - successes, ...(anyStops ? [unit.stops ?? 0] : [])];
      const chances = ends.map((times) => perVehicle(times, unit, run));
      const tests = [perFight(rolled / unit.count, run), percent(successes / rolled)];
      return { cells: [unit.name, ...tests, ...chances, ...rollCells(unit.crashTests)] };
    });
  return {
    section: 'Crashes',
    title: 'Crash tests',
    note: `Per vehicle and fight.${anyStops ? ' One that crashes and fights on may be put out later.' : ''}`,
    columns: [
      'Vehicle',
      'Tests',
      'Passed',
      'Fails one',
      ...(anyStops ? ['Crashes and fights on'] : []),
      ...ROLL_COLUMNS,
    ],
    rows,
    ifEmpty: 'Nobody made a crash test in any fight.',
  };
}
