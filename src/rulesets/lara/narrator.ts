import type { Story } from '../../engine/story.js';
import { capitalised, listed, plural } from '../../words.js';
import type { LaraAction } from './actions.js';
import type { Log } from './log.js';
import type { LaraRulings } from './rulings.js';
import { BEST_TWO_OF_3D6, type Gun, type LaraOption, type Occupant, type Vehicle } from './state.js';
import { lostStats, WRECK_TABLE } from './wreck.js';

const MOVES: Partial<Record<LaraAction, string>> = {
  'boost-close': 'hits the nitro and closes on',
  'boost-disengage': 'hits the nitro and disengages',
  close: 'closes on',
  ram: 'rams',
  disengage: 'disengages',
  escape: 'escapes',
};

const plus = (bonus: number): string => (bonus === 0 ? '' : ` ${bonus < 0 ? '−' : '+'} ${Math.abs(bonus)}`);
const condition = ({ name, hp }: Occupant): string => (hp === 0 ? `${name} is down` : `${name} has ${hp} HP`);

/** Tells the fight in the words of the table. */
export class Narrator implements Log {
  private rolls: { unit: Vehicle; rolled: number }[] = [];

  constructor(
    private readonly rulings: LaraRulings,
    private readonly story: Story,
  ) {}

  move({ action, unit, target }: LaraOption): void {
    const text = `${unit.name} ${MOVES[action]}${target ? ` ${target.name}` : ''}.`;
    this.story.tell(action, text, { unit: unit.id, ...(target && { target: target.id }) });
  }

  manoeuvreRoll(unit: Vehicle, rolled: number): void {
    this.rolls.push({ unit, rolled });
  }

  manoeuvreResult(winner: Vehicle | null): void {
    const sums = this.rolls.map(({ unit, rolled }) => {
      const ace = unit.manoeuvreDice === BEST_TWO_OF_3D6 ? ' (Ace Driver)' : '';
      const tokens = unit.tokens > 0 ? ` + ${plural(unit.tokens, 'token')}` : '';
      const added = plus(unit.manoeuvreBonus) + tokens;
      return `${unit.name} rolls ${rolled}${ace}${added && `${added} = ${unit.total}`}`;
    });
    const tie = this.rulings.ties === 'reroll' ? 'A tie: the highest roll again.' : 'A tie: nobody acts.';
    this.story.tell('manoeuvre', `Manoeuvre: ${sums.join('; ')}. ${winner ? `${winner.name} wins it.` : tie}`, {
      rolls: this.rolls.map(({ unit, rolled }) => ({ unit: unit.id, rolled, tokens: unit.tokens, total: unit.total })),
      winner: winner?.id ?? null,
    });
    this.rolls = [];
  }

  shot({ action, unit, target, weapon, victim }: LaraOption, rolled: number, needed: number): void {
    const [gun, enemy] = [weapon as Gun, target as Vehicle];
    const firer = (victim ? unit.shooter : unit.gunner) as Occupant;
    const defence = victim ? victim.stats.def + enemy.stats.protect : enemy.stats.def;
    const bonus = defence - needed;
    const aim = victim ? `${victim.name} in ${enemy.name}` : enemy.name;
    const sum = bonus === 0 ? `${rolled}` : `${rolled}${plus(bonus)} = ${rolled + bonus}`;
    const hit = rolled >= needed;
    const left = gun.ammo < 0 ? '' : ` (${plural(gun.ammo, 'shot')} left)`;
    const text = `${firer.name} in ${unit.name} fires ${gun.name} at ${aim}: rolls ${sum} against ${victim ? 'DEF + Protect' : 'DEF'} ${defence}, a ${hit ? 'hit' : 'miss'}${left}.`;
    this.story.tell(action, text, {
      unit: unit.id,
      target: enemy.id,
      weapon: gun.id,
      ...(victim && { victim: victim.id }),
      rolled,
      needed,
      hit,
    });
  }

  damage({ unit, weapon }: LaraOption, receiver: Vehicle, rolled: number, absorbed: number, dealt: number): void {
    const source = weapon ? 'attack' : receiver === unit ? 'recoil' : 'ram';
    const sum = absorbed > 0 ? `${rolled}, less ${absorbed} for Reduce` : `${rolled}`;
    const effect = dealt === 0 ? 'is unharmed' : `loses ${dealt} HP and has ${receiver.hp} left`;
    const text = `${source === 'recoil' ? 'Recoil' : 'Damage'} ${sum}: ${receiver.name} ${effect}.`;
    this.story.tell('damage', text, {
      unit: unit.id,
      target: receiver.id,
      source,
      rolled,
      absorbed,
      dealt,
      hp: receiver.hp,
    });
  }

  wound(option: LaraOption, rolled: number, dealt: number): void {
    const [target, victim] = [option.target as Vehicle, option.victim as Occupant];
    const stunned = victim.hp > 0 && (option.weapon as Gun).stats.stun;
    const text = `Damage ${rolled}: ${condition(victim)}${stunned ? ' and is stunned for the next round' : ''}.`;
    this.story.tell('wound', text, {
      unit: option.unit.id,
      target: target.id,
      victim: victim.id,
      rolled,
      dealt,
      stunned,
      hp: victim.hp,
    });
  }

  wreck(unit: Vehicle, row: number, blast: number, dealt: number): void {
    const result = WRECK_TABLE[row - 1];
    const lost = lostStats(unit.stats, result).map(capitalised);
    const text = [
      `${unit.name} is wrecked. Oh, My Vehicle! rolls ${row}: ${result.result}${lost.length > 0 ? ` (${listed(lost)})` : ''}.`,
      ...(blast > 0 ? [`The blast deals ${blast}.`] : []),
      `${listed(unit.crew.map(condition))}.`,
    ].join(' ');
    this.story.tell('wreck', text, { unit: unit.id, row, blast, dealt });
  }

  driverless(unit: Vehicle): void {
    this.story.tell('driverless', `${unit.name} has no driver and is out.`, { unit: unit.id });
  }
}
