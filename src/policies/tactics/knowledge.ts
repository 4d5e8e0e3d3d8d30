// All that the built-in policies work out about one scenario. It follows from the scenario alone, and not from its
// policies or its seed, so keeping it changes no choice.

import type { Unit } from '../../engine/pieces.js';
import { Table } from '../../engine/table.js';
import { Foresight } from './foresight.js';
import type { Layout } from './layout.js';
import type { Lives } from './lives.js';
import { Paces } from './paces.js';
import { Race } from './race.js';
import { Tempo } from './tempo.js';
import { Viewer } from './view.js';
import { Ways } from './ways.js';

/** About how many line-ups get a race of their own. They are the smallest, where one unit more matters most. */
const MOST_RACES = 256;

export class Knowledge {
  readonly foresight: Foresight;
  readonly layout: Layout;
  readonly viewer: Viewer;
  readonly lives: Lives;
  private readonly ways: Ways;
  /** For playing rounds on. */
  private readonly table: Table;
  /** By unit: what it adds to the key of a line-up, in which only the number of each unit's copies counts. */
  private readonly strides: number[] = [];
  private readonly few: number;
  /** By the number of units. */
  private readonly paces: Record<number, Paces> = {};
  private readonly races = new Map<number, Race>();

  constructor(ruleset: Table['ruleset'], scenario: Table['scenario']) {
    this.foresight = new Foresight(ruleset, scenario);
    this.layout = this.foresight.layout;
    this.viewer = new Viewer(this.foresight);
    this.table = new Table(ruleset, scenario);
    this.ways = new Ways(this.foresight);
    this.lives = this.ways.lives;
    const { units } = this.foresight.table;

    // By how many units they have, the number of line-ups.
    let lineUps = [1];
    let stride = 1;
    for (const first of new Set(this.layout.firstCopies)) {
      const copies = this.layout.copiesOf(units[first]);
      for (const { index } of copies) this.strides[index] = stride;
      stride *= copies.length + 1;
      const before = lineUps;
      lineUps = Array.from({ length: before.length + copies.length }, (_, size) =>
        before.slice(Math.max(0, size - copies.length), size + 1).reduce((sum, count) => sum + count, 0),
      );
    }
    let [few, count] = [2, lineUps[2]];
    while (few < units.length && count + lineUps[few + 1] <= MOST_RACES) count += lineUps[++few];
    this.few = Number.isSafeInteger(stride) ? few : 0;
  }

  /** The units may be of any table of the scenario. */
  raceOf(running: readonly Unit[]): Race {
    const { units } = this.foresight.table;
    const counted = running.length > this.few ? units : running;
    let key = 0;
    if (counted.length < units.length)
      for (let place = 0; place < counted.length; place++) key += this.strides[counted[place].index];
    return this.races.get(key) ?? this.newRace(key, counted);
  }

  private pacesAt(size: number): Paces {
    const { layout, ways } = this;
    this.paces[size] ??= new Paces(layout, ways, new Tempo(this.table, layout.kinds, size, ways.preparation));
    return this.paces[size];
  }

  private newRace(key: number, running: readonly Unit[]): Race {
    const { layout } = this;
    const { firstCopies, table } = layout;
    const lineUp = table.units.filter(
      ({ index }) =>
        index - firstCopies[index] < running.filter((each) => firstCopies[each.index] === firstCopies[index]).length,
    );
    const race = new Race(layout, lineUp, (size) => this.pacesAt(size));
    this.races.set(key, race);
    return race;
  }
}
