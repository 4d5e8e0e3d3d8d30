import { Commentary } from '../engine/commentary.js';
import { guarded } from '../engine/faults.js';
import { Match } from '../engine/match.js';
import { DRAW, TIMEOUT } from '../engine/outcomes.js';
import { sidesOf } from '../engine/roster.js';
import type { Setup } from '../engine/scenario.js';
import { Story, type StoryEvent } from '../engine/story.js';
import { Table } from '../engine/table.js';
import type { PluginLoader } from '../policies/plugin.js';
import { playerFor } from '../policies/seating.js';
import type { Replay } from '../results/result.js';
import { plural } from '../words.js';

export interface ReplayRequest {
  setup: Setup;
  trial: number;
  /** A fight with more events than this has its middle left out. */
  mostEvents?: number;
}

/** Plays one trial again, with a narrator listening. */
export async function replay({ setup, trial, mostEvents }: ReplayRequest, load: PluginLoader): Promise<Replay> {
  const { ruleset, scenario } = setup;
  const plugins = await load(setup);
  const story = new Story();
  const table = new Table(ruleset, scenario);
  const match = new Match(table, (seat) => playerFor(seat, plugins), {
    roundEnded() {
      commentary?.catchUp();
      story.round++;
    },
    fightEnded: () => story.round--,
  });
  table.narrator = ruleset.game.narrator?.(story, table as never) ?? null;
  const commentary = table.narrator ? null : new Commentary(table, story);
  table.story = commentary?.forAbilities ?? story;
  story.round = 1;
  guarded(
    ruleset,
    () => match.play(trial),
    () => `in trial ${trial}`,
  );

  const { outcome, round: rounds } = match;
  const winner = sidesOf(scenario)[outcome];
  const length = plural(rounds, ruleset.terms.round);
  if (outcome === TIMEOUT) story.tell('end', `Timeout: still undecided after ${length}.`);
  else if (outcome === DRAW) story.tell('end', `A draw after ${length}: no vehicle is left running.`);
  else story.tell('end', `Victory for ${winner.name} after ${length}.`);

  const units = table.units.map(({ id, hp, fate, crew }) => [
    id,
    { hp, fate, crew: Object.fromEntries(crew.map((character) => [character.id, { hp: character.hp }])) },
  ]);
  return {
    trial,
    winner: winner?.id ?? null,
    outcome: winner ? 'win' : outcome === DRAW ? 'draw' : 'timeout',
    rounds,
    events: abridged(story.events, mostEvents),
    units: Object.fromEntries(units),
  };
}

function abridged(events: StoryEvent[], most = Number.POSITIVE_INFINITY): StoryEvent[] {
  if (events.length <= most) return events;
  const [opening, close] = [events.slice(0, most / 2), events.slice(-most / 2)];
  const text = `… ${plural(events.length - most, 'line')} left out. "chaselab replay" tells the whole fight.`;
  return [...opening, { round: opening[opening.length - 1].round, type: 'omitted', text }, ...close];
}
