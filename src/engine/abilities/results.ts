// What an ability does when its moment comes, or when it is chosen.

import type { Distribution } from '../../dice/distribution.js';
import { plural } from '../../words.js';
import { AMMO, EMPTY, UNLIMITED } from '../cells.js';
import { inPlay, type Scene } from '../names.js';
import type { Actor, Character, Unit } from '../pieces.js';
import { mostAmmo } from '../start.js';
import type { Table } from '../table.js';
import type { Abilities } from './abilities.js';
import { diceOf, type Holding } from './holding.js';
import { causeOf } from './tallies.js';
import { tellHp, tellResult } from './telling.js';
import { type Amount, type Results, resultsOf } from './written.js';

/** One key of a set of results. It is given the amount as rolled, if it has dice. */
interface Row {
  readonly dice: Distribution | null;
  apply(receiver: Unit, amount: number, target: Unit | null): void;
}

export class Effect {
  private readonly sets: { to: Results['to']; rows: Row[] }[];
  private readonly cause: string;

  constructor(
    private readonly table: Table,
    private readonly abilities: Abilities,
    readonly holding: Holding,
  ) {
    const { id, written } = holding.ability;
    this.cause = causeOf(id);
    this.sets = resultsOf(written).map((set) => ({ to: set.to, rows: this.rowsOf(set) }));
  }

  play(target: Unit | null, scene: Scene): void {
    const { holding } = this;
    const factor = holding.factor(target ?? holding.unit, scene);
    for (const { to, rows } of this.sets) {
      const receivers = this.receivers(to, target);
      for (const { dice, apply } of rows) {
        let amount: number | null = null;
        for (const receiver of receivers) {
          if (!inPlay(receiver)) continue;
          amount ??= dice === null ? 0 : holding.amount(dice, factor);
          apply(receiver, amount, target);
        }
      }
    }
  }

  private receivers(to: Results['to'], target: Unit | null): readonly Unit[] {
    const { unit } = this.holding;
    if (to === 'target') return target === null ? [] : [target];
    if (to === 'enemies') return this.table.enemiesOf(unit);
    return to === 'allies' ? this.table.units.filter((each) => each.side === unit.side && each !== unit) : [unit];
  }

  private rowsOf(set: Results): Row[] {
    const { table, abilities, holding } = this;
    const { driver, damaged, wounded, results } = table.ruleset.abilities;
    const row = (amount: Amount | undefined, apply: Row['apply']): Row[] =>
      amount === undefined ? [] : [{ dice: diceOf(amount), apply }];
    const status = (id: string | undefined, apply: (receiver: Unit, id: string) => void): Row[] =>
      id === undefined ? [] : [{ dice: null, apply: (receiver) => apply(receiver, id) }];
    const own = Object.entries(results).flatMap(([key, { takes, apply }]): Row[] => {
      const given = Object.hasOwn(set, key) ? (set as Record<string, Amount | boolean>)[key] : false;
      if (given === false) return [];
      const dice = takes === 'amount' ? diceOf(given as Amount) : null;
      const play: Row['apply'] = (receiver, amount, target) =>
        apply(
          table as never,
          receiver as never,
          (dice ? amount : given) as never,
          (target && inPlay(target) ? target : null) as never,
        );
      return [{ dice, apply: play }];
    });
    return [
      ...row(set.damage, (receiver, amount) => {
        this.hurt(receiver, receiver, amount);
        damaged?.(table, receiver);
      }),
      ...row(set.wound, (receiver, amount) => {
        const victim = driver(receiver);
        if (victim === null) return;
        this.hurt(receiver, victim, amount);
        wounded?.(table, receiver);
      }),
      ...row(set.heal, (receiver, amount) => this.mend(receiver, receiver, amount)),
      ...row(set.treat, (receiver, amount) => {
        for (const character of receiver.crew) if (!character.down) this.mend(receiver, character, amount);
      }),
      ...row(set.reload, (receiver, amount) => this.reload(receiver, amount)),
      ...own,
      ...status(set.give, (receiver, id) => abilities.give(holding, receiver, id, set.rounds)),
      ...status(set.remove, (receiver, id) => abilities.remove(holding, receiver, id)),
    ];
  }

  private hurt(unit: Unit, actor: Actor, amount: number): void {
    const { table, holding } = this;
    const lost = table.damage(actor, amount, this.cause);
    if (unit.side === holding.unit.side) holding.counts.suffered += lost;
    else holding.counts.dealt += lost;
    if (table.story !== null) tellHp(table, holding, unit, actor, { lost });
  }

  private mend(unit: Unit, actor: Unit | Character, amount: number): void {
    const { table, holding } = this;
    const healed = table.heal(actor, amount);
    holding.counts.healed += healed;
    if (table.story !== null) tellHp(table, holding, unit, actor, { healed });
  }

  private reload(unit: Unit, amount: number): void {
    const { table } = this;
    for (const weapon of unit._weapons) {
      const { _at: at, id, name } = weapon;
      if (table.start[at + AMMO] === UNLIMITED) continue;
      const [most, before] = [mostAmmo(weapon), table.read(at + AMMO)];
      // An unlimited weapon may start short, and be refilled by a rest.
      const shots = before === UNLIMITED ? 0 : most === UNLIMITED ? amount : Math.min(most - before, amount);
      if (shots <= 0) continue;
      table.write(at + AMMO, before + shots);
      table.write(at + EMPTY, 0);
      if (table.story === null) continue;
      const text = `${unit.name} reloads ${plural(shots, 'shot')} of ${name}, and has ${before + shots}.`;
      tellResult(table.story, 'reload', this.holding, unit, text, { weapon: id, shots });
    }
  }
}
