import type { UnitView } from '../../policies/contract.js';
import { characterView, joined } from '../../policies/view.js';
import type { LaraCharacterView, LaraUnitView, LaraWeaponView } from './public.js';
import type { Gun, Occupant, Vehicle } from './state.js';

export function view(unit: Vehicle): Omit<LaraUnitView, Exclude<keyof UnitView, 'crew'>> {
  const { def, physical, combat, move, reduce, protect, mods } = unit.stats;
  return {
    def,
    physical,
    combat,
    move,
    reduce,
    protect,
    nitrobooster: mods.nitrobooster,
    crew: Object.freeze(unit.crew.map(occupantView)),
    weapons: Object.freeze(unit.guns.map(gunView)),
    get tokens() {
      return unit.tokens;
    },
    get closeTo() {
      return unit.closeTo?.id ?? null;
    },
    get disengaged() {
      return unit.disengaged;
    },
  };
}

function occupantView(occupant: Occupant): LaraCharacterView {
  const { def, combat, skills } = occupant.stats;
  return joined(characterView(occupant), {
    def,
    combat,
    drive: skills.drive,
    gunner: skills.gunner,
    aceDriver: skills['ace-driver'],
    sharpeyes: skills.sharpeyes,
    get stunned() {
      return occupant.stun > 0;
    },
  });
}

function gunView(gun: Gun): LaraWeaponView {
  return Object.freeze({
    id: gun.id,
    name: gun.name,
    mounted: gun.mounted,
    damage: gun.stats.damage,
    meanDamage: gun.damage.expected((rolled) => Math.max(0, rolled)),
    stun: gun.stats.stun,
    get ammo() {
      return gun.ammo < 0 ? Number.POSITIVE_INFINITY : gun.ammo;
    },
  });
}
