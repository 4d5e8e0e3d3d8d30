import type { Distribution } from './distribution.js';
import type { Roller } from './roller.js';
import { mix, SeededDice } from './seeded.js';

const MOST_PURPOSES = 200;
/** 2³² over the golden ratio, whose multiples keep as far from each other as can be. */
const STRIDE = 0x9e3779b9 | 0;
const MOST_REPEATS = 1_000_000;

/** One roller's rolls for one purpose. A roller has few, so they are kept as a chain. */
class Slot {
  /** The round in which it last rolled, in how many earlier rounds of that fight it had, and how often in that round. */
  round = -1;
  turn = 0;
  repeats = 0;
  next: Slot | null = null;

  constructor(
    readonly purpose: string,
    readonly key: number,
  ) {}
}

/**
 * A fight's dice. The generator gives a fight a list of random bits. A roll takes the first of them in the first round
 * that its roller rolls for that purpose, the second in the next such round, and so on. It mixes them with whose roll it
 * is, what it is for, and how often that has come up this round. So a unit's third shot has the same luck in every
 * variant of a scenario, in whichever round it falls, and a reroll changes no other roll.
 */
export class KeyedDice implements Roller {
  private readonly stream: SeededDice;
  /** By roller, the first of its chain. */
  private readonly slots: (Slot | null)[];
  /** A count of rounds that runs on from fight to fight, and where it stood when this one began. */
  private round = 0;
  private before = 0;
  /** One for each round of this fight so far. */
  private bits = new Int32Array(64);

  /** `names` has one for each piece on the table, which must not depend on its place. */
  constructor(
    seed: number,
    stream: number,
    private readonly names: readonly string[],
  ) {
    this.stream = new SeededDice(seed, stream);
    this.slots = names.map(() => null);
  }

  start(trial: number): void {
    this.stream.start(trial);
    this.before = this.round;
  }

  nextRound(): void {
    const played = this.round++ - this.before;
    if (played === this.bits.length) this.bits = Int32Array.from([...this.bits, ...this.bits]);
    this.bits[played] = this.stream.bits();
  }

  roll(dice: Distribution, who: number, purpose: string): number {
    let slot = this.slots[who];
    while (slot !== null && slot.purpose !== purpose) slot = slot.next;
    slot ??= this.add(who, purpose);
    if (slot.round === this.round) return this.rollAgain(dice, slot);
    slot.turn = slot.round > this.before ? slot.turn + 1 : 0;
    slot.round = this.round;
    slot.repeats = 0;
    return dice.pick(mix(slot.key ^ this.bits[slot.turn]));
  }

  private rollAgain(dice: Distribution, slot: Slot): number {
    if (++slot.repeats > MOST_REPEATS)
      throw new Error(`a round does not end: it has rolled for "${slot.purpose}" a million times`);
    return dice.pick(mix(((slot.key ^ this.bits[slot.turn]) + Math.imul(slot.repeats, STRIDE)) | 0));
  }

  private add(who: number, purpose: string): Slot {
    if (typeof purpose !== 'string') throw new Error(`a roll must first say what it is for, not "${purpose}"`);
    const slot = new Slot(purpose, keyOf(`${this.names[who]}\n${purpose}`));
    let last = this.slots[who];
    for (let count = 1; last?.next; last = last.next) {
      if (++count === MOST_PURPOSES)
        throw new Error(`its rolls have over ${MOST_PURPOSES} purposes, such as "${purpose}". Use a few fixed words`);
    }
    if (last === null) this.slots[who] = slot;
    else last.next = slot;
    return slot;
  }
}

export function keyOf(text: string): number {
  let key = 0;
  for (let place = 0; place < text.length; place++) key = mix(key + text.charCodeAt(place));
  return key;
}
