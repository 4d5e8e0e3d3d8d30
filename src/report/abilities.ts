// The part of a run's report that says what abilities did.

import { sum } from 'simple-statistics';
import { NOBODY_HAS_IT } from '../results/abilities.js';
import { isOfCampaign } from '../results/campaign/result.js';
import type { AbilityStats, AbilityUse, GameInfo, RunResult } from '../results/result.js';
import { amount, decimal, listed, signed } from '../words.js';
import { colourOf } from './colours.js';
import type { Block, Section } from './page.js';

const HOW_COUNTED =
  'A change to a value is the mean of the times that it was made, before any limit on that value. An ability counts once for each value that it changes, and one that forbids counts at each choice where it does.';

export function abilitiesSection(result: RunResult, game: GameInfo): Section {
  return { title: 'Abilities', blocks: [...applied(result, game), ...neverApplied(result)] };
}

/** A campaign's enemies come and go, so each ability is added up over all who have it. */
export function campaignAbilities(result: RunResult, game: GameInfo): Section {
  const { abilities = {}, trials } = result;
  const rows = Object.entries(abilities)
    .map(([id, { name, units }]) => ({ id, name, use: pooled(Object.values(units)) }))
    .filter(({ use }) => use.applied + use.given > 0)
    .map(({ id, name, use }) => [name, effectText(id, use, trials, result, game), timesText(use, trials)]);
  const items = Object.values(abilities).flatMap(({ name, never }) => (never ? `${name}: ${never.text}.` : []));
  const blocks: (Block | false)[] = [
    rows.length > 0 && {
      type: 'table',
      brief: true,
      title: 'What abilities did',
      note: `Figures are for an average run, added up over all who have each one, enemies too. ${HOW_COUNTED}`,
      table: { columns: ['Ability', 'What it did', 'Times a run'], rows, wordColumns: 2 },
    },
    items.length > 0 && { type: 'list', brief: true, title: 'Abilities that never applied', items },
  ];
  return { title: 'Abilities', blocks: blocks.filter((block) => block !== false) };
}

function pooled(uses: readonly AbilityUse[]): AbilityUse {
  const total = (count: (use: AbilityUse) => number): number => sum(uses.map(count));
  const changes = Object.keys(uses[0]?.changes ?? {}).map((value) => [
    value,
    { times: total((use) => use.changes[value].times), total: total((use) => use.changes[value].total) },
  ]);
  return {
    applied: total((use) => use.applied),
    dealt: total((use) => use.dealt),
    suffered: total((use) => use.suffered),
    healed: total((use) => use.healed),
    given: total((use) => use.given),
    changes: Object.fromEntries(changes),
  };
}

const timesText = ({ applied, never }: AbilityUse, trials: number): string =>
  applied > 0 ? amount(applied / trials, 2) : never ? 'never' : '–';

function applied(result: RunResult, game: GameInfo): Block[] {
  const { abilities = {}, units, trials } = result;
  const uses = Object.entries(abilities)
    .flatMap(([id, ability]) =>
      Object.entries(ability.units).map(([unit, use]) => ({ id, ability, unit: units[unit], use })),
    )
    .filter(({ use }) => use.applied + use.given > 0);
  if (uses.length === 0) return [];
  const rows = uses.map(({ id, ability, unit, use }) => [
    ability.name,
    unit.count > 1 ? `${unit.name} (each of ${unit.count})` : unit.name,
    effectText(id, use, trials * unit.count, result, game),
    timesText(use, trials * unit.count),
  ]);
  const block: Block = {
    type: 'table',
    brief: true,
    title: 'What abilities did',
    note: `Figures are for one vehicle. ${HOW_COUNTED}`,
    table: {
      columns: ['Ability', 'Whose', 'What it did', 'Times a fight'],
      rows,
      wordColumns: 3,
      colours: uses.map(({ unit }) => colourOf(result, unit.side)),
    },
  };
  return [block];
}

function effectText(id: string, use: AbilityUse, trials: number, result: RunResult, { terms }: GameInfo): string {
  const { abilities = {} } = result.scenario;
  const each = isOfCampaign(result) ? 'a run' : 'a fight';
  const { also, ...ability } = abilities[id];
  const sets = (also ? [ability, also] : [ability]) as Record<string, unknown>[];
  const has = (key: string): boolean => sets.some((set) => key in set);
  const figure = (total: number, vehicle: string, crew: string): string => {
    const kinds = [...(has(vehicle) ? [terms.hp] : []), ...(has(crew) ? [`crew ${terms.crewHp}`] : [])];
    return `${amount(total / trials, 2)} ${listed(kinds)} ${each}`;
  };
  const nameOf = (status: unknown): string => abilities[status as string]?.name ?? String(status);
  const parts = [
    use.dealt > 0 && `deals ${figure(use.dealt, 'damage', 'wound')}`,
    use.suffered > 0 && `costs its own side ${figure(use.suffered, 'damage', 'wound')}`,
    use.healed > 0 && `restores ${figure(use.healed, 'heal', 'treat')}`,
    ...Object.entries(use.changes).map(
      ([value, { times, total }]) => times > 0 && `${meanText(total / times)} to ${value}`,
    ),
  ];
  const untallied = [
    ...Object.entries(ability.roll ?? {}).map(([value, dice]) => `rolls ${dice} for ${value}`),
    ability.forbid && `forbids ${listed(ability.forbid)}`,
    use.dealt + use.suffered === 0 && (has('damage') || has('wound')) && 'deals nothing',
    use.healed === 0 && (has('heal') || has('treat')) && 'restores nothing',
    ...sets.flatMap((set) => [
      set.reload && `reloads up to ${set.reload} in each weapon${whom(set, 'of')}`,
      set.give && `gives ${nameOf(set.give)}${whom(set, 'to')}`,
      set.remove && `ends ${nameOf(set.remove)}${whom(set, 'on')}`,
      ...otherResults(set),
    ]),
  ];
  const given = use.given > 0 && `given ${amount(use.given / trials, 2)} times ${each}`;
  return [...parts, ...(use.applied > 0 ? untallied : []), given].filter(Boolean).join('; ');
}

const meanText = (mean: number): string =>
  Number.isInteger(mean) ? signed(mean) : `${mean < 0 ? '−' : '+'}${decimal(Math.abs(mean), 2)}`;

const TOLD =
  'name description cost with add multiply roll forbid when if per uses chance to rounds give remove damage wound heal treat reload';

/** The game's own, as they were written. */
function otherResults(set: Record<string, unknown>): string[] {
  const others = Object.entries(set).filter(([key, given]) => !TOLD.split(' ').includes(key) && given !== false);
  return others.map(([key, given]) => `${given === true ? key : `${key} ${given}`}${whom(set, 'for')}`);
}

const whom = ({ to = 'self' }: Record<string, unknown>, word: string): string =>
  to === 'self' ? '' : ` ${word} its ${to}`;

function neverApplied({ abilities = {}, units }: RunResult): Block[] {
  const all = Object.values(abilities);
  const explained = all.flatMap((ability) => explanations(ability, units));
  const spare = all.flatMap(({ name, never }) => (never?.text === NOBODY_HAS_IT ? name : []));
  const items = [...explained, ...(spare.length > 0 ? [`Nobody has ${listed(spare, 'or')}.`] : [])];
  return items.length > 0 ? [{ type: 'list', brief: true, title: 'Abilities that never applied', items }] : [];
}

/** One for each reason. That a status passed some units by needs none. */
function explanations({ name, never, units: uses }: AbilityStats, units: RunResult['units']): string[] {
  if (never?.reason === 'nobody') return never.text === NOBODY_HAS_IT ? [] : [`${name}: ${never.text}.`];
  const idle = Object.entries(uses).filter(
    ([, use]) => use.never && (use.never.reason !== 'not-given' || never?.reason === 'not-given'),
  );
  return [...new Set(idle.map(([, use]) => use.never?.text))].map((text) => {
    const own = idle.filter(([, use]) => use.never?.text === text);
    const whose = listed(own.map(([unit]) => units[unit].name));
    return `${name}${own.length < Object.keys(uses).length ? `, for ${whose}` : ''}: ${text}.`;
  });
}
