import type { Scenario } from '../../scenario/scenario.js';
import { whole } from '../../words.js';
import type { Page, Section } from '../page.js';
import { heading, setupSection } from '../setup.js';

/** With more draws and timeouts than this, one side's win rate says little about the others'. */
export const MANY_UNWON = 0.1;

/** What a study's page needs besides the study. */
export interface Context {
  /** As it was loaded, with all its garage. */
  scenario: Scenario;
  /** The command that does it all again. */
  command?: string;
}

/** `work` says what was played, such as "12 variants of 10,000 fights". */
export function studyPage(
  { scenario, command }: Context,
  { work, ...page }: { work: string; verdict: string; notice?: string; sections: Section[] },
): Page {
  return {
    ...heading(scenario, `${work} · seed ${scenario.seed}`),
    ...page,
    sections: [...page.sections.filter(({ blocks }) => blocks.length > 0), setupSection(scenario, command)],
  };
}

export function partialNotice(partial: boolean, finished: number): string | undefined {
  return partial
    ? `Partial result: play was interrupted, and only the variants that were finished (${whole(finished)}) are shown.`
    : undefined;
}
