// What Shadowrun adds to the findings that every game gets.

import { words } from '../../game/index.js';
import { damageText, NONE } from './damage.js';
import { type Option, PLANS, type Tests, type Unit } from './declared.js';
import { type Detailed, type Run, sum, unitsOf } from './details.js';
import { drives, getsThrough, impactOf, skillOf, skillWith } from './modifiers.js';

const { decimal, listed, percent } = words;

/** A share of fewer tests than this is too rough to put in a sentence. */
const ENOUGH = 100;
/** By this turn, one who fled in the first may escape under either ruling. */
const FIRST_ESCAPE = 3;

export const causes = { attack: 'gunfire', ram: 'rams', recoil: 'the recoil of their own rams', crash: 'crashes' };

export const harmless = ['flee', 'flee-one', 'pursue', 'position', 'escape', 'wait', ...PLANS];

/** It goes by the stat blocks, so it holds only in a scenario with no abilities. */
export function whyHarmless(self: Unit, { weapon, target }: Option): string | undefined {
  if (weapon === null) return skillOf(self) === 0 ? 'its driver has no Vehicle skill' : undefined;
  const impact = impactOf(weapon, weapon.damage.power, target.armor);
  const code = damageText(weapon.damage);
  if (getsThrough(impact)) return undefined;
  if (weapon.damage.stun) return `${code} does nothing to any vehicle`;
  if (impact.level === NONE) return `against any vehicle, the Light damage of ${code} drops to nothing`;
  return weapon.antiVehicle
    ? `the Power of ${code} is not above half its Armor, ${impact.armor}`
    : `the Power of ${code} halves to ${impact.power}, which is not above Armor ${impact.armor}`;
}

export function findings(run: Run): string[][] {
  const units = unitsOf(run);
  const ofEach = [idleGear, hardManoeuvres, wastedBonuses, crashes].map((find) =>
    units.flatMap((unit) => find(unit, run)),
  );
  return [lostContact(units, run), ...ofEach, initiative(units)];
}

function lostContact(units: Detailed[], { timeouts, maxRounds }: Run): string[] {
  if (timeouts === 0 || maxRounds < FIRST_ESCAPE) return [];
  return units
    .filter(({ manoeuvres }) => (manoeuvres.flee?.successes || manoeuvres['flee-one']?.successes) && !manoeuvres.escape)
    .filter(({ side }) => units.every((other) => other.side === side || !other.manoeuvres.pursue))
    .map(({ name }) => `${name} breaks contact but never tries to escape, and no enemy pursues it.`);
}

/** Stats that the rules never let anyone use. */
function idleGear({ unit, name, manoeuvres, opposing, crashTests }: Detailed): string[] {
  // An ability may give dice to a driver who has none.
  const hadDice = [...Object.values(manoeuvres), opposing, crashTests].some(({ dice }) => dice > 0);
  const { crew, weapons } = unit;
  const unskilled = `${crew[0].name} drives ${name} with no Vehicle skill, and so rolls no dice in any contest and fails every crash test.`;
  return [
    ...(skillOf(unit) === 0 && !hadDice ? [unskilled] : []),
    ...weapons
      .filter((weapon) => crew.every((character) => skillWith(character, weapon) === 0))
      .map((weapon) => `Nobody in ${name} has the Gunnery skill to fire its ${weapon.name}.`),
    ...crew.flatMap((owner) =>
      owner.weapons
        .filter((weapon) => skillWith(owner, weapon) === 0)
        .map((weapon) => `${owner.name} in ${name} cannot fire ${weapon.name}, having no Firearms skill.`),
    ),
    ...crew
      .filter((character) => character.vcr > 0 && !drives(character))
      .map((owner) => `${owner.name}'s VCR does nothing in ${name}: only the driver, who is listed first, can rig.`),
  ];
}

function hardManoeuvres({ name, manoeuvres }: Detailed, { trials }: Run): string[] {
  return Object.entries(manoeuvres)
    .filter(([, { attempts, successes }]) => attempts >= Math.max(ENOUGH, trials / 4) && successes < attempts / 3)
    .map(
      ([action, { attempts, successes, rolled, dice, tn }]) =>
        `${name} succeeds in ${percent(successes / attempts, 0)} of its attempts to ${action}, rolling on average ${decimal(dice / rolled)} dice at TN ${decimal(tn / rolled)}.`,
    );
}

function wastedBonuses({ name, manoeuvres, opposing, crashTests, weapons }: Detailed): string[] {
  const wasteIn = (tests: readonly Tests[], what: string): string | never[] => {
    const [rolled, wasted] = [sum(tests.map((each) => each.rolled)), sum(tests.map((each) => each.wasted))];
    return rolled >= ENOUGH && wasted >= rolled / 4
      ? `Bonuses are wasted on ${percent(wasted / rolled, 0)} of ${name}'s ${what}: the target number comes to less than 2, and 2 is the lowest.`
      : [];
  };
  return [
    wasteIn([...Object.values(manoeuvres), opposing, crashTests], 'driving tests'),
    ...weapons.map((weapon) => wasteIn([weapon.shots], `shots with ${weapon.name}`)),
  ].flat();
}

function crashes(
  { name, count, crashTests, failedInto = { wrecked: 0, crashed: 0 } }: Detailed,
  { trials }: Run,
): string[] {
  const failed = crashTests.rolled - crashTests.successes;
  const ofFights = (times: number): string => percent(times / (trials * count), 0);
  if (failed < 0.2 * trials * count) return [];
  const ends = { ...failedInto, 'stopped but still fighting': failed - failedInto.wrecked - failedInto.crashed };
  const left = Object.entries(ends).flatMap(([end, times]) => (times > 0 ? `${end} in ${ofFights(times)}` : []));
  return [
    `${count > 1 ? 'Each ' : ''}${name} fails a crash test in ${ofFights(failed)} of fights, and that crash leaves it ${listed(left)}. It fails ${percent(failed / crashTests.rolled, 0)} of the tests that it makes.`,
  ];
}

function initiative(units: Detailed[]): string[] {
  const turns = sum(units.map(({ actedFirst }) => actedFirst));
  return units
    .filter(({ actedFirst }) => turns >= ENOUGH && actedFirst >= 0.75 * turns)
    .map(
      ({ name, count, actedFirst }) =>
        `Someone in ${count > 1 ? 'one or another ' : ''}${name} acts first in ${percent(actedFirst / turns, 0)} of turns.`,
    );
}
