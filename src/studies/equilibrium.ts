import { solve } from 'yalps';

/**
 * How often to pick each row of a zero-sum game so that the worst column pays the most. Payoffs are from −1 to 1.
 * The other player's mix is that of the negated transpose.
 */
export function safestMix(payoffs: readonly (readonly number[])[]): number[] {
  // With every payoff made positive, the best mix is the least total weight that earns 1 against each column.
  const { variables } = solve({
    direction: 'minimize',
    objective: -1,
    constraints: payoffs[0].map((_, column) => [column, { min: 1 }] as const),
    variables: payoffs.map((row, place) => [place, [[-1, 1], ...row.map((payoff) => payoff + 2).entries()]] as const),
  });
  const weights = new Map(variables);
  const total = variables.reduce((sum, [, weight]) => sum + weight, 0);
  return payoffs.map((_, place) => (weights.get(place) ?? 0) / total);
}
