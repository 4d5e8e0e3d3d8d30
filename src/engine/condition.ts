// Conditions, of priority lists and abilities. The text is parsed and checked against a closed list of names; it never
// runs as code.

import jsep from 'jsep';
import { InputError, messageOf } from '../errors.js';
import { findWord, fold, suggestion } from '../spelling.js';
import type { Name, Names, Reader } from './names.js';

export interface Expression<T> {
  readonly read: Reader<T>;
  /** Each name that it uses, with any id as it is defined, and the first of them that needs a target. */
  readonly names: readonly string[];
  readonly aimedName?: string;
  /** From this round on it cannot tell one round from the next. It is 0 if it never asks. */
  readonly lastRound: number;
}

type Term = Pick<Name, 'type' | 'read' | 'hpOf'>;
type Node = jsep.CoreExpression;
type Operation = Pick<jsep.BinaryExpression, 'operator' | 'left' | 'right'>;

const MAX_LENGTH = 1000;
/** A `%` with no operand after it is read as `% $`. */
const SHARE = '$';

const ARITHMETIC = new Map<string, (a: number, b: number) => number>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['%', (a, b) => a % b],
]);

const COMPARISONS = new Map<string, (a: number, b: number) => boolean>([
  ['<', (a, b) => a < b],
  ['<=', (a, b) => a <= b],
  ['>', (a, b) => a > b],
  ['>=', (a, b) => a >= b],
  ['==', (a, b) => a === b],
  ['!=', (a, b) => a !== b],
]);

jsep.addBinaryOp('or', 1);
jsep.addBinaryOp('and', 2);
// A unary operator would bind tightest, and `not self.hp < 10` must mean `not (self.hp < 10)`. So it is read as `0 not`.
jsep.addBinaryOp('not', 3, true);

export const compileCondition = (text: string, names: Names): Expression<boolean> =>
  compile(text, names, (compiler, node) => compiler.truth(node));

/** For an ability's `per`. */
export const compileQuantity = (text: string, names: Names): Expression<number> =>
  compile(text, names, (compiler, node) =>
    compiler.quantity(node, 'it must come to a number, such as allies. What is true or false goes in "if"'),
  );

function compile<T>(
  text: string,
  names: Names,
  root: (compiler: Compiler, node: jsep.Expression) => Reader<T>,
): Expression<T> {
  if (text.length > MAX_LENGTH) throw new InputError('the condition is over the limit of 1,000 characters');
  const plain = text
    .toLowerCase()
    .replace(/\s/g, ' ')
    .replace(/max[ -]hp/g, 'maxhp')
    .replace(/%(?= *(?:$|[)<>=!*/]|and\b|or\b))/g, `% ${SHARE} `)
    // An id may start with a digit, and a name may not.
    .replace(/(?<=\.(?:has|ammo)\.)(?=\d)/g, '_');
  if (/(?<![<>=!])=(?!=)/.test(plain))
    throw new InputError(`"${text}": write == for equal, <= for at most and >= for at least`);
  try {
    const compiler = new Compiler(names);
    const read = root(compiler, jsep(plain.replace(/(?<!\.)\bnot\b/g, '0 not')));
    return { read, names: compiler.used, aimedName: compiler.aimedName, lastRound: compiler.lastRound };
  } catch (error) {
    const hint = /\b(?:has|ammo|during)\.\w+-[a-z]/.test(plain) ? ". In a condition, write an id's hyphens as _" : '';
    throw new InputError(
      `"${text}": ${messageOf(error).replace(/\.?( at character \d+)?$/, '')}${hint}`.replace('?.', '?'),
    );
  }
}

class Compiler {
  readonly used: string[] = [];
  aimedName?: string;
  lastRound = 0;

  constructor(private readonly names: Names) {}

  truth(node: jsep.Expression): Reader<boolean> {
    const { type, read } = this.term(node);
    if (type !== 'boolean')
      throw new Error('a number is neither true nor false. Compare it with something, as in self.hp < 10');
    return read as Reader<boolean>;
  }

  quantity(
    node: jsep.Expression,
    otherwise = 'only numbers can be compared or added up. Join two comparisons with "and" or "or"',
  ): Reader<number> {
    const { type, read } = this.term(node);
    if (type !== 'number') throw new Error(otherwise);
    return read as Reader<number>;
  }

  private term(expression: jsep.Expression): Term {
    const node = expression as Node;
    if (node.type === 'BinaryExpression') return this.operation(node);
    if (node.type === 'Literal' && (typeof node.value === 'number' || typeof node.value === 'boolean')) {
      const value = node.value;
      return { type: typeof value === 'number' ? 'number' : 'boolean', read: () => value };
    }
    if (node.type === 'UnaryExpression' && ARITHMETIC.has(node.operator))
      return this.operation({ operator: node.operator, left: { type: 'Literal', value: 0 }, right: node.argument });
    return this.named(nameIn(node));
  }

  private named(typed: string): Term {
    if (typed === SHARE) throw misplacedShare();
    const keys = Object.keys(this.names);
    const [, stem, id] = /^(.*\.)?(.*)$/.exec(typed) as string[];
    const key = findWord(typed, keys) ?? findWord(`${stem}ID`, keys);
    if (!key) throw new Error(`unknown name "${typed}". ${suggestion(typed, keys)}`);
    const name = this.names[key];
    if (name.needsTarget || key.startsWith('target.')) this.aimedName ??= key.replace(/ID$/, id);
    if (key === 'round') this.lastRound = Number.POSITIVE_INFINITY;
    if ('read' in name) {
      this.used.push(key);
      return name;
    }
    const known = name.ids ? findWord(id, name.ids) : id;
    if (known === undefined) {
      const choices = (name.ids ?? []).map((each) => each.replace(/[\s-]/g, '_'));
      throw new Error(`unknown ${key.includes('ammo') ? 'weapon' : 'ability'} "${id}". ${suggestion(id, choices)}`);
    }
    this.used.push(key.replace(/ID$/, () => known));
    return { type: name.type, read: name.reader(known) };
  }

  private operation({ operator, left, right }: Operation): Term {
    if (operator === 'not') {
      if (left.type !== 'Literal') throw new Error('"not" goes before a whole comparison');
      const holds = this.truth(right);
      return { type: 'boolean', read: (self, target, scene) => !holds(self, target, scene) };
    }
    if (operator === 'and' || operator === 'or') {
      const [a, b] = [this.truth(left), this.truth(right)];
      const both: Reader = (self, target, scene) => a(self, target, scene) && b(self, target, scene);
      const either: Reader = (self, target, scene) => a(self, target, scene) || b(self, target, scene);
      return { type: 'boolean', read: operator === 'and' ? both : either };
    }
    const compare = COMPARISONS.get(operator);
    const apply = compare ?? ARITHMETIC.get(operator);
    if (!apply) throw new Error(`"${operator}" is not allowed. Use + - * / %, < <= > >= == !=, and, or, not`);
    const before = this.lastRound;
    const [a, b] = compare
      ? [this.side(left, right), this.side(right, left)]
      : [this.quantity(left), this.quantity(right)];
    const limit = compare && (roundLimit(left, right) ?? roundLimit(right, left));
    if (limit !== undefined) this.lastRound = Math.max(before, limit);
    return {
      type: compare ? 'boolean' : 'number',
      read: (self, target, scene) => apply(a(self, target, scene), b(self, target, scene)),
    };
  }

  /** One side of a comparison, which may be a share of the HP on the other. */
  private side(expression: jsep.Expression, other: jsep.Expression): Reader<number> {
    const node = expression as Node;
    const isShare = node.type === 'BinaryExpression' && node.operator === '%' && node.right.name === SHARE;
    if (!isShare) return this.quantity(node);
    const { hpOf } = this.term(other);
    if (!hpOf) throw misplacedShare();
    const percent = this.quantity(node.left);
    return (self, target, scene) => (percent(self, target, scene) * (hpOf === 'self' ? self : target).maxHp) / 100;
  }
}

const misplacedShare = (): Error =>
  new Error('a share such as 50% must be one whole side of a comparison with self.hp or target.hp');

/** Where the round is compared with a number, the first round beyond that number. */
function roundLimit(one: jsep.Expression, other: jsep.Expression): number | undefined {
  const isRound = one.type === 'Identifier' && fold(one.name as string) === 'round';
  return isRound && other.type === 'Literal' ? Math.floor(other.value as number) + 1 : undefined;
}

function nameIn(expression: jsep.Expression): string {
  const node = expression as Node;
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'MemberExpression' && !node.computed) return `${nameIn(node.object)}.${nameIn(node.property)}`;
  throw new Error('a condition is made of numbers, names such as self.hp, arithmetic, comparisons, and, or, not');
}
