// The abilities that bear on one decision: those that can be chosen there, and those that forbid something there.

import type { Decision, Option } from '../decisions.js';
import type { Scene } from '../names.js';
import type { Actor } from '../pieces.js';
import type { Table } from '../table.js';
import type { Holder } from './holder.js';
import type { Holding } from './holding.js';
import { tellForbidden } from './telling.js';

export class Choices {
  private readonly who: Actor;
  private readonly chosen: { holding: Holding; options: Option[] }[] = [];
  private readonly forbidding: { holding: Holding; actions: string[] }[] = [];

  constructor(
    private readonly table: Table,
    holder: Holder,
    decision: Decision,
  ) {
    const optionsFor = (id: string): Option[] => decision.options.filter(({ action }) => action === id);
    this.who = decision.character ?? decision.unit;
    for (const holding of holder.holdings.values()) {
      const { id, written } = holding.ability;
      const options = holder.actions.get(id) ? optionsFor(id) : [];
      const actions = written.forbid?.filter((action) => optionsFor(action).length > 0) ?? [];
      if (options.length > 0) this.chosen.push({ holding, options });
      if (actions.length > 0) this.forbidding.push({ holding, actions });
    }
  }

  /** Whether any ability can be chosen now. */
  get isOpen(): boolean {
    for (const { options } of this.chosen) if (this.allowsAny(options)) return true;
    return false;
  }

  /** Notes what each comes to, as the decision is asked. */
  count(scene: Scene): void {
    const { story } = this.table;
    for (const { holding, options } of this.chosen) {
      if (!holding.isHeld(this.who)) continue;
      holding.counts.came++;
      if (this.allowsAny(options)) holding.counts.held++;
    }
    for (const { holding, actions } of this.forbidding)
      if (holding.applies(holding.unit, holding.unit, scene) && story !== null) tellForbidden(story, holding, actions);
  }

  private allowsAny(options: readonly Option[]): boolean {
    for (const option of options) if (this.table.allows(option)) return true;
    return false;
  }
}
