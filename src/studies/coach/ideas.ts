// The lists that a search starts from, and the changes that it tries.

import { TARGET_WORDS } from '../../policies/priority.js';
import { type Draft, distinct, keyOf, type Line, MOST_ENTRIES, simplerThan, type Test } from './draft.js';
import type { Move, Repertoire } from './repertoire.js';

const MOST_TESTS = 2;
const MOST_SINGLE = 200;

/** It goes by the entries themselves and not their places, so it can be tried again once the list has changed. */
export type Change = (draft: Draft) => Draft;

export class Ideas {
  private readonly moves: Map<string, Move>;
  /** How often each change has been offered, by what it adds and takes away. */
  private readonly offers = new Map<string, number>();

  /** `lot` gives a number from 0 up to 1. */
  constructor(
    private readonly repertoire: Repertoire,
    private readonly lot: () => number,
  ) {
    this.moves = new Map(repertoire.moves.map((move) => [move.action, move]));
  }

  /** Every list of one idea, and then lists of two and three, by lot. */
  starts(count: number): Draft[] {
    const { plain, aimed, shared } = this.allPlans();
    const pairs = this.shuffled(plain.flatMap((first) => plain.map((second) => [...first, ...second])));
    const mixed = Array.from({ length: count }, () => [
      ...this.oneOf([...plain, ...aimed, ...shared]),
      ...this.oneOf([...plain, ...aimed]),
      ...this.oneOf(plain),
    ]);
    const single = distinct([...plain, ...aimed].map(tidied), keyOf);
    const more = [...pairs.slice(0, count / 2), ...mixed].map(tidied);
    return distinct([...single, ...more], keyOf).slice(0, Math.max(count, Math.min(single.length, MOST_SINGLE)));
  }

  /**
   * Up to half are changes with no new threshold, which are few enough to go through: the bold ones first, and none
   * again while others wait. The rest are drawn by lot.
   */
  changes(draft: Draft, count: number, isNew: (draft: Draft) => boolean): Change[] {
    const found: Change[] = [];
    const offer = (change: Change): boolean => {
      const tidy: Change = (each) => tidied(change(each));
      return isNew(tidy(draft)) && found.push(tidy) > 0;
    };
    const queue = [this.boldChanges(), this.fineChanges(draft)].flatMap((changes, kind) =>
      changes.map((change) => {
        const key = differenceKey(draft, tidied(change(draft)));
        return { change, key, rank: (this.offers.get(key) ?? 0) + kind / 2 + this.lot() };
      }),
    );
    for (const { change, key } of queue.sort((a, b) => a.rank - b.rank))
      if (found.length < count / 2 && offer(change)) this.offers.set(key, (this.offers.get(key) ?? 0) + 1);
    for (let tries = 0; found.length < count && tries < 5 * count; tries++) offer(this.conditionalChange(draft));
    return found;
  }

  /** For anyone at anyone, at one target, and for the units of one role. */
  private allPlans(): Record<'plain' | 'aimed' | 'shared', Draft[]> {
    const { moves, roles } = this.repertoire;
    const plain = moves.flatMap((move) => this.plans(move));
    const aimed = moves.flatMap((move) => move.targets.flatMap((target) => this.plans(move, target)));
    const shared = roles.flatMap((role) => plain.map((plan) => plan.map((line) => ({ ...line, tests: [role] }))));
    return { plain, aimed, shared };
  }

  /** An action with what prepares it: all that can, or any one. */
  private plans({ action, after }: Move, target?: string): Draft[] {
    const lines = (id: string): Line[] => [
      ...(target && this.move(id).targets.includes(target) ? [{ do: id, target, tests: [] }] : []),
      { do: id, tests: [] },
    ];
    const ways = after.length > 1 ? [after, ...after.map((each) => [each])] : [after];
    return ways.map((way) => [action, ...way].flatMap(lines));
  }

  /** A whole plan put first, or every entry turned on one target. */
  private boldChanges(): Change[] {
    const { plain, shared } = this.allPlans();
    const targets = [...new Set(this.repertoire.moves.flatMap((move) => move.targets))];
    const allAt = (target: string) => (draft: Draft) =>
      draft.flatMap((line) => {
        if (!this.move(line.do).targets.includes(target)) return line;
        // A unit may be gone, but there is always a weakest.
        return line.target || TARGET_WORDS.some((word) => word === target)
          ? { ...line, target }
          : [{ ...line, target }, line];
      });
    return [...[...plain, ...shared].map((plan) => (draft: Draft) => [...plan, ...draft]), ...targets.map(allAt)];
  }

  private fineChanges(draft: Draft): Change[] {
    const { moves, roles } = this.repertoire;
    const places = [...draft, undefined];
    const plans = moves.flatMap((move) => [[{ do: move.action, tests: [] }], ...this.plans(move)]);
    const aimed = this.allPlans().aimed.map((plan) => plan.filter(({ target }) => target));
    return [
      ...simplerThan(draft).map((simpler) => (each: Draft) => (each === draft ? simpler : each)),
      ...places.flatMap((place) => plans.map((plan) => inserting(plan, place))),
      ...aimed.map((plan) => inserting(plan, draft[0])),
      ...draft.flatMap((line) => [
        ...places.map((place) => (each: Draft) => inserting([line], place)(replacing(line)(each))),
        ...this.aims(line).flatMap((other) => [replacing(line, other), inserting([other], line)]),
        ...roles.map((role) => replacing(line, tested(line, role))),
        ...line.tests.flatMap((test) => nearTo(test).map((near) => retesting(test, near))),
      ]),
    ];
  }

  private conditionalChange(draft: Draft): Change {
    const kind = draft.length === 0 ? 0 : this.lot();
    if (kind < 0.55) {
      const move = this.oneOf(this.repertoire.moves);
      // Some things pay only in a corner that no one test marks out.
      const tests = [this.testFor(move.action), this.lot() < 0.3 ? this.testFor(move.action) : undefined];
      const limited = (line: Line): Line => tests.reduce(tested, line);
      const [first, ...preparing] = this.oneOf(this.plans(move));
      const aimed = this.lot() < 0.5 ? first : this.oneOf([first, ...this.aims(first)]);
      // What has been prepared is mostly worth doing, so the condition goes on the preparing.
      const plan = preparing.length > 0 && this.lot() < 0.7 ? [aimed, ...preparing.map(limited)] : [limited(aimed)];
      return inserting(plan, this.lot() < 0.4 ? draft[0] : this.oneOf([...draft, undefined]));
    }
    const line = this.oneOf(draft);
    const test = this.testFor(line.do);
    if (kind < 0.8) return replacing(line, tested(line, test));
    if (kind < 0.87) return replacing(line, tested({ ...line, tests: [] }, test));
    return inserting(
      [tested(this.oneOf([{ ...line, tests: [] }, ...this.aims(line)]), test)],
      this.oneOf([draft[0], line]),
    );
  }

  /** The entry with another target, weapon or victim. */
  private aims(line: Line): Line[] {
    const { targets, weapons, victims } = this.move(line.do);
    return [
      ...targets.map((target) => ({ ...line, target })),
      ...weapons.map((weapon) => ({ ...line, weapon })),
      ...victims.map((victim) => ({ ...line, victim })),
    ];
  }

  /** HP is what most often matters, and is drawn twice as often. */
  private testFor(action: string): Test | undefined {
    const { ladders } = this.move(action);
    const ofHp = ladders.filter(([{ text }]) => text.includes('.hp'));
    const ladder = this.oneOf([...ladders, ...ofHp, ...this.repertoire.roles.map((role) => [role])]);
    return ladder && this.oneOf(ladder);
  }

  private move(action: string): Move {
    return this.moves.get(action) as Move;
  }

  private oneOf<T>(items: readonly T[]): T {
    return items[Math.floor(this.lot() * items.length)];
  }

  private shuffled<T>(items: readonly T[]): T[] {
    const drawn = items.map((item) => ({ item, lot: this.lot() }));
    return drawn.sort((a, b) => a.lot - b.lot).map(({ item }) => item);
  }
}

/** The same for one change, whatever else is in the list. */
function differenceKey(before: Draft, after: Draft): string {
  const [old, now] = [before, after].map((draft) => draft.map((line) => keyOf([line])));
  const next = old.find((key, place) => key !== now[place]);
  return JSON.stringify([now.filter((key) => !old.includes(key)), old.filter((key) => !now.includes(key)), next]);
}

/** Without the entries that an earlier one hides. */
function tidied(draft: Draft): Draft {
  const hides = (earlier: Line, line: Line): boolean =>
    earlier.do === line.do &&
    (keyOf([earlier]) === keyOf([line]) ||
      !(earlier.tests.length || earlier.target || earlier.weapon || earlier.victim));
  const shown = draft.filter((line, place) => !draft.slice(0, place).some((earlier) => hides(earlier, line)));
  return shown.slice(0, MOST_ENTRIES);
}

/** Ahead of that entry, or else last. */
function inserting(lines: Draft, before?: Line): Change {
  return (draft) =>
    draft.toSpliced(before && draft.includes(before) ? draft.indexOf(before) : draft.length, 0, ...lines);
}

function replacing(old: Line, ...lines: Line[]): Change {
  return (draft) => draft.flatMap((line) => (line === old ? lines : [line]));
}

/** In every entry that has it, since the entries of one plan share a test. */
function retesting(old: Test, test: Test): Change {
  return (draft) =>
    draft.map((line) =>
      line.tests.includes(old) ? { ...line, tests: line.tests.with(line.tests.indexOf(old), test) } : line,
    );
}

function tested(line: Line, test?: Test): Line {
  if (!test || line.tests.some(({ text }) => text === test.text)) return line;
  return { ...line, tests: [...line.tests.slice(0, MOST_TESTS - 1), test] };
}

function nearTo(test: Test): Test[] {
  const { ladder = [] } = test;
  return [-8, -4, -2, -1, 1, 2, 4, 8].flatMap((step) => ladder[ladder.indexOf(test) + step] ?? []);
}
