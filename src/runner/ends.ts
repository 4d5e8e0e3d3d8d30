// How each fight ended, as a row of whole numbers. A baseline's rows are kept for a while, to pair every variant with.

import type { Match } from '../engine/match.js';
import { DRAW, TIMEOUT } from '../engine/outcomes.js';
import { groupsOf } from '../engine/roster.js';
import type { Scenario } from '../engine/scenario.js';

/** A row has the outcome and the rounds. Then each unit has its copies' HP and, for each seat, how many are down. */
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

const [OUTCOME, ROUNDS, FIRST_UNIT] = [0, 1, 2];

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
export function rowReader(match: Match, layout: Layout): () => Int32Array {
  const row = new Int32Array(widthOf(layout));
  const { units } = match.table;
  const places = units.map(({ group }) =>
    placeOf(
      layout,
      layout.units.findIndex(({ id }) => id === group),
    ),
  );
  return () => {
    row.fill(0);
    row[OUTCOME] = match.outcome;
    row[ROUNDS] = match.round;
    for (let index = 0; index < units.length; index++) {
      const { hp, crew } = units[index];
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
  const score = (side: number): Figure => ({
    parts: sides.length,
    read(rows, at) {
      const outcome = rows[at + OUTCOME];
      return outcome === side ? sides.length : Number(outcome === DRAW || outcome === TIMEOUT);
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
    ...sides.flatMap((id, side): [string, Figure][] => [
      [`sides.${id}.winRate`, ending(side)],
      [`sides.${id}.score`, score(side)],
      [`sides.${id}.margin`, margin(side)],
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
