import { LIMITS } from '../../scenario/values.js';
import { type Judged, ROUNDS, type Status } from '../../studies/expectations.js';
import { listed, plural, whole } from '../../words.js';
import { GREY, PALETTE } from '../colours.js';
import type { Block, Page } from '../page.js';
import { bandedBars } from './charts.js';
import { type Context, type StudyPage, studyPage } from './frame.js';
import { foundText, intervalText, missText, wantedText } from './standings.js';
import { wordingOf } from './wording.js';

/** One file's part of the JSON of `check`. */
export interface Checked {
  file: string;
  name?: string;
  /** The worst of its expectations'. */
  status: Status;
  trials: number;
  seed: number;
  expectations: Judged[];
}

const MOST_NAMED = 3;
const WORDS = { pass: 'pass', fail: 'FAIL', undecided: 'undecided' };
const COLOURS = { pass: PALETTE[2], fail: PALETTE[1], undecided: GREY };

const rowOf = (each: Judged): string[] => [
  WORDS[each.status],
  each.label,
  wantedText(each),
  foundText(each),
  intervalText(each),
];

export function checkPage({ file, trials, expectations }: Checked, context: Context): Page {
  const table = (some: readonly Judged[]) => ({
    columns: ['Result', 'Figure', 'Expected', 'Found', '95% interval'],
    rows: some.map(rowOf),
    wordColumns: 3,
  });
  const charts = expectations.map((each): Block => {
    const { figure, label, status, range, value, interval } = each;
    const [word, , expected, text] = rowOf(each);
    const top = 1.25 * Math.max(interval[1], range[1] === LIMITS.rounds ? range[0] : range[1]);
    const bar = {
      label: word,
      value: value ?? 0,
      interval,
      text: `${text}, expected ${expected}`,
      colour: COLOURS[status],
    };
    const spec = bandedBars(
      [bar],
      range,
      figure === ROUNDS ? { axis: label, format: '~f', top } : { axis: 'Share', top: Math.min(top, 1) },
    );
    return { type: 'chart', half: true, title: label, spec, table: table([each]) };
  });
  return studyPage(context, {
    work: `${file} · ${plural(trials, wordingOf(context.scenario, '').trial)}`,
    ...answerOf(expectations),
    method: ['An expectation passes if its whole interval is in the range, and fails if none of it is.'],
    sections: [
      { title: 'Expectations', blocks: [{ type: 'table', brief: true, table: table(expectations) }, ...charts] },
    ],
  });
}

function answerOf(expectations: readonly Judged[]): Pick<StudyPage, 'verdict' | 'remarks'> {
  const having = (status: Status): Judged[] => expectations.filter((each) => each.status === status);
  const named = (status: Status): string => listed(having(status).map(({ label }) => label));
  // No number of fights shows that something never happens.
  const advice = having('undecided').some(({ range }) => range[0] === range[1])
    ? 'An exact value can fail but never pass: give it some room, such as "at most 0.1%".'
    : 'More --trials may settle that.';
  const failed = having('fail');
  const more = failed.length > MOST_NAMED ? `; and ${whole(failed.length - MOST_NAMED)} more` : '';
  const misses = failed.length > 0 ? ` Failed: ${failed.slice(0, MOST_NAMED).map(missText).join('; ')}${more}.` : '';
  return {
    verdict: `${whole(having('pass').length)} of ${plural(expectations.length, 'expectation')} passed.${misses}`,
    remarks: [
      named('undecided') &&
        `Undecided, with an interval across the edge of the range: ${named('undecided')}. ${advice}`,
    ],
  };
}

/** The last word on several files. */
export function tallyText(checks: readonly Checked[], unplayed: number): string {
  const files = (status: Status): string[] => checks.filter((each) => each.status === status).map(({ file }) => file);
  return [
    `${whole(files('pass').length)} of ${plural(checks.length + unplayed, 'scenario')} passed.`,
    files('fail').length > 0 && `Failed: ${listed(files('fail'))}.`,
    files('undecided').length > 0 && `Undecided: ${listed(files('undecided'))}.`,
    unplayed > 0 && `Play was interrupted with ${whole(unplayed)} unfinished.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function checkRows({ file, trials, seed, expectations }: Checked): Record<string, unknown>[] {
  return expectations.map(({ figure, status, range: [min, max], value, interval: [low, high] }) => ({
    file,
    figure,
    status,
    min,
    max,
    value,
    low,
    high,
    trials,
    seed,
  }));
}
