import { fielded, holdersOf } from '../../studies/holders.js';
import type { Context, Said } from './frame.js';
import { Labels } from './labels.js';
import { Names } from './names.js';

/** A path that was typed means what it says, though one to a shared stat block may not be what was meant. */
export function sharingText(context: Context, side: string, paths: readonly string[]): Said {
  const units = fielded(context.scenario);
  for (const path of paths) {
    const holders = holdersOf(units, path.split('.')) ?? [];
    const own = holders.find((holder) => holder.side === side);
    if (own && path.split('.').length > 2 && holders.some((holder) => holder.side !== side))
      return `${new Names(context).stat(path)} changes on more than one side. For one unit alone, name ${new Labels(context).path(own.path)}.`;
  }
  return undefined;
}
