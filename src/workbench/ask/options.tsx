// What a question may ask for before it is played.

import type { JSX } from 'preact';
import { type Setup, trialsOf } from '../../engine/scenario.js';
import { Names } from '../../report/studies/names.js';
import { sidePaths, unitPaths } from '../../scenario/owners.js';
import type { Place } from '../../scenario/shape.js';
import { sensibleAxes } from '../../studies/candidates.js';
import { leastOf, statsIn, stepsFrom } from '../../studies/steps.js';
import { whole } from '../../words.js';

/** A browser is slower than the command line, and a study plays many variants. */
export const USUAL_FIGHTS = 5000;
const FIGHTS = [1000, USUAL_FIGHTS, 20_000, 100_000];
const STEPS = 4;

/** No more than the scenario itself plays. */
export const withFights = (setup: Setup, fights: number): Setup => ({
  ...setup,
  scenario: { ...setup.scenario, trials: Math.min(fights, trialsOf(setup.scenario)) },
});

interface FightsProps {
  setup: Setup;
  fights: number;
  onPick(fights: number): void;
}

export function Fights({ setup, fights, onPick }: FightsProps): JSX.Element {
  const most = trialsOf(setup.scenario);
  return (
    <label>
      Fights for each
      <select
        name="fights"
        value={Math.min(fights, most)}
        onChange={({ currentTarget }) => onPick(Number(currentTarget.value))}
      >
        {[...FIGHTS.filter((count) => count < most), most].map((count) => (
          <option key={count} value={count}>
            {whole(count)}
          </option>
        ))}
      </select>
    </label>
  );
}

export interface Variable {
  path: string;
  text: string;
  /** Some to start from, as they would be typed. */
  values: string;
}

/** A sweep starts from a few values, and a search from every one that is sensible. */
export function variablesOf(setup: Setup, isSearch: boolean): Variable[] {
  const names = new Names(setup);
  const { scenario } = setup;
  const words = [
    ...sidePaths(scenario).map((side) => [...side, 'policy']),
    ...unitPaths(scenario).map((unit) => [...unit, 'vehicle']),
  ].map((path) => ({ path, values: path.at(-1) === 'policy' ? 'aggressive, cautious, random' : '*' }));
  const sensible = isSearch ? sensibleAxes(setup) : [];
  const rangeOf = (stat: Place): string | undefined => {
    const { values } = sensible.find(({ path }) => path === stat.path.join('.')) ?? {};
    return values?.every(Number.isInteger) ? `${values[0]}..${values.at(-1)}` : values?.join(', ');
  };
  const stats = statsIn(setup).map((stat) => ({ path: stat.path, values: rangeOf(stat) ?? valuesFor(stat, setup) }));
  const isCount = ({ path }: { path: string[] }): number => Number(path.at(-1) === 'count');
  return [...stats.sort((a, b) => isCount(b) - isCount(a)), ...words]
    .filter(({ values }) => values)
    .map(({ path, values }) => ({ path: path.join('.'), text: names.stat(path.join('.')), values }));
}

function valuesFor(stat: Place, setup: Setup): string {
  const { value, shape } = stat;
  if (typeof value === 'boolean' || shape.enum) return '*';
  if (typeof value !== 'number') {
    const [up, ...others] = stepsFrom(stat, setup);
    return up === undefined ? '' : [...others, value, up].join(', ');
  }
  const middle = Math.round(value);
  const stride = Math.max(1, Math.round(Math.abs(value) / 8));
  const below = Math.max(0, Math.min(STEPS, Math.floor((middle - leastOf(stat)) / stride)));
  const [low, high] = [middle - below * stride, middle + (2 * STEPS - below) * stride];
  return `${low}..${Math.min(high, shape.maximum ?? high)}${stride > 1 ? `:${stride}` : ''}`;
}

interface VaryProps {
  label: string;
  /** What it means to pick nothing, where that is allowed. */
  none?: string;
  variables: readonly Variable[];
  picked?: Variable;
  onPick(variable?: Variable): void;
}

export function Vary({ label, none, variables, picked, onPick }: VaryProps): JSX.Element {
  return (
    <div class="vary">
      <label>
        {label}
        <select
          value={picked?.path ?? ''}
          onChange={({ currentTarget }) => onPick(variables.find(({ path }) => path === currentTarget.value))}
        >
          {none && <option value="">{none}</option>}
          {variables.map(({ path, text }) => (
            <option key={path} value={path}>
              {text}
            </option>
          ))}
        </select>
      </label>
      {picked && (
        <label title="1..8 is every number from 1 to 8, and 20..80:10 goes in tens. Or list values with commas. * is all that there are.">
          through these values
          <input
            type="text"
            required
            autocomplete="off"
            value={picked.values}
            onInput={({ currentTarget }) => onPick({ ...picked, values: currentTarget.value })}
          />
        </label>
      )}
    </div>
  );
}
