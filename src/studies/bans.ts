import { sum } from 'simple-statistics';
import { bundled, resultsOf } from '../engine/abilities/written.js';
import type { Option } from '../engine/decisions.js';
import { guarded } from '../engine/faults.js';
import { type PolicyChoice, policyOf, type Setup } from '../engine/scenario.js';
import { Table } from '../engine/table.js';
import { canApply, claimsByUnit, isOnlyStatus } from '../results/abilities.js';
import type { RunStats, UnitStats } from '../results/result.js';
import type { Runner } from '../runner/runner.js';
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
  const { sides } = base.scenario;
  const losers = (kind: Banned['kind']): string[] => (isShared(kind) ? Object.keys(sides) : [side]);
  const tried = [...choices(base, side), ...abilities(base, side)].map((each) => {
    const list = LISTS[each.kind];
    const edits = losers(each.kind).map((id) => [
      `sides.${id}.forbid.${list}`,
      [...new Set([...(sides[id].forbid?.[list] ?? []), each.id])],
    ]);
    return { ...each, variant: variantIfValid(base, Object.fromEntries(edits)) };
  });
  const variants = tried.flatMap(({ variant, ...banned }) => (variant ? [{ ...variant, ...banned }] : []));
  const { changes, ...study } = await playChanges(runner, base, variants, {
    ...options,
    more: ({ kind, id, usesIn }, _totals, stats): Banned => {
      const own = Object.entries(stats.units).filter(([, unit]) => losers(kind).includes(unit.side));
      return { kind, id, uses: sum(own.map(([unit, figures]) => usesIn(figures, unit, stats))) / stats.trials };
    },
  });
  return {
    ...study,
    policy: policyOf(base.scenario.sides[side]),
    needed: tried.filter(({ variant }) => !variant).map(({ id }) => id),
    changes: changes.map((change) => marked(change, study.baseline.sides[side].winRate)),
  };
}

type Candidate = Omit<Banned, 'uses'> & { usesIn(unit: UnitStats, id: string, stats: RunStats): number };

/** Whatever some unit of the side could ever choose, its abilities aside. */
function choices({ ruleset, scenario }: Setup, side: string): Candidate[] {
  const place = Object.keys(scenario.sides).indexOf(side);
  const { decisions } = guarded(ruleset, () => new Table(ruleset, scenario));
  const options = decisions
    .flatMap(({ unit, options }) => (unit.side === place ? options : []))
    .filter(({ rule }) => !rule.isAbility);
  const every = (of: (option: Option) => string | undefined): string[] => [
    ...new Set(options.flatMap((option) => of(option) ?? [])),
  ];
  const modOf = (action: string): string | undefined =>
    Object.hasOwn(ruleset.actions, action) ? ruleset.actions[action].mod : undefined;
  return [
    ...every(({ action }) => action).map(
      (id): Candidate => ({ kind: 'action', id, usesIn: ({ actions }) => timesOf(actions, (each) => each === id) }),
    ),
    ...every(({ weapon }) => weapon?.id).map(
      (id): Candidate => ({ kind: 'weapon', id, usesIn: ({ weapons }) => timesOf(weapons, (each) => each === id) }),
    ),
    ...every(({ action }) => modOf(action)).map(
      (id): Candidate => ({ kind: 'mod', id, usesIn: ({ actions }) => timesOf(actions, (each) => modOf(each) === id) }),
    ),
  ];
}

/** Those that the side has, and the statuses that it can give or be given. */
function abilities({ ruleset, scenario }: Setup, side: string): Candidate[] {
  const all = scenario.abilities ?? {};
  const claims = [...claimsByUnit(scenario)];
  const own = claims.flatMap(([unit, held]) => (Object.hasOwn(scenario.sides[side].units, unit) ? [...held] : []));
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
    const usesIn: Candidate['usesIn'] = (_, unit, stats) =>
      sum(
        [...bundled([id], all)].map((part) => {
          const use = stats.abilities?.[part]?.units[unit];
          return (canApply(all[part]) || all[part].with ? use?.applied : use?.given) ?? 0;
        }),
      );
    return [{ kind, id, usesIn }];
  });
}

function timesOf(counts: Record<string, number>, wanted: (id: string) => boolean): number {
  return sum(Object.entries(counts).map(([id, count]) => (wanted(id) ? count : 0)));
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
