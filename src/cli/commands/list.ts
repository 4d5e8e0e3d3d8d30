import { sharedResults } from '../../engine/abilities/rules.js';
import { conditionNames } from '../../engine/names.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { isPath } from '../../engine/scenario.js';
import { InputError } from '../../errors.js';
import { builtInPolicies } from '../../policies/built-in.js';
import { rulesetNamed } from '../../scenario/game-file/index.js';
import { rulesets } from '../../scenario/rulesets.js';
import { findWord, suggestion } from '../../spelling.js';
import { capitalised, listed } from '../../words.js';
import { printJson } from '../output.js';
import { say, wrapped } from '../terminal.js';

type Entries = Record<
  string,
  { description: string; readings?: { value: unknown; meaning: string; default: boolean }[] }
>;

const described = (things: Record<string, { description: string }>): Entries =>
  Object.fromEntries(Object.entries(things).map(([id, { description }]) => [id, { description }]));

const aimed = ({ description, target }: { description: string; target?: string }): string =>
  target ? `${description} Its target is ${target}.` : description;

const HEADINGS: Record<string, string> = {
  values: 'Values that an ability can change',
  moments: `Moments, for an ability's "when"`,
  results: 'Results of an ability, in the order in which they happen',
};

const TOPICS: Record<string, (ruleset: Ruleset) => Entries> = {
  policies: (ruleset) => described(builtInPolicies(ruleset)),
  actions: ({ actions }) => described(actions),
  conditions: (ruleset) => described(conditionNames(ruleset)),
  values: ({ abilities }) =>
    Object.fromEntries(
      Object.entries(abilities.values).map(([id, value]) => [
        id,
        { description: `${aimed(value)}${value.rolled ? ' "roll" can replace its dice.' : ''}` },
      ]),
    ),
  moments: ({ abilities: { moments, decisions } }) =>
    Object.fromEntries(
      Object.entries({ ...moments, ...decisions }).map(([id, each]) => [id, { description: aimed(each) }]),
    ),
  results: (ruleset) => {
    const { give, remove, ...first } = sharedResults(ruleset);
    const own = Object.entries(ruleset.abilities.results).map(([id, { description, takes }]) => [
      id,
      takes === 'amount' ? description : `${description} It takes ${takes === 'flag' ? 'true' : listed(takes, 'or')}.`,
    ]);
    const all = [...Object.entries(first), ...own, ...Object.entries({ give, remove })];
    return Object.fromEntries(all.map(([id, description]) => [id, { description }]));
  },
  rulings: ({ rulings }) =>
    Object.fromEntries(
      Object.entries(rulings).map(([id, { question, readings }]) => [
        id,
        {
          description: question,
          readings: readings.map(([value, meaning], place) => ({ value, meaning, default: place === 0 })),
        },
      ]),
    ),
};

export async function list(args: { topic?: string; ruleset?: string; json?: boolean }): Promise<void> {
  const words = [...Object.keys(TOPICS), ...Object.keys(rulesets)];
  const isFile = isPath(args.topic ?? '');
  const word = args.topic && findWord(args.topic, words);
  if (args.topic && !word && !isFile)
    throw new InputError(`there is no list of "${args.topic}". ${suggestion(args.topic, words)}`);
  const isTopic = word && Object.hasOwn(TOPICS, word);
  const only = args.ruleset ?? (isTopic ? undefined : args.topic);
  const topics = isTopic ? [word] : Object.keys(TOPICS);
  const lists = (only ? [rulesetNamed(only)] : Object.values(rulesets)).map((ruleset) => ({
    ruleset,
    own: Object.fromEntries(topics.map((topic) => [topic, TOPICS[topic](ruleset)])),
  }));
  if (args.json)
    return printJson({ format: 1, rulesets: Object.fromEntries(lists.map(({ ruleset, own }) => [ruleset.id, own])) });

  const parts = lists.flatMap(({ ruleset, own }) => [
    `${ruleset.title} (ruleset: ${ruleset.id})`,
    ...Object.entries(own).map(([topic, entries]) =>
      [
        `${HEADINGS[topic] ?? capitalised(topic)}${Object.keys(entries).length > 0 ? '' : ': none'}`,
        ...Object.entries(entries).flatMap(entryLines),
      ].join('\n'),
    ),
  ]);
  say(parts.join('\n\n'));
}

function entryLines([id, { description, readings = [] }]: [string, Entries[string]]): string[] {
  return [
    `  ${wrapped(`${id}: ${description}`, '      ')}`,
    ...readings.map(
      (reading) =>
        `      ${wrapped(`${reading.value}${reading.default ? ' (default)' : ''}: ${reading.meaning}`, '        ')}`,
    ),
  ];
}
