// Random sets of abilities, from whatever values, moments and results a game declares.

import fc from 'fast-check';
import { sharedResults } from '../../src/engine/abilities/rules.js';

export const IDS = ['alpha', 'bravo', 'charlie', 'delta', 'echo'];

const some = (...choices) => fc.constantFrom(...choices);
const sometimes = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const present = (mapping) => Object.fromEntries(Object.entries(mapping).filter(([, value]) => value !== undefined));

/** `wild` brings in what could overflow, or give NaN. */
export function abilitiesFor(ruleset, wild = false) {
  const { values, moments, decisions, results, during, sure } = ruleset.abilities;
  const amount = some(1, 2, -1, '1d2', '-1d2+2', ...(wild ? [0, '100d6', 999_999, -999_999] : []));
  const per = some(
    'enemies',
    'self.hp / 4',
    'amount / 2',
    ...(wild ? ['1 / 0', '0 / 0', '-1e300', '1e300 * round'] : []),
  );
  const condition = (hasTarget) =>
    some(
      'self.hp < 60%',
      'round > 1',
      'natural >= 7',
      'amount > 1',
      'not self.has.bravo',
      `during.${during[0].replaceAll('-', '_')}`,
      ...(hasTarget ? ['target.hp <= self.hp', 'target.has.alpha'] : []),
    );
  const limits = (hasTarget) => ({
    if: sometimes(condition(hasTarget)),
    uses: sometimes(some(1, 2)),
    chance: sometimes(some('1/2', '25%')),
  });
  const resultsFor = (hasTarget) =>
    fc
      .tuple(
        some('self', 'enemies', 'allies', ...(hasTarget ? ['target', 'target'] : [])),
        some(...Object.keys({ ...sharedResults(ruleset), ...results }), 'give', 'damage'),
      )
      .chain(([to, key]) => {
        if (key === 'give') return fc.record({ to: some(to), give: some(...IDS), rounds: sometimes(some(1, 2)) });
        const { takes = 'amount', aimed = [] } = results[key] ?? {};
        const words = () => takes.filter((word) => !aimed.includes(word) || (hasTarget && to === 'self'));
        const given =
          key === 'remove'
            ? some(...IDS)
            : takes === 'amount'
              ? amount
              : takes === 'flag'
                ? some(true)
                : some(...words());
        return fc.record({ to: some(to), [key]: given });
      })
      .map(present);

  const changing = some(...Object.entries(values)).chain(([name, { target, rolled }]) =>
    fc.oneof(
      fc.record({ add: fc.record({ [name]: amount }), per: sometimes(per), ...limits(target) }),
      fc.record({ multiply: fc.record({ [name]: some(0, 0.5, 2, ...(wild ? [1000] : [])) }), ...limits(target) }),
      ...(rolled ? [fc.record({ roll: fc.record({ [name]: some('3', '1d3') }), ...limits(target) })] : []),
    ),
  );
  const happening = some(...Object.entries(moments)).chain(([when, { target }]) =>
    fc
      .tuple(resultsFor(target), fc.record({ also: sometimes(resultsFor(target)), ...limits(target) }))
      .map(([first, rest]) => ({ when, ...first, ...rest })),
  );
  const chosen = fc
    .tuple(some(...Object.keys(decisions)), resultsFor(true), fc.record(limits(false)))
    .filter(([, { to, position }]) => position !== 'close' || to === 'target')
    .map(([when, first, rest]) => ({ when, ...first, ...rest }));
  const forbidding = fc.record({
    forbid: fc.subarray(
      Object.keys(ruleset.actions).filter((action) => !sure.includes(action)),
      { minLength: 1, maxLength: 2 },
    ),
    if: sometimes(condition(false)),
  });
  const ability = fc.oneof(changing, changing, happening, happening, chosen, forbidding).map(present);
  return fc.record(Object.fromEntries(IDS.map((id) => [id, ability])));
}
