// How each fight ended, as a row of whole numbers. A baseline's rows are kept for a while, to pair every variant with.

import type { Play } from '../engine/match.js';
import { DRAW, TIMEOUT } from '../engine/outcomes.js';
import { groupsOf } from '../engine/roster.js';
import type { Scenario } from '../engine/scenario.js';
import { unwonShare } from '../results/score.js';

/**
 * A row has the outcome, the rounds and the encounters won. Then each unit has its copies' HP and, for each seat, how many
 * are down. A campaign's has the party alone.
 */
export interface Layout {
  sides: string[];
  units: { id: string; side: number; count: number; crew: string[] }[];
}

export type Rows = Int32Array | number[];

/** A row for each trial of a range. */
export interface Ends {
  layout: Layout;
  rows: Rows;
}

const [OUTCOME, ROUNDS, WON, FIRST_UNIT] = [0, 1, 2, 3];

export function layoutOf(scenario: Scenario): Layout {
  return {
    sides: Object.keys(scenario.sides),
    units: groupsOf(scenario).map(({ id, side, count, crew }) => ({ id, side, count, crew: crew.map(({ id }) => id) })),
  };
}

export const widthOf = ({ units }: Layout): number =>
  units.reduce((width, { crew }) => width + 1 + crew.length, FIRST_UNIT);

const placeOf = (layout: Layout, unit: number): number => widthOf({ ...layout, units: layout.units.slice(0, unit) });

/** The rows from one place in their range up to another. */
export function sliceOf({ layout, rows }: Ends, from: number, to: number): Ends {
  return { layout, rows: rows.slice(from * widthOf(layout), to * widthOf(layout)) };
}

/** Returns what gives the row of the fight that was last played. Each call writes over the last. */
export function rowReader(play: Play, layout: Layout): () => Int32Array {
  const row = new Int32Array(widthOf(layout));
  const units = play.table.units.filter(({ side }) => side < layout.sides.length);
  const places = units.map(({ group }) =>
    placeOf(
      layout,
      layout.units.findIndex(({ id }) => id === group),
    ),
  );
  return () => {
    row.fill(0);
    row[OUTCOME] = play.outcome;
    row[ROUNDS] = play.round;
    row[WON] = play.won;
    for (let index = 0; index < units.length; index++) {
      const { hp, crew } = play.table.units[index];
      row[places[index]] += hp;
      for (let seat = 0; seat < crew.length; seat++) if (crew[seat].hp === 0) row[places[index] + 1 + seat]++;
    }
    return row;
  };
}

/** A whole number that each fight ends with. It is so many `parts` of the figure, such as a unit's copies. */
export interface Figure {
  parts: number;
  /** `at` is where the fight's row starts. */
  read(rows: Rows, at: number): number;
}

/** By the path of the figure in a run's result, where it has one. */
export function figuresOf(layout: Layout): Map<string, Figure> {
  const { sides, units } = layout;
  const places = units.map((_, unit) => placeOf(layout, unit));
  const column = (place: number, parts = 1): Figure => ({ parts, read: (rows, at) => rows[at + place] });
  const ending = (outcome: number): Figure => ({
    parts: 1,
    read: (rows, at) => Number(rows[at + OUTCOME] === outcome),
  });
  const unwon = Math.round(sides.length * unwonShare(sides.length));
  const score = (side: number): Figure => ({
    parts: sides.length,
    read(rows, at) {
      const outcome = rows[at + OUTCOME];
      return outcome === side ? sides.length : outcome === DRAW || outcome === TIMEOUT ? unwon : 0;
    },
  });
  const margin = (side: number): Figure => ({
    parts: 1,
    read: (rows, at) =>
      places.reduce((sum, place, unit) => sum + (units[unit].side === side ? 1 : -1) * rows[at + place], 0),
  });
  return new Map([
    ['draws', ending(DRAW)],
    ['timeouts', ending(TIMEOUT)],
    ['rounds.mean', column(ROUNDS)],
    // A party that gets further has less HP left, so its margin is how far it got.
    ...sides.flatMap((id, side): [string, Figure][] => [
      [`sides.${id}.winRate`, ending(side)],
      [`sides.${id}.score`, score(side)],
      [`sides.${id}.margin`, sides.length === 1 ? column(WON) : margin(side)],
    ]),
    ...units.flatMap(({ id, count, crew }, unit): [string, Figure][] => [
      [`units.${id}.hp.mean`, column(places[unit], count)],
      ...crew.map((seat, place): [string, Figure] => [
        `units.${id}.crew.${seat}.down`,
        column(places[unit] + 1 + place, count),
      ]),
    ]),
  ]);
}
