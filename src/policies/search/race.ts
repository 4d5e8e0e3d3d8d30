/** Worlds played between one look at the standings and the next, if the budget allows. */
const LAP = 16;
/** A challenger stays while it could be this many standard errors unlucky and still gain `SLIGHT`. */
const DOUBT = 1.5;
const SLIGHT = 0.005;
/** The leads, in standard errors, that take the favourite's place at the end, and that end the race early. */
const PROOF = 0.5;
const CERTAINTY = 3;

/**
 * Finds the best of several entrants by playing them all in the same worlds, and dropping those that fall behind.
 * The first is the favourite, which wins unless another is shown to be better. `budget` limits the calls of `score`.
 */
export function race<T>(entrants: readonly T[], budget: number, score: (entrant: T, world: number) => number): T {
  const [favourite, ...others] = entrants;
  let challengers = others.map((entrant) => ({ entrant, lead: 0, squares: 0 }));
  // Of the summed lead. The quarter stands for an upset that has not been seen yet.
  const error = ({ squares }: { squares: number }): number => Math.sqrt(squares + 0.25);

  for (let [world, spent] = [0, 0]; spent < budget && challengers.length > 0; ) {
    const lap = Math.ceil(Math.min(LAP, budget / 4 / (challengers.length + 1)));
    for (const end = world + lap; world < end; world++) {
      const par = score(favourite, world);
      for (const challenger of challengers) {
        const lead = score(challenger.entrant, world) - par;
        challenger.lead += lead;
        challenger.squares += lead ** 2;
      }
    }
    spent += lap * (challengers.length + 1);
    // The field narrows steadily, so that the last quarter of the budget goes to one challenger.
    const room = Math.ceil(others.length ** Math.max(0, 1 - spent / (0.75 * budget)));
    challengers = challengers
      .filter((challenger) => challenger.lead + DOUBT * error(challenger) > SLIGHT * world)
      .sort((a, b) => b.lead - a.lead)
      .slice(0, room);
    if (challengers.length === 1 && challengers[0].lead > CERTAINTY * error(challengers[0])) break;
  }
  const [best] = challengers;
  return best && best.lead > PROOF * Math.sqrt(best.squares) ? best.entrant : favourite;
}
