// Which unclear sentence of the rules decides the game.

import { isCampaign } from '../engine/campaign/encounters.js';
import type { Option } from '../engine/decisions.js';
import { guarded } from '../engine/faults.js';
import type { Ruling } from '../engine/ruleset.js';
import type { Setup } from '../engine/scenario.js';
import { Table } from '../engine/table.js';
import type { RunStats } from '../results/result.js';
import { endedAlike } from '../runner/pairs.js';
import type { Runner } from '../runner/runner.js';
import { listed } from '../words.js';
import { type Change, type Changes, playChanges } from './changes.js';
import { type StudyOptions, variantOf } from './variants.js';

export interface Rereading extends Change {
  ruling: string;
  question: string;
  /** What the other reading says. */
  meaning: string;
  /** If no fight changed because no policy used what the reading is about, this says what that is. */
  unused: string | null;
}

export function rulings(runner: Runner, base: Setup, options: StudyOptions): Promise<Changes<Rereading>> {
  const table = base.ruleset.rulings;
  const variants = Object.entries(table).flatMap(([ruling, { readings }]) =>
    readings
      .filter(([value]) => value !== base.scenario.rulings[ruling])
      .map(([value, meaning]) => ({ ...variantOf(base, { [`rulings.${ruling}`]: value }), ruling, meaning })),
  );
  return playChanges(runner, base, variants, {
    ...options,
    more: ({ ruling, meaning, setup }, totals, baseline) => ({
      ruling,
      question: table[ruling].question,
      meaning,
      // A campaign's result does not have what its enemies did.
      unused:
        endedAlike(totals) && !isCampaign(setup.scenario) ? unusedIn(table[ruling], [base, setup], baseline) : null,
    }),
  });
}

function unusedIn({ concerns = [] }: Ruling, readings: [Setup, Setup], { units }: RunStats): string | null {
  const taken = (action: string, group: string): boolean => action in units[group].actions;
  if (concerns.length > 0 && !concerns.some((action) => Object.keys(units).some((group) => taken(action, group))))
    return `no policy used ${listed(concerns, 'or')}`;

  const [before, after] = readings.map(optionsIn);
  const disputed = [...before, ...after].filter(([key]) => before.has(key) !== after.has(key));
  const isIdle = ({ action, unit, weapon }: Option): boolean =>
    !taken(action, unit.group) || (weapon !== null && !(weapon.id in units[unit.group].weapons));
  return disputed.length > 0 && disputed.every(([, option]) => isIdle(option))
    ? `no policy used what it allows: ${listed(
        disputed.map(([key]) => key),
        'or',
      )}`
    : null;
}

/** All that the units could ever do, by a description that leaves out whom they do it to. */
function optionsIn({ ruleset, scenario }: Setup): Map<string, Option> {
  const { decisions } = guarded(ruleset, () => new Table(ruleset, scenario));
  return new Map(
    decisions
      .flatMap(({ options }) => options)
      .map((option) => [
        `${option.action} by ${option.unit.group}${option.weapon ? ` with ${option.weapon.id}` : ''}`,
        option,
      ]),
  );
}
