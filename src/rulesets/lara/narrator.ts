import { type Story, type Table as TableOf, words } from '../../game/index.js';
import type { Character, Lara, Option, Unit } from './declared.js';
import { lostStats, WRECK_TABLE } from './wreck.js';

export type Table = TableOf<Lara, Narrator>;

const { capitalised, listed, plural } = words;

const MOVES: Record<string, string> = {
  'boost-close': 'hits the nitro and closes on',
  'boost-disengage': 'hits the nitro and disengages',
  close: 'closes on',
  ram: 'rams',
  disengage: 'disengages',
  escape: 'escapes',
};

const plus = (bonus: number): string => (bonus === 0 ? '' : ` ${bonus < 0 ? '−' : '+'} ${Math.abs(bonus)}`);
const condition = ({ name, hp }: Character): string => (hp === 0 ? `${name} is down` : `${name} has ${hp} HP`);
const changed = (damage: number, taken: number): string =>
  taken === damage ? '' : `, ${taken < damage ? 'less' : 'plus'} ${Math.abs(taken - damage)} for abilities`;

/** `taken` is what is about to come off, and `dealt` what there was HP for. */
type Blow = Readonly<Record<'rolled' | 'absorbed' | 'taken' | 'dealt', number>>;

/** Tells the fight in the words of the table. */
export class Narrator {
  private rolls: { text: string; unit: string; rolled: number; tokens: number; total: number }[] = [];

  constructor(private readonly story: Story) {}

  move(unit: Unit, { action, target }: Option): void {
    const text = `${unit.name} ${MOVES[action]}${target ? ` ${target.name}` : ''}.`;
    this.story.tell(action, text, { unit: unit.id, ...(target && { target: target.id }) });
  }

  manoeuvreRoll({ id, name, tokens }: Unit, rolled: number, isAce: boolean, bonus: number, total: number): void {
    const extra = total - rolled - bonus - tokens;
    const added =
      plus(bonus) + (tokens > 0 ? ` + ${plural(tokens, 'token')}` : '') + (extra ? `${plus(extra)} for abilities` : '');
    const text = `${name} rolls ${rolled}${isAce && !this.wasReplaced(id) ? ' (Ace Driver)' : ''}${added && `${added} = ${total}`}`;
    this.rolls.push({ text, unit: id, rolled, tokens, total });
  }

  manoeuvre(winner: Unit | null, rollsOff: boolean): void {
    const sums = this.rolls.map(({ text }) => text).join('; ');
    const tie = rollsOff ? 'A tie: the highest roll again.' : 'A tie: nobody acts.';
    this.story.tell('manoeuvre', `Manoeuvre: ${sums}. ${winner ? `${winner.name} wins it.` : tie}`, {
      rolls: this.rolls.map(({ text: _, ...roll }) => roll),
      winner: winner?.id ?? null,
    });
    this.rolls = [];
  }

  shot({ name, unit }: Character, option: Option, rolled: number, bonus: number, defence: number): void {
    const { action, target, weapon, victim } = option;
    const aim = victim ? `${victim.name} in ${target.name}` : target.name;
    const sum = bonus === 0 ? `${rolled}` : `${rolled}${plus(bonus)} = ${rolled + bonus}`;
    const hit = rolled + bonus >= defence;
    const left = Number.isFinite(weapon.ammo) ? ` (${plural(weapon.ammo, 'shot')} left)` : '';
    const text = `${name} in ${unit.name} fires ${weapon.name} at ${aim}: rolls ${sum} against ${victim ? 'DEF + Protect' : 'DEF'} ${defence}, a ${hit ? 'hit' : 'miss'}${left}.`;
    this.story.tell(action, text, {
      unit: unit.id,
      target: target.id,
      weapon: weapon.id,
      ...(victim && { victim: victim.id }),
      rolled,
      needed: defence - bonus,
      hit,
    });
  }

  damage(by: Unit, { id, name, hp }: Unit, source: string, { rolled, absorbed, taken, dealt }: Blow): void {
    const sum = `${rolled}${absorbed > 0 ? `, less ${absorbed} for Reduce` : ''}${changed(rolled - absorbed, taken)}`;
    const effect = dealt === 0 ? 'is unharmed' : `loses ${dealt} HP and has ${hp} left`;
    const text = `${source === 'recoil' ? 'Recoil' : 'Damage'} ${sum}: ${name} ${effect}.`;
    this.story.tell('damage', text, { unit: by.id, target: id, source, rolled, absorbed, dealt, hp });
  }

  wound(by: Unit, { target, weapon, victim }: Option, rolled: number, taken: number, dealt: number): void {
    const stunned = !victim.down && weapon.stun;
    const text = `Damage ${rolled}${changed(rolled, taken)}: ${condition(victim)}${stunned ? ' and is stunned for the next round' : ''}.`;
    const who = { unit: by.id, target: target.id, victim: victim.id };
    this.story.tell('wound', text, { ...who, rolled, dealt, stunned, hp: victim.hp });
  }

  wreck(unit: Unit, row: number, blast: number, dealt: number): void {
    const result = WRECK_TABLE[row - 1];
    const lost = lostStats(unit, result).map(capitalised);
    const text = [
      `${unit.name} is wrecked. Oh, My Vehicle! rolls ${row}: ${result.result}${lost.length > 0 ? ` (${listed(lost)})` : ''}.`,
      ...(blast > 0 ? [`The blast deals ${blast}.`] : []),
      `${listed(unit.crew.map(condition))}.`,
    ].join(' ');
    this.story.tell('wreck', text, { unit: unit.id, row, blast, dealt });
  }

  driverless(unit: Unit): void {
    this.story.tell('driverless', `${unit.name} has no driver and is out.`, { unit: unit.id });
  }

  /** A result of an ability. */
  result({ id, name }: Unit, result: string, text: string): void {
    this.story.tell('result', `${name} ${text}.`, { result, target: id });
  }

  /** Whether an ability has just given the unit other dice for its manoeuvre roll. */
  private wasReplaced(id: string): boolean {
    const { events } = this.story;
    const since = events.slice(events.findLastIndex(({ type }) => type !== 'ability') + 1);
    return since.some(({ unit, value, roll }) => unit === id && value === 'manoeuvre' && roll !== undefined);
  }
}
