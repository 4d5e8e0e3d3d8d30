// What may be written at a place in a scenario. The validator is asked, so that the forms and the editor know every key.

import { conditionNames } from '../engine/names.js';
import type { Ruleset } from '../engine/ruleset.js';
import { builtInPolicies } from '../policies/built-in.js';
import { link } from '../scenario/links.js';
import { idsIn, type Mapping, type Path, valueAt, withValue } from '../scenario/mapping.js';
import type { Shape } from '../scenario/shape.js';
import { abilityIds, allWeaponIds, INCLUDED } from '../scenario/vocabulary.js';

export interface Choice {
  value: string;
  /** Its name in the game, if it has one. */
  text: string;
  help?: string;
}

/** No id is spelt like this. */
const STRANGER = '\0';

export class Choices {
  private readonly known = new Map<string, Choice[] | undefined>();

  constructor(
    private readonly ruleset: Ruleset,
    private readonly data: Mapping,
  ) {}

  /** Nothing comes back where any text may be written. */
  values(path: Path, shape: Shape): Choice[] | undefined {
    if (shape.enum) {
      // A description has a line for each word, as in "nobody: neither gets a token".
      const lines = shape.description?.split('\n') ?? [];
      return shape.enum.map(String).map((value) => ({
        value,
        text: { true: 'yes', false: 'no' }[value] ?? value,
        help: lines.find((line) => line.startsWith(`${value}: `))?.slice(value.length + 2),
      }));
    }
    const isReference = shape.type === 'string' && (!shape.format || shape.format === 'policy');
    return isReference ? this.offered(path, STRANGER) : undefined;
  }

  /** For a mapping whose keys are the ids of things defined elsewhere. */
  keys(path: Path): Choice[] | undefined {
    return this.offered([...path, STRANGER], {});
  }

  conditionWords(): Choice[] {
    const { ruleset, data } = this;
    const names = conditionNames(ruleset, {
      variables: Object.fromEntries(idsIn(data.variables).map((id) => [id, 0])),
      abilityIds: abilityIds(data, ruleset),
      weaponIds: allWeaponIds(data),
    });
    return Object.entries(names).flatMap(([name, each]) => {
      const words =
        'reader' in each ? (each.ids ?? []).map((id) => name.replace('ID', id.replace(/[\s-]/g, '_'))) : [name];
      return words.map((value) => ({ value, text: value, help: each.description }));
    });
  }

  /** Puts a stranger at the place, and sees what the validator would have taken instead. */
  private offered(path: Path, stranger: unknown): Choice[] | undefined {
    const key = JSON.stringify(path);
    if (!this.known.has(key)) {
      const problems = link(structuredClone(withValue(this.data, path, stranger)) as Mapping, this.ruleset);
      const ids = problems.find((problem) => problem.choices && JSON.stringify(problem.path) === key)?.choices;
      this.known.set(key, ids && this.described(ids));
    }
    return this.known.get(key);
  }

  private described(ids: readonly string[]): Choice[] {
    const { data, ruleset } = this;
    // A vehicle and a character may share an id.
    const shared = (kind: string): number => idsIn(data[kind]).filter((id) => ids.includes(id)).length;
    const [kind] = [...INCLUDED, 'sides'].sort((a, b) => shared(b) - shared(a));
    const own = { ...builtInPolicies(ruleset), ...ruleset.actions };
    return ids.map((value) => {
      const thing = valueAt(own, [value]) ?? valueAt(data, [kind, value]);
      const [name, help] = ['name', 'description'].map((key) => valueAt(thing, [key]));
      return {
        value,
        text: typeof name === 'string' ? name : value,
        help: typeof help === 'string' ? help : undefined,
      };
    });
  }
}
