// The lines of a replay that come before the first round: what a rest gave back, and who does not start whole.

import { capitalised, listed, plural } from '../words.js';
import { LEFT_BEHIND, PARTY } from './campaign/encounters.js';
import { AMMO } from './cells.js';
import type { Unit } from './pieces.js';
import { mostAmmo } from './start.js';
import type { Story } from './story.js';
import type { Table } from './table.js';

/** In a campaign, `last` holds the party as it was before the rest. */
export function tellOpening(story: Story, table: Table, last?: Table): void {
  for (const unit of table.units) {
    const ids = { unit: unit.id };
    const old = unit.side === PARTY ? last?.units[unit.index] : undefined;
    if (unit.fate === LEFT_BEHIND) {
      if (old && old.fate !== LEFT_BEHIND) story.tell(LEFT_BEHIND, `${unit.name}, ${old.fate}, is left behind.`, ids);
      continue;
    }
    if (old && old.fate !== 'running' && old.fate !== 'escaped')
      story.tell('salvage', `${unit.name}, ${old.fate} in the last fight, goes on.`, ids);
    const gains = old ? gainsOf(table, old, unit) : [];
    if (gains.length > 0) story.tell('rest', `${unit.name} rests, and gets back ${listed(gains)}.`, ids);
    const lacks = lacksOf(table, unit);
    if (lacks.length > 0) story.tell('start', `${unit.name} starts with ${listed(lacks)}.`, { ...ids, hp: unit.hp });
  }
}

function gainsOf({ ruleset: { terms } }: Table, old: Unit, unit: Unit): string[] {
  return [
    unit.hp > old.hp && `${unit.hp - old.hp} ${terms.hp}`,
    ...unit.crew.map(
      ({ name, hp }, seat) => hp > old.crew[seat].hp && `${hp - old.crew[seat].hp} ${terms.crewHp} for ${name}`,
    ),
    unit._weapons.some(({ ammo }, place) => ammo > old._weapons[place].ammo) && 'all its ammo',
  ].filter((gain) => gain !== false);
}

function lacksOf(table: Table, unit: Unit): string[] {
  const { terms, wearing } = table.ruleset;
  return [
    unit.hp < unit.maxHp && `${unit.hp} of ${unit.maxHp} ${terms.hp}`,
    ...table.wearingCells(unit).map((cell, place) => {
      const [now, full] = [table.cells[cell], table.start[cell]];
      return now !== full && `${capitalised(wearing[place])} ${now} in place of ${full}`;
    }),
    ...unit._weapons.map(
      (weapon) => weapon._cells[AMMO] !== mostAmmo(weapon) && `${plural(weapon.ammo, 'shot')} of ${weapon.name}`,
    ),
    ...unit.crew.map(({ name, hp, maxHp }) =>
      hp === 0 ? `${name} down` : hp < maxHp && `${name} at ${hp} of ${maxHp} ${terms.crewHp}`,
    ),
  ].filter((lack) => lack !== false);
}
