// The parts of a page that say what was played, which every kind of report has.

import { stringify } from 'yaml';
import { encountersOf, fightsOf, isCampaign, withFreshParty } from '../engine/campaign/encounters.js';
import { groupsOf, sidesOf } from '../engine/roster.js';
import { type ListedUnit, policiesText, type Scenario, type StatBlock } from '../engine/scenario.js';
import type { GameInfo } from '../results/result.js';
import { entriesIn, isMapping } from '../scenario/mapping.js';
import { inPlay, onField } from '../scenario/used.js';
import { listed } from '../words.js';
import type { Block, Page, Section } from './page.js';

/** `work` says what was done, such as "100,000 fights". */
export function heading(
  { title, source }: GameInfo,
  scenario: Scenario,
  work: string,
): Pick<Page, 'title' | 'subtitle' | 'description' | 'source'> {
  return {
    title: scenario.name ?? 'Scenario',
    subtitle: `${title} · ${work}`,
    description: scenario.description,
    source,
  };
}

export function scenarioYaml(scenario: Scenario): string {
  return stringify(scenario, { aliasDuplicateObjects: false, lineWidth: 0 });
}

/** `isReplayable` is false for what another version played. */
export function setupSection(game: GameInfo, whole: Scenario, command?: string, isReplayable = true): Section {
  const scenario = inPlay(whole);
  const { vehicles, characters, weapons = {} } = onField(scenario);
  const blocks: Block[] = [
    ...(isCampaign(scenario) ? lineUps(scenario) : [lineUp(scenario)]),
    statBlocks('Vehicles', vehicles),
    statBlocks('Characters', characters),
    statBlocks('Weapons', weapons),
    abilityRules(scenario),
    settings(scenario),
    rulings(game, scenario),
    ...(command ? [{ type: 'code', title: 'The command that reproduces this report', text: command } as const] : []),
    {
      type: 'code',
      title: 'The whole scenario',
      note: `Saved as a .yaml file, it plays ${isReplayable ? 'the same fights' : 'again, on other dice'}${scenario.ruleset.includes('.') ? ', with the ruleset file that it names' : ''}.`,
      text: scenarioYaml(scenario),
      folded: true,
    },
  ];
  return {
    title: 'What was played',
    blocks: blocks.filter((block) => block.type !== 'table' || block.table.rows.length > 0),
  };
}

/** The party has its `start` only in the first. */
function lineUps(scenario: Scenario): Block[] {
  const [first] = fightsOf(scenario);
  const later = fightsOf(withFreshParty(scenario));
  return encountersOf(scenario).map(({ name, rest, setting }, place) => ({
    ...lineUp(place === 0 ? first : later[place]),
    title: `${place + 1}. ${name}`,
    note: [
      rest ? `Rest before it: ${statsText(rest)}.` : place > 0 && 'No rest before it.',
      setting && `Setting: ${statsText(setting)}.`,
    ]
      .filter(Boolean)
      .join(' '),
  }));
}

/** For a study that tries other policies for these sides. */
export function ownPoliciesNote(scenario: Scenario, sides: readonly string[]): string | false {
  const names = groupsOf(scenario)
    .filter(({ id, sideId }) => sides.includes(sideId) && scenario.sides[sideId].units[id].policy)
    .map(({ name }) => name);
  const text = `A unit with a policy of its own plays that throughout, whatever is tried for its side: ${listed(names)}.`;
  return names.length > 0 && text;
}

function lineUp(scenario: Scenario): Block {
  const groups = groupsOf(scenario);
  const rows = sidesOf(scenario).map((side) => {
    const units = groups
      .filter(({ sideId }) => sideId === side.id)
      .map(
        ({ id, name, count, crew }) =>
          `${count > 1 ? `${count} × ` : ''}${name}${crew.length > 0 ? ` with ${listed(crew.map((each) => each.name))}` : ''}${loadoutText(side.units[id])}`,
      );
    const forbidden = Object.values(side.forbid ?? {}).flat();
    return [
      side.name,
      side.goal,
      policiesText(side) + (forbidden.length > 0 ? `; may not use ${listed(forbidden, 'or')}` : ''),
      units.join('; '),
    ];
  });
  return {
    type: 'table',
    title: 'Sides',
    table: { columns: ['Side', 'Goal', 'Policy', 'Units'], rows, wordColumns: 4 },
  };
}

/** How a unit departs from its stat blocks. */
function loadoutText({ weapons = [], with: added = [], stats, start }: ListedUnit): string {
  const extras = [...weapons, ...added];
  const changes = leavesOf(stats).join(', ');
  const parts = [
    extras.length > 0 && `plus ${listed(extras)}`,
    changes && `but ${changes}`,
    start && `starting with ${leavesOf(start).join(', ')}`,
  ].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(', ')})` : '';
}

function leavesOf(changes: unknown, path = ''): string[] {
  return entriesIn(changes).flatMap(([key, value]) =>
    isMapping(value) ? leavesOf(value, `${path}${key}.`) : `${path}${key} ${value}`,
  );
}

function statBlocks(title: string, blocks: Record<string, StatBlock>): Block {
  const rows = Object.entries(blocks).map(([id, block]) => [block.name ?? id, statsText(block)]);
  return { type: 'table', title, table: { columns: ['Name', 'Stats'], rows, wordColumns: 2 } };
}

/** The description is its author's, so the rule that was played stands beside it. */
function abilityRules({ abilities = {} }: Scenario): Block {
  const isDescribed = Object.values(abilities).some(({ description }) => description);
  const rows = Object.entries(abilities).map(([id, { name, description = '', ...rule }]) => [
    name && name !== id ? `${name} (${id})` : id,
    ...(isDescribed ? [description] : []),
    stringify(rule, { collectionStyle: 'flow', lineWidth: 0 }).trim().slice(1, -1).trim(),
  ]);
  const columns = ['Ability', ...(isDescribed ? ['Described as'] : []), 'As played'];
  return { type: 'table', title: 'Abilities', table: { columns, rows, wordColumns: columns.length } };
}

/** Its own figures, then each group of others, such as "hp 40, def 8; weapons: Harpoon (damage 3d6)". */
function statsText(block: unknown): string {
  const entries = entriesIn(block).filter(([key, value]) => key !== 'name' || isMapping(value));
  const groups = entries.flatMap(([key, value]) => {
    const members = isMapping(value) ? listText(entriesIn(value)) : '';
    return members ? [`${key}: ${members}`] : [];
  });
  return [listText(entries.filter(([, value]) => !isMapping(value))), ...groups].filter(Boolean).join('; ');
}

function listText(entries: [string, unknown][]): string {
  const parts = entries.flatMap(([key, value]) => {
    if (value === false || value === undefined) return [];
    if (Array.isArray(value)) return value.length > 0 ? [`${key} ${value.join(' + ')}`] : [];
    if (isMapping(value)) return [`${value.name ?? key} (${statsText(value)})`];
    return [value === true ? key : `${key} ${value}`];
  });
  return parts.join(', ');
}

/** The limit on rounds, and any keys of the ruleset's own. */
function settings(scenario: Scenario): Block {
  const {
    ruleset,
    name,
    description,
    vehicles,
    characters,
    weapons,
    abilities,
    sides,
    encounters,
    catalogue,
    rulings,
    trials,
    seed,
    expect,
    ...rest
  } = scenario;
  return { type: 'text', title: 'Limits and setting', text: statsText(rest) };
}

function rulings(game: GameInfo, scenario: Scenario): Block {
  const rows = Object.entries(game.rulings).map(([id, { question, readings }]) => {
    // A result saved before the ruling existed was played by its default.
    const played = scenario.rulings[id] ?? readings[0][0];
    const place = readings.findIndex(([value]) => value === played);
    return [`${id}: ${played}${place > 0 ? ' (changed)' : ''}`, question, readings[place][1]];
  });
  return {
    type: 'table',
    title: 'Rulings',
    table: { columns: ['Ruling', 'Question', 'As played'], rows, wordColumns: 3 },
  };
}
