import { ALWAYS_ZERO, FATE, RUNNING } from '../../engine/cells.js';
import { byTarget, type Decision, noLegalAction, type Option } from '../../engine/decisions.js';
import { Memo } from '../../engine/memo.js';
import type { Table } from '../../engine/table.js';
import type { Watch } from '../../engine/watch.js';
import { Appraisal, type Style } from './appraisal.js';
import type { Foresight } from './foresight.js';

/** About 60 MB, which only a long run of a crowded fight reaches. */
const MOST_KEPT = 400_000;
/** What settles a tie for the fallback: less than any worth that matters, and more than rounding. */
const TRACE = 1e-13;

interface Best {
  /** Among the decision's options, or −1 if none is legal. */
  readonly place: number;
  readonly worth: number;
}

/** A decision's options that are aimed at one enemy, or at nobody. The best of them depends on little of the state.
 * With only one enemy, all the options are taken together. */
interface Aim {
  readonly options: readonly Option[];
  readonly fateCell: number;
  memo: Memo<Best>;
}

/** Takes the option that is worth most. It thinks on a watched table of its own, and so can keep what it finds. */
export class Tactician {
  private readonly appraisal: Appraisal;
  /** By decision. */
  private readonly aims: Aim[][];
  private kept = 0;

  constructor(
    private readonly table: Table,
    foresight: Foresight,
    style: Style,
  ) {
    this.appraisal = new Appraisal(table, foresight, style);
    table.reset();
    this.aims = table.decisions.map(({ options, unit }) => {
      if (table.enemiesOf(unit).length === 1) return [{ options, fateCell: ALWAYS_ZERO, memo: new Memo() }];
      return [...byTarget(options)].map(([target, aimed]) => ({
        options: aimed,
        fateCell: target ? target._at + FATE : ALWAYS_ZERO,
        memo: new Memo(),
      }));
    });
  }

  /** The decision may be of any table of the scenario, whose cells are the state. */
  choose(decision: Decision, state: Int32Array): Option {
    const aims = this.aims[decision.index];
    let place = -1;
    let most = Number.NEGATIVE_INFINITY;
    for (let each = 0; each < aims.length; each++) {
      const aim = aims[each];
      if (state[aim.fateCell] !== RUNNING) continue;
      const best = aim.memo.get(state) ?? this.think(decision.index, aim, state);
      if (best.worth <= most) continue;
      place = best.place;
      most = best.worth;
    }
    if (place < 0) throw noLegalAction(decision);
    return decision.options[place];
  }

  private think(decision: number, aim: Aim, state: Int32Array): Best {
    const { table, appraisal } = this;
    if (++this.kept > MOST_KEPT) {
      for (const each of this.aims.flat()) each.memo = new Memo();
      this.kept = 0;
    }
    appraisal.begin(state);
    let best = { place: -1, worth: Number.NEGATIVE_INFINITY };
    for (const option of aim.options) {
      if (!table.allows(option)) continue;
      const worth = appraisal.worthOf(option) + (option.rule.fallback ? TRACE : 0);
      if (worth > best.worth) best = { place: option.index - table.decisions[decision].options[0].index, worth };
    }
    return aim.memo.set(state, (table.watch as Watch).reads, best, appraisal.roughReads);
  }
}
