// What a run says, beside its verdict, when tactics decide it.

import type { RunResult } from '../results/result.js';
import { quoted } from '../scenario/set-options.js';
import { listed, percent, plural } from '../words.js';
import { wordingOf } from './studies/wording.js';

export function tacticsRemarks(result: RunResult): string[] | undefined {
  const { tactics, sides } = result;
  const { isCampaign, rate, trial } = wordingOf(result, '');
  const figure = isCampaign ? rate : 'score';
  const { warnings = [], better = [] } = tactics ?? {};
  if (better.length === 0) return warnings.length > 0 ? warnings : undefined;
  const gains = better.map(
    ({ side, policy, own, score }) =>
      `the policy ${policy} raised the ${figure} for ${sides[side].name} from ${percent(own, 0)} to ${percent(score, 0)}`,
  );
  const option = better.length === 1 ? `--side ${quoted(better[0].side)}` : '--all';
  return [
    ...warnings,
    `Tactics matter here: in a quick trial of ${plural(better[0].trials, trial)}, ${listed(gains)}.`,
    `To search for the best, use "chaselab coach" with ${option}.`,
  ];
}
