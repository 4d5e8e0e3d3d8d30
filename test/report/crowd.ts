/** Thirty different vehicles on three sides, each with a crew of its own. */
export function crowd() {
  const numbers = Array.from({ length: 30 }, (_, index) => index + 1);
  const byId = (prefix, make, some = numbers) => Object.fromEntries(some.map((n) => [`${prefix}-${n}`, make(n)]));
  const side = (name, remainder) => ({
    name,
    units: byId(
      'unit',
      (n) => ({ vehicle: `car-${n}`, crew: [`driver-${n}`, `gunner-${n}`] }),
      numbers.filter((n) => n % 3 === remainder),
    ),
  });
  return {
    ruleset: 'lara',
    name: 'Thirty at the crossroads',
    vehicles: byId('car', (n) => ({
      name: `Scrapyard special number ${n}`,
      def: 7 + (n % 2),
      hp: 50 + n,
      physical: 3 + (n % 3),
      reduce: n % 4,
      weapons: { gun: { name: 'Harpoon gun', damage: '8d6' } },
    })),
    characters: {
      ...byId('driver', (n) => ({ name: `Driver ${n}`, hp: 14, def: 7 })),
      ...byId('gunner', (n) => ({ name: `Gunner ${n}`, hp: 20, def: 7 })),
    },
    sides: { north: side('The Northern Road Gang', 0), south: side('Southerners', 1), east: side('Buzzards', 2) },
  };
}
