import type { LaraOption, Vehicle } from './state.js';

/** What the rules report as they go. One listener counts it, and another tells it. */
export interface Log {
  /** A change of position, a ram about to land, or an escape. */
  move(option: LaraOption): void;
  manoeuvreRoll(unit: Vehicle, rolled: number): void;
  manoeuvreResult(winner: Vehicle | null): void;
  shot(option: LaraOption, rolled: number, needed: number): void;
  /** The receiver is the option's own unit when this is a ram's recoil. */
  damage(option: LaraOption, receiver: Vehicle, rolled: number, absorbed: number, dealt: number): void;
  wound(option: LaraOption, rolled: number, dealt: number): void;
  /** `dealt` is the HP that the whole crew lost. */
  wreck(unit: Vehicle, row: number, blast: number, dealt: number): void;
  driverless(unit: Vehicle): void;
}
