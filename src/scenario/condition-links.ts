// Conditions, checked against the ids and variables of their scenario.

import { compileCondition, type Expression } from '../engine/condition.js';
import { conditionNames, type Names } from '../engine/names.js';
import type { Ruleset } from '../engine/ruleset.js';
import { messageOf } from '../errors.js';
import { findWord } from '../spelling.js';
import { idsIn, type Path } from './mapping.js';
import type { References } from './references.js';
import { abilityIds, allWeaponIds } from './vocabulary.js';

const KEYWORDS = ['and', 'or', 'not', 'true', 'false', 'null', 'this', 'self', 'target', 'during'];

export class Conditions {
  private names?: Names;
  private readonly variables: string[];

  /** It refuses the variables that no condition could name. */
  constructor(
    private readonly references: References,
    private readonly ruleset: Ruleset,
  ) {
    this.variables = idsIn(references.data.variables).filter((id) => {
      const taken = findWord(id, [...KEYWORDS, ...Object.keys(conditionNames(ruleset))]);
      const fault = taken
        ? `conditions already have "${taken}"`
        : !/^\p{L}[\p{L}\p{M}\p{N}_ -]*$/u.test(id) && 'it starts with a letter, and has only letters, digits, - and _';
      if (fault) references.refuse(['variables', id], `"${id}" cannot be a variable's name: ${fault}`, true);
      return !fault;
    });
  }

  /** Nothing comes back if there is no text, or if it is refused. */
  compiled(
    path: Path,
    compile: (text: string, names: Names) => Expression<unknown> = compileCondition,
  ): Expression<unknown> | undefined {
    const { references, ruleset } = this;
    const text = references.at(path);
    if (typeof text !== 'string') return undefined;
    this.names ??= conditionNames(ruleset, {
      variables: Object.fromEntries(this.variables.map((id) => [id, 0])),
      abilityIds: abilityIds(references.data, ruleset),
      weaponIds: allWeaponIds(references.data),
    });
    try {
      return compile(text, this.names);
    } catch (error) {
      references.refuse(path, messageOf(error));
      return undefined;
    }
  }
}
