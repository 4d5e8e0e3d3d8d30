import { isCampaign } from '../../engine/campaign/encounters.js';
import { groupsOf, sidesOf } from '../../engine/roster.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { type PolicyChoice, policyOf, type Scenario } from '../../engine/scenario.js';
import { valueAt } from '../../scenario/mapping.js';
import { listed, plural, whole } from '../../words.js';
import type { Block, Page, Section } from '../page.js';
import { heading, setupSection } from '../setup.js';
import { FIGHT } from './wording.js';

/** What a study's page needs besides the study. */
export interface Context {
  ruleset: Ruleset;
  /** As it was loaded, with all its garage. */
  scenario: Scenario;
  /** The command that does it all again. */
  command?: string;
}

/** A sentence, where there is one to say. */
export type Said = string | false | undefined;

export interface StudyPage {
  /** What was played, such as "12 variants of 10,000 fights". */
  work: string;
  notice?: string;
  /** One or two sentences, in the game's names. */
  verdict: string;
  remarks?: Said[];
  /** The paths that the study varied. A policy among them is not one that it assumes. */
  varied?: readonly string[];
  sections: Section[];
  method?: Said[];
}

export const POINTS = FIGHT.points;
export const SCORE = "A side's score is its wins, plus an equal share of the draws and timeouts.";
export const INTERVALS = 'A 95% interval is a range that holds the true figure 19 times in 20.';
export const UNDECIDED = FIGHT.undecided;

/** They may differ from one encounter to the next. */
const CAMPAIGN_POLICIES = 'This assumes the policies that the setup lists.';

const said = (sentences: readonly Said[]): string[] => sentences.filter((each): each is string => Boolean(each));

export function studyPage(
  { ruleset, scenario, command }: Context,
  { work, remarks = [], varied = [], method = [], ...page }: StudyPage,
): Page {
  const blocks: Block[] = [{ type: 'list', items: said([...method, INTERVALS]) }];
  return {
    ...heading(ruleset, scenario, `${work} · seed ${scenario.seed}`),
    ...page,
    remarks: said([...remarks, isCampaign(scenario) ? CAMPAIGN_POLICIES : assumption(scenario, varied)]),
    sections: [
      ...page.sections.filter((section) => section.blocks.length > 0),
      setupSection(ruleset, scenario, command),
      { title: 'The method', blocks },
    ],
  };
}

function assumption(scenario: Scenario, varied: readonly string[]): Said {
  const isFixed = (path: string): boolean =>
    !varied.some((each) => `${path}.`.startsWith(`${each}.`) || each.startsWith(`${path}.`));
  const text = (policy: PolicyChoice): string =>
    typeof policy === 'string' ? `the policy ${policy}` : 'the priority list';
  const sides = sidesOf(scenario)
    // The default policy follows the goal.
    .filter(({ id, policy }) => isFixed(`sides.${id}.policy`) && (policy || isFixed(`sides.${id}.goal`)))
    .map((side) => ({ name: side.name, policy: text(policyOf(side)) }));
  const units = groupsOf(scenario).flatMap(({ id, sideId, name }) => {
    const path = ['sides', sideId, 'units', id, 'policy'];
    const policy = valueAt(scenario, path) as PolicyChoice | undefined;
    return policy && isFixed(path.join('.')) ? [{ name, policy: text(policy) }] : [];
  });
  const all = [...sides, ...units];
  const phrases = [...new Set(all.map(({ policy }) => policy))].map(
    (policy) => `${policy} for ${listed(all.filter((each) => each.policy === policy).map(({ name }) => name))}`,
  );
  return phrases.length > 0 && `This assumes ${phrases.join(', and ')}.`;
}

/** "10,000 fights", or "1,000 to 9,000 fights". */
export function trialsText(counts: readonly number[], word = 'fight'): string {
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  return least < most ? `${whole(least)} to ${plural(most, word)}` : plural(most, word);
}

export function partialNotice(partial: boolean, finished: number): string | undefined {
  return partial
    ? `Partial result: play was interrupted, and only the variants that were finished (${whole(finished)}) are shown.`
    : undefined;
}

/** "None does" and "this one most" are true only of what was played. */
export const soFar = (partial: boolean, verdict: string): string =>
  partial ? `${verdict} That is among the finished variants alone.` : verdict;

/** Options that make a change, to be copied. */
export function copySection(title: string, options: readonly string[]): Section {
  const text = options.filter(Boolean).join('\n');
  return { title: 'To copy', blocks: text ? [{ type: 'code', brief: true, title, text }] : [] };
}
