// A catalogue's parts as a page names them.

import { toldApart } from '../../engine/roster.js';
import { PART_KINDS } from '../../scenario/catalogue.js';
import type { NamedForce, PartName, Priced, Prices } from '../../studies/price/index.js';
import { decimal, listed } from '../../words.js';

export type Entry = PartName & Priced;

/** With any decimals that a designer gave it. */
export const points = (value: number): string => decimal(value, Math.min(3, String(value).split('.')[1]?.length ?? 0));

export const pointsRange = ([low, high]: readonly number[]): string => `${decimal(low, 0)} to ${decimal(high, 0)}`;

export class Parts {
  readonly all: Entry[];

  constructor({ prices }: Prices) {
    this.all = toldApart(
      PART_KINDS.flatMap((kind) => Object.entries(prices[kind]).map(([id, each]) => ({ kind, id, ...each }))),
    );
  }

  find({ kind, id }: PartName): Entry {
    return this.all.find((each) => each.kind === kind && each.id === id) as Entry;
  }

  the(part: PartName): string {
    const { name } = this.find(part);
    return /^the /i.test(name) ? name : `the ${name}`;
  }

  /** Such as "2 × truck with cannon + 1 × bike". */
  force(force: NamedForce): string {
    const builds = force.map(({ vehicle, weapons, mods }) => {
      const fitted = [
        ...weapons.map((id) => this.find({ kind: 'weapons', id })),
        ...mods.map((id) => this.find({ kind: 'mods', id })),
      ];
      const { name } = this.find({ kind: 'vehicles', id: vehicle });
      return fitted.length > 0 ? `${name} with ${listed(fitted.map((each) => each.name))}` : name;
    });
    const countOf = (build: string): number => builds.filter((other) => other === build).length;
    return [...new Set(builds)].map((build) => `${countOf(build)} × ${build}`).join(' + ');
  }
}
