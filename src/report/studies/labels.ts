// How studies put edits and differences into words.

import { InputError } from '../../errors.js';
import type { Interval } from '../../results/result.js';
import { type Overrides, placeOf } from '../../scenario/overrides.js';
import { setOptions } from '../../scenario/set-options.js';
import { shapeOf } from '../../scenario/shape.js';
import { valueText } from '../../scenario/source.js';
import { signed } from '../../words.js';
import type { Context } from './frame.js';

/** Paths as they would be typed for one scenario: `buggy.count`, not `sides.war-boys.units.buggy.count`. */
export class Labels {
  private readonly known = new Map<string, string>();

  /** The scenario with all its garage, since any of it can make a short path ambiguous. */
  constructor(private readonly context: Context) {}

  path(full: string): string {
    const path = this.known.get(full) ?? this.shortened(full);
    this.known.set(full, path);
    return path;
  }

  edits(set: Overrides): string {
    return editsText(this.short(set));
  }

  options(set: Overrides): string {
    return setOptions(this.short(set));
  }

  private short(set: Overrides): Overrides {
    return Object.fromEntries(Object.entries(set).map(([path, value]) => [this.path(path), value]));
  }

  /** It starts from the id of a weapon, or else of a unit, side, stat block, ability or encounter. */
  private shortened(full: string): string {
    const starts = [
      /^.*weapons\.(?=[^.]+\.[^.]+$)/,
      /^(?:encounters\.[^.]+\.)?(?:sides\.[^.]+\.units|sides|vehicles|characters|abilities)\.(?=[^.]+\.)/,
      /^encounters\./,
    ];
    return (
      starts.map((start) => full.replace(start, '')).find((path) => path !== full && this.means(path, full)) ?? full
    );
  }

  private means(path: string, full: string): boolean {
    try {
      const { ruleset, scenario } = this.context;
      return placeOf(path, shapeOf(ruleset), scenario).path.join('.') === full;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }
}

export function editsText(set: Overrides): string {
  return Object.entries(set)
    .map(([path, value]) => `${path}=${valueLabel(value)}`)
    .join(', ');
}

/** What it means to leave out the value with this key. */
export const unsetText = (key: string | number | undefined): string => (key === 'ammo' ? 'unlimited' : 'not set');

export function valueLabel(value: unknown): string {
  return typeof value === 'object' ? valueText(value) : String(value);
}

/** With its sign, and with digits enough that only no change at all prints as 0. */
export function changeText(value: number): string {
  return value === 0 ? '0' : signed(value, Math.min(8, Math.max(1, Math.ceil(-Math.log10(Math.abs(value))))));
}

/** `scale` is 100 for a difference of rates, which is read in percentage points. */
export function changeRange([low, high]: Interval, scale: number): string {
  // Digits enough to tell the ends apart, and on which side of 0 each is.
  const digits = Math.min(8, Math.max(1, Math.ceil(-Math.log10((scale * (high - low)) / 2))));
  const text = (end: number): string => (/[1-9]/.test(signed(end, digits)) ? signed(end, digits) : changeText(end));
  return `${text(scale * low)} to ${text(scale * high)}`;
}
