import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { valueAt, withValue } from '../../src/scenario/mapping.js';
import { rewritten, swapped } from '../../src/scenario/rewrite.js';
import { rulesets } from '../../src/scenario/rulesets.js';
import { Source } from '../../src/scenario/source.js';
import { shipped } from '../helpers/files.js';

function dataOf(text) {
  const { data, errors } = new Source('', text);
  expect(errors, text).toEqual([]);
  return data;
}
const edit = (text, path, value) => rewritten(text, path, value, dataOf(text));

test.each([
  ['a:   1   # one\nb: 2\n', ['a'], 7, 'a:   7   # one\nb: 2\n'],
  ['Max_Rounds: 1\r\nb: 2\r\n', ['max-rounds'], 7, 'Max_Rounds: 7\r\nb: 2\r\n'],
  ['a:  # none yet\nb: 2\n', ['a'], 7, 'a: 7  # none yet\nb: 2\n'],
  ['a: { b: 1 } # x\n', ['a', 'c'], 'p, q', 'a: { b: 1, c: "p, q" } # x\n'],
  ['a: { b: 1, c: 2 }\n', ['a', 'b'], undefined, 'a: { c: 2 }\n'],
  ['a:\n  b: 1 # x\n\n# next\nc: 2\n', ['a', 'd'], ['x', 'y'], 'a:\n  b: 1 # x\n  d: [x, y]\n\n# next\nc: 2\n'],
  ['a: # why\n  b: 1\nc: 2\n', ['a', 'b'], undefined, 'a: {} # why\nc: 2\n'],
  ['a:\n  - x\n  # then\n  - y\n', ['a', 0], undefined, 'a:\n  # then\n  - y\n'],
  [
    'policy: aggressive # see the list\n',
    ['policy'],
    { priority: ['ram', { do: 'flee', if: 'self.hp < 4' }] },
    'policy: # see the list\n  priority:\n    - ram\n    - { do: flee, if: self.hp < 4 }\n',
  ],
  ['# nothing yet\n', ['name'], 'null', '# nothing yet\nname: "null"\n'],
])('changes only the characters that it must: %j at %j', (text, path, value, expected) => {
  expect(edit(text, path, value)).toBe(expected);
});

test('an included block is copied in, and no other', () => {
  const data = { vehicles: { rig: { hp: 65, def: 9 }, bike: { hp: 18 } } };
  expect(rewritten('include: [g.yaml]\n', ['vehicles', 'rig', 'hp'], 50, data)).toBe(
    'include: [g.yaml]\n\nvehicles:\n  rig: { hp: 50, def: 9 }\n',
  );
});

test('a comment moves with its entry', () => {
  const text = 'a:\n  - x # first\n  - y # second\n';
  expect(swapped(text, ['a', 0], dataOf(text))).toBe('a:\n  - y # second\n  - x # first\n');
});

const SHARING = `# Anchors.
vehicles:
  base: &base { hp: 10, weapons: &guns { gun: { damage: 1d6 } } }
  twin: *base
  heavy:
    <<: *base
    def: 9
  light:
    weapons: *guns
list:
- do: ram
  if: x
- - a
  - b
text: |
  Two
  lines
last:
`;
const TEXTS = [
  SHARING,
  JSON.stringify(dataOf(SHARING), null, 2),
  rulesets.lara.game.starter,
  readFileSync(shipped('toll-bridge.yaml'), 'utf8'),
];

const pathsIn = (data, path = []) =>
  Object.entries(typeof data === 'object' && data ? data : {}).flatMap(([key, value]) => {
    const own = [...path, Array.isArray(data) ? Number(key) : key];
    return [own, ...pathsIn(value, own)];
  });
/** To a scenario, a key with no value is one left out. */
const meaning = (data) => JSON.parse(JSON.stringify(data, (_, value) => value ?? undefined));

test('any edits mean to the text what they mean to its data', () => {
  const word = fc.oneof(
    fc.constantFrom('7', '2d6 + 1', 'a: b', '#1', '[x', '*x', '- y', 'two\nlines', '~'),
    fc.string(),
  );
  const value = fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 3 },
      word,
      fc.array(tie('any'), { maxLength: 4 }),
      fc.dictionary(fc.constantFrom('p', 'q', 'r s'), tie('any')),
    ),
  })).any;
  const step = fc.tuple(fc.nat(), fc.constantFrom('set', 'remove', 'add', 'swap'), value);
  fc.assert(
    fc.property(fc.constantFrom(...TEXTS), fc.array(step, { maxLength: 6 }), (text, steps) => {
      for (const [pick, kind, given] of steps) {
        const data = dataOf(text);
        const paths = pathsIn(data);
        if (paths.length === 0) return;
        let path = paths[pick % paths.length];
        const [list, place] = [valueAt(data, path.slice(0, -1)), path.at(-1)];
        let expected = data;
        if (kind === 'swap' && place + 1 < list.length) {
          expected = withValue(data, path.slice(0, -1), list.toSpliced(place, 2, list[place + 1], list[place]));
          text = swapped(text, path, data);
        } else {
          if (kind === 'add') path = [...path, Array.isArray(valueAt(data, path)) ? valueAt(data, path).length : 'new'];
          expected = withValue(data, path, kind === 'remove' ? undefined : given);
          text = rewritten(text, path, kind === 'remove' ? undefined : given, data);
        }
        expect(meaning(dataOf(text)), text).toEqual(meaning(expected));
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});
