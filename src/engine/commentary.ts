// The replay of a game that has no narrator of its own: each choice and roll, and whatever they changed.

import type { Distribution } from '../dice/distribution.js';
import type { Roller } from '../dice/roller.js';
import type { Fields } from '../game/declared.js';
import { chanceDice } from './abilities/holding.js';
import type { Teller } from './abilities/telling.js';
import { fieldsOf, type Piece } from './cells.js';
import type { Decision, Option } from './decisions.js';
import { ONGOING } from './outcomes.js';
import type { Actor, Unit } from './pieces.js';
import type { Story } from './story.js';
import type { Table } from './table.js';

interface Followed {
  read(): unknown;
  tell(now: never, before: never): void;
  was?: unknown;
}

export class Commentary implements Roller {
  private readonly roller: Roller;
  private readonly players: Table['players'];
  private isOver = false;
  private readonly followed: Followed[] = [];
  /** Those that follow HP, by the ids of the unit and any character. */
  private readonly hps = new Map<string, Followed>();
  /** By place, what to call each unit and character, and the ids that an event gives for it. */
  private readonly actors: { name: string; ids: Record<string, string> }[] = [{ name: 'The table', ids: {} }];

  /** An ability's line comes after all that led up to it. If it tells of HP, that is not told again. */
  readonly forAbilities: Teller = {
    tell: (type, text, details = {}) => {
      const told = 'hp' in details && this.hps.get(`${details.target}/${details.victim}`);
      if (told) told.was = details.hp;
      this.catchUp();
      this.tell(type, text, details);
    },
  };

  /** It puts itself between a table and its roller and players. */
  constructor(
    private readonly table: Table,
    private readonly story: Story,
  ) {
    const { state = {} } = table.ruleset.game;
    this.roller = table.roller;
    this.players = table.players;
    table.roller = this;
    table.players = this.players.map(() => this);
    this.followFields(table.state, state.fight, 'The fight', {});
    for (const unit of table.units) {
      const ids = { unit: unit.id };
      this.followActor(unit, state.unit, unit.name, ids);
      for (const each of unit.crew)
        this.followActor(each, state.character, `${each.name} in ${unit.name}`, { ...ids, character: each.id });
      for (const each of unit._weapons)
        this.followFields(each, state.weapon, `${each.name} of ${unit.name}`, { ...ids, weapon: each.id });
      for (const { id, index, name } of table.enemiesOf(unit))
        this.followFields(unit._pairs[index], state.pair, `${unit.name} towards ${name}`, { ...ids, target: id });
    }
    for (const unit of table.units) this.followFate(unit);
    for (const each of this.followed) each.was = each.read();
  }

  roll(dice: Distribution, who: number, purpose: string): number {
    this.catchUp();
    const rolled = this.roller.roll(dice, who, purpose);
    // The ability's own line says how its chance fell.
    if (chanceDice.has(dice)) return rolled;
    const { name, ids } = this.actors[who];
    const text = purpose === 'lot' ? `${name} draws lots for a tie.` : `${name} rolls ${rolled} for ${purpose}.`;
    this.tell('roll', text, { ...ids, purpose, rolled });
    return rolled;
  }

  choose(decision: Decision): Option {
    this.catchUp();
    const option = this.players[decision.unit.side].choose(decision);
    const { action, unit, character, target, weapon, victim } = option;
    const { name, ids } = this.actors[(character ?? unit)._place];
    const aim = target ? ` at ${this.actors[(victim ?? target)._place].name}` : '';
    this.tell('action', `${name} chooses ${action}${aim}${weapon ? ` with ${weapon.name}` : ''}.`, {
      ...ids,
      action,
      ...(target && { target: target.id }),
      ...(weapon && { weapon: weapon.id }),
      ...(victim && { victim: victim.id }),
    });
    return option;
  }

  /** Tells what has changed since it was last called. */
  catchUp(): void {
    for (const each of this.followed) {
      const now = each.read();
      if (now !== each.was) each.tell(now as never, each.was as never);
      each.was = now;
    }
    this.isOver = this.table.outcome !== ONGOING;
  }

  /** Rules may run on after the end, where nothing counts. */
  private tell(type: string, text: string, details: Record<string, unknown>): void {
    if (!this.isOver) this.story.tell(type, text, details);
  }

  private followActor(actor: Actor, fields: Fields | undefined, name: string, ids: Record<string, string>): void {
    const { terms } = this.table.ruleset;
    const ownTerm = 'character' in ids ? terms.crewHp : terms.hp;
    this.actors[actor._place] = { name, ids };
    const followed: Followed = {
      read: () => actor.hp,
      tell: (hp: number, before: number) => {
        const change = `${hp < before ? 'loses' : 'regains'} ${Math.abs(hp - before)} ${ownTerm}`;
        this.tell(hp < before ? 'damage' : 'healing', `${name} ${change}, and has ${hp} left.`, { ...ids, before, hp });
      },
    };
    this.followed.push(followed);
    this.hps.set(`${ids.unit}/${ids.character}`, followed);
    this.followFields(actor, fields, name, ids);
  }

  private followFields(piece: Piece, fields: Fields | undefined, name: string, ids: Record<string, string>): void {
    for (const [field, { hidden }] of fieldsOf(fields)) {
      if (hidden) continue;
      this.followed.push({
        read: () => (piece as unknown as Record<string, unknown>)[field],
        tell: (now: Actor | number | string | boolean | null) => {
          const value = typeof now === 'object' ? (now?.id ?? null) : now;
          const shown = typeof now === 'object' ? (now?.name ?? 'nobody') : now;
          const text =
            typeof now === 'boolean'
              ? `${name}: ${now ? '' : 'no longer '}${field}.`
              : `${name}: ${field} is now ${shown}.`;
          this.tell('state', text, { ...ids, field, value });
        },
      });
    }
  }

  private followFate(unit: Unit): void {
    this.followed.push({
      read: () => unit.fate,
      tell: (fate: string) => {
        const what = fate === 'escaped' ? 'escapes' : fate === 'wrecked' ? 'is wrecked' : `is out: ${fate}`;
        this.tell('fate', `${unit.name} ${what}.`, { unit: unit.id, fate });
      },
    });
  }
}
