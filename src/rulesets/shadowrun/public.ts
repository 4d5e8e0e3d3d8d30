// The types of `chaselab/rulesets/shadowrun`, for plugin authors. `hp` is always the boxes left, of 10.

import type { CharacterView, UnitView, View } from '../../game/index.js';

export interface ShadowrunWeaponView {
  readonly id: string;
  readonly name: string;
  /** The printed code, such as `9M`, and its two parts. */
  readonly damage: string;
  readonly power: number;
  readonly level: 'L' | 'M' | 'S' | 'D';
  readonly antiVehicle: boolean;
  readonly modifier: number;
  /** Shots left: Infinity if they are not counted. */
  readonly ammo: number;
}

export interface ShadowrunCharacterView extends CharacterView {
  readonly reaction: number;
  readonly initiativeDice: number;
  readonly body: number;
  readonly vcr: number;
  readonly armor: number;
  readonly skills: { readonly vehicle: number; readonly gunnery: number; readonly firearms: number };
  /** Hand-held. */
  readonly weapons: readonly ShadowrunWeaponView[];
  /** What their wounds add to their target numbers. */
  readonly penalty: number;
  /** The dice left this turn. */
  readonly combatPool: number;
  /** The phases left this turn, counting the present one. It is 0 until initiative is rolled. */
  readonly phases: number;
}

export interface ShadowrunUnitView extends UnitView {
  readonly fate: 'running' | 'wrecked' | 'crashed' | 'escaped';
  /** The driver comes first. */
  readonly crew: readonly ShadowrunCharacterView[];
  readonly handling: number;
  /** After damage, and 0 once it is stopped. */
  readonly speed: number;
  readonly body: number;
  readonly armor: number;
  /** Mounted. */
  readonly weapons: readonly ShadowrunWeaponView[];
  /** The id of the crew member who has the mounted weapons. */
  readonly gunner: string | null;
  /** What its damage adds to its crew's target numbers. */
  readonly penalty: number;
  /** Handling, less the VCR, plus the driver's penalty and its own. Abilities are not in it. */
  readonly drivingTn: number;
  /** The dice left this turn. */
  readonly controlPool: number;
  /** Once the manoeuvre is made, it is `spend-freely`. */
  readonly plan: 'spend-freely' | 'save-for-manoeuvre' | 'save-for-defence';
  /** Whether it has made this turn's manoeuvre. */
  readonly manoeuvred: boolean;
  /** Whether it has crashed and is still in the fight, under `crash: stopped`. */
  readonly stopped: boolean;
  /** The ids of the enemies that it has fled from, and of those on which it holds Position. */
  readonly fledFrom: readonly string[];
  readonly positionOn: readonly string[];
}

export type ShadowrunView = View<ShadowrunUnitView>;
