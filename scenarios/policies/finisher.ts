// An example plugin. The imports only give an editor the types: the plugin runs just as well without them.

import type { Policy } from 'chaselab';
import type { LaraView } from 'chaselab/rulesets/lara';

/** Hunts the weakest enemy: rams it when already close, shoots while there is ammo, and otherwise closes in. */
export default {
  name: 'finisher',
  choose({ view, options }) {
    const weakest = view.enemies.reduce((a, b) => (b.hp < a.hp ? b : a));
    for (const action of ['boost-close', 'pass', 'ram', 'attack', 'close']) {
      const option = options.find((each) => each.action === action && (each.target ?? weakest.id) === weakest.id);
      if (option) return option;
    }
    return options[0];
  },
} satisfies Policy<LaraView>;
