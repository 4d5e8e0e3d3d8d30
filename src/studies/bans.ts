import { sum } from 'simple-statistics';
import { bundled, resultsOf } from '../engine/abilities/written.js';
import { fightsOf } from '../engine/campaign/encounters.js';
import type { Option } from '../engine/decisions.js';
import { guarded } from '../engine/faults.js';
import { type PolicyChoice, policyOf, type Setup } from '../engine/scenario.js';
import { Table } from '../engine/table.js';
import { canApply, claimsByUnit, isOnlyStatus } from '../results/abilities.js';
import type { RunStats } from '../results/result.js';
import type { Runner } from '../runner/runner.js';
import { itemsIn, valueAt } from '../scenario/mapping.js';
import { sidePaths } from '../scenario/owners.js';
import { abilityIds } from '../scenario/vocabulary.js';
import { type Change, type Changes, effectOf, type Measure, playChanges } from './changes.js';
import { type StudyOptions, variantIfValid } from './variants.js';

/** Without something essential, a side loses at least this share of its wins. */
const ESSENTIAL = 0.5;

export type Mark = 'essential' | 'useful' | 'neutral' | 'unused' | 'harmful';

export interface Banned {
  /** A house rule or a status is nobody's own, so it is taken from every side. */
  kind: 'action' | 'weapon' | 'mod' | 'ability' | 'house-rule' | 'status';
  id: string;
  /** What the scenario calls it. */
  name: string;
  /** How many times a fight it was used, or applied, for those who lose it. */
  uses: number;
}

export interface Ban extends Change, Banned {
  mark: Mark;
  /** What the mark goes by: the HP margin only if the side wins always, or never, with the ban and without. */
  by: Measure;
}

export interface Bans extends Changes<Ban> {
  /** What the results are for. Another policy may have a use for what this one ignores. */
  policy: PolicyChoice;
  /** What cannot be forbidden, because a unit could be left with nothing that it may do. */
  needed: string[];
}

const LISTS = {
  action: 'actions',
  weapon: 'weapons',
  mod: 'mods',
  ability: 'abilities',
  'house-rule': 'abilities',
  status: 'abilities',
} as const;

export const isShared = (kind: Banned['kind']): boolean => kind === 'house-rule' || kind === 'status';

export async function bans(runner: Runner, base: Setup, options: StudyOptions): Promise<Bans> {
  const { side } = options;
  const tried = [...choices(base, side), ...abilities(base, side)].map((each) => {
    const losers = isShared(each.kind) ? sidePaths(base.scenario) : [['sides', side]];
    const edits = losers.map((owner) => {
      const path = [...owner, 'forbid', LISTS[each.kind]];
      return [path.join('.'), [...new Set([...itemsIn(valueAt(base.scenario, path)), each.id])]];
    });
    return { ...each, variant: variantIfValid(base, Object.fromEntries(edits)) };
  });
  const variants = tried.flatMap(({ variant, ...banned }) => (variant ? [{ ...variant, ...banned }] : []));
  const { changes, ...study } = await playChanges(runner, base, variants, {
    ...options,
    more: ({ kind, id, name, usesIn }, _totals, stats): Banned => ({
      kind,
      id,
      name,
      uses: usesIn(stats) / stats.trials,
    }),
  });
  return {
    ...study,
    policy: policyOf(base.scenario.sides[side]),
    needed: tried.filter(({ variant }) => !variant).map(({ id }) => id),
    changes: changes.map((change) => marked(change, study.baseline.sides[side].winRate)),
  };
}

type Candidate = Omit<Banned, 'uses'> & { usesIn(stats: RunStats): number };

/** Whatever some unit of the side could ever choose, its abilities aside. */
function choices({ ruleset, scenario }: Setup, side: string): Candidate[] {
  const place = Object.keys(scenario.sides).indexOf(side);
  const options = fightsOf(scenario)
    .flatMap((fight) => guarded(ruleset, () => new Table(ruleset, fight)).options)
    .filter(({ unit, rule }) => unit.side === place && !rule.isAbility);
  const modOf = (action: string): string | undefined =>
    Object.hasOwn(ruleset.actions, action) ? ruleset.actions[action].mod : undefined;
  const every = (
    kind: Banned['kind'],
    idOf: (option: Option) => string | undefined,
    counts: 'actions' | 'weapons',
  ): Candidate[] =>
    [...new Set(options.flatMap((option) => idOf(option) ?? []))].map((id) => ({
      kind,
      id,
      name: kind === 'weapon' ? (options.find((option) => idOf(option) === id)?.weapon?.name ?? id) : id,
      usesIn: ({ units }) =>
        sum(
          Object.values(units)
            .flatMap((unit) => (unit.side === side ? Object.entries(unit[counts]) : []))
            .map(([each, times]) => ((kind === 'mod' ? modOf(each) : each) === id ? times : 0)),
        ),
    }));
  return [
    ...every('action', ({ action }) => action, 'actions'),
    ...every('weapon', ({ weapon }) => weapon?.id, 'weapons'),
    ...every('mod', ({ action }) => modOf(action), 'actions'),
  ];
}

/** Those that the side has, and the statuses that it can give or be given. */
function abilities({ ruleset, scenario }: Setup, side: string): Candidate[] {
  const all = scenario.abilities ?? {};
  const claims = [...claimsByUnit(scenario)];
  const isOwn = (unit: string): boolean => Object.hasOwn(scenario.sides[side].units, unit);
  const own = claims.flatMap(([unit, held]) => (isOwn(unit) ? [...held] : []));
  const houseRules = bundled(scenario['house-rules'] ?? [], all);
  const given = bundled(
    own.flatMap(([id]) => resultsOf(all[id]).flatMap(({ give }) => give ?? [])),
    all,
  );
  return abilityIds(scenario, ruleset).flatMap((id): Candidate[] => {
    const held = own.filter(([each]) => each === id);
    if (held.length === 0 && !(given.has(id) && claims.some(([, each]) => each.has(id)))) return [];
    const kind = houseRules.has(id)
      ? 'house-rule'
      : held.every(([, claim]) => isOnlyStatus(claim))
        ? 'status'
        : 'ability';
    // A bundle is used through its parts, and a status that does nothing itself by being given.
    const usesIn: Candidate['usesIn'] = (stats) =>
      sum(
        [...bundled([id], all)].flatMap((part) =>
          Object.entries(stats.abilities?.[part]?.units ?? {})
            .filter(([unit]) => isShared(kind) || isOwn(unit))
            .map(([, use]) => (canApply(all[part]) || all[part].with ? use.applied : use.given)),
        ),
      );
    return [{ kind, id, name: all[id].name ?? id, usesIn }];
  });
}

function marked(change: Change & Banned, before: number): Ban {
  const by = change.difference === 0 && (before === 0 || before === 1) ? 'margin' : 'winRate';
  const { difference, clear } = effectOf(change, by);
  const isEssential = by === 'winRate' && -difference >= ESSENTIAL * before;
  // A policy may be swayed by something that it never uses, so a clear effect comes first.
  const mark = !clear
    ? change.uses === 0
      ? 'unused'
      : 'neutral'
    : difference > 0
      ? 'harmful'
      : isEssential
        ? 'essential'
        : 'useful';
  return { ...change, mark, by };
}
