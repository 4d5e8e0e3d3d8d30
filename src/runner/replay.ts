import { playOf } from '../engine/campaign/campaign.js';
import { encountersOf } from '../engine/campaign/encounters.js';
import { Commentary } from '../engine/commentary.js';
import { guarded } from '../engine/faults.js';
import type { Spectator } from '../engine/match.js';
import { tellOpening } from '../engine/opening.js';
import { DRAW, TIMEOUT } from '../engine/outcomes.js';
import { sidesOf } from '../engine/roster.js';
import type { Setup } from '../engine/scenario.js';
import { Story, type StoryEvent } from '../engine/story.js';
import { Table } from '../engine/table.js';
import type { PluginLoader } from '../policies/plugin.js';
import { playerFor } from '../policies/seating.js';
import type { Ending, Replay } from '../results/result.js';
import { plural } from '../words.js';

export interface ReplayRequest {
  setup: Setup;
  trial: number;
  /** A trial with more events than this has the middle of its fights left out. */
  mostEvents?: number;
}

/** However many fights share the events, each keeps this many. */
const FEWEST_EVENTS = 40;

/** Plays one trial again, with a narrator listening. */
export async function replay({ setup, trial, mostEvents }: ReplayRequest, load: PluginLoader): Promise<Replay> {
  const { ruleset, scenario } = setup;
  const plugins = await load(setup);
  const fights: Listener[] = [];
  const beforeRest = ({ ruleset: game, scenario: fight }: Table): Table | undefined =>
    encountersOf(scenario)[0]?.rest && new Table(game, fight);
  const play = playOf(
    ruleset,
    scenario,
    (seat) => playerFor(seat, plugins),
    (table, place) => (fights[place] = new Listener(table, fights[place - 1]?.table ?? beforeRest(table))),
  );
  guarded(
    ruleset,
    () => play.play(trial),
    () => `in trial ${trial}`,
  );

  const most = mostEvents && Math.max(FEWEST_EVENTS, 2 * Math.floor(mostEvents / fights.length / 2));
  const encounters = encountersOf(scenario).slice(0, fights.length);
  const events = fights.flatMap(({ story }, place) =>
    abridged(story.events, most).map((event) =>
      encounters[place] ? { ...event, encounter: encounters[place].id } : event,
    ),
  );
  const units = play.table.units.map(({ id, hp, fate, crew }) => [
    id,
    { hp, fate, crew: Object.fromEntries(crew.map((character) => [character.id, { hp: character.hp }])) },
  ]);
  return {
    trial,
    ...fights[fights.length - 1].ending,
    rounds: play.round,
    events,
    units: Object.fromEntries(units),
    ...(encounters.length > 0 && {
      encounters: encounters.map(({ id, name }, place) => ({ id, name, ...fights[place].ending })),
    }),
  };
}

/** Takes down the story of one fight. */
class Listener implements Spectator {
  readonly story = new Story();
  ending: Ending = { winner: null, outcome: 'timeout', rounds: 0 };
  private commentary: Commentary | null = null;

  constructor(
    readonly table: Table,
    private readonly last?: Table,
  ) {}

  fightStarted(): void {
    const { table, story } = this;
    tellOpening(story, table, this.last);
    story.round = 1;
    table.narrator = table.ruleset.game.narrator?.(story, table as never) ?? null;
    this.commentary = table.narrator ? null : new Commentary(table, story);
    table.story = this.commentary?.forAbilities ?? story;
  }

  roundEnded(): void {
    this.commentary?.catchUp();
    this.story.round++;
  }

  fightEnded(_trial: number, outcome: number, rounds: number): void {
    const { table, story } = this;
    const winner = sidesOf(table.scenario)[outcome];
    const length = plural(rounds, table.ruleset.terms.round);
    story.round--;
    if (outcome === TIMEOUT) story.tell('end', `Timeout: still undecided after ${length}.`);
    else if (outcome === DRAW) story.tell('end', `A draw after ${length}: no vehicle is left running.`);
    else story.tell('end', `Victory for ${winner.name} after ${length}.`);
    this.ending = {
      winner: winner?.id ?? null,
      outcome: winner ? 'win' : outcome === DRAW ? 'draw' : 'timeout',
      rounds,
    };
  }
}

function abridged(events: StoryEvent[], most = Number.POSITIVE_INFINITY): StoryEvent[] {
  if (events.length <= most) return events;
  const [opening, close] = [events.slice(0, most / 2), events.slice(-most / 2)];
  const text = `… ${plural(events.length - most, 'line')} left out. "chaselab replay" tells the whole fight.`;
  return [...opening, { round: opening[opening.length - 1].round, type: 'omitted', text }, ...close];
}
