import { Match, type Play, type Spectator } from '../match.js';
import { ONGOING } from '../outcomes.js';
import type { Player, Seat } from '../player.js';
import type { Ruleset } from '../ruleset.js';
import type { Scenario } from '../scenario.js';
import { Table } from '../table.js';
import { Arrival } from './arrival.js';
import { encountersOf, fightsOf, inCampaign, isCampaign, PARTY } from './encounters.js';

/** `place` is the encounter's, from 0. */
type PlayerFor = (seat: Seat, place: number) => Player;
type SpectatorFor = (table: Table, place: number) => Spectator;

/** One trial plays the encounters in order, for as long as the party wins. Its outcome is that of the last one played. */
export class Campaign implements Play {
  trial = 0;
  round = 0;
  outcome = ONGOING;
  won = 0;
  table: Table;
  /** Each is set up when a trial first reaches it. */
  private readonly stops: { match: Match; arrive(): void }[] = [];
  private readonly fights: Scenario[];

  constructor(
    private readonly ruleset: Ruleset,
    private readonly scenario: Scenario,
    private readonly playerFor: PlayerFor,
    private readonly spectatorFor?: SpectatorFor,
  ) {
    this.fights = fightsOf(scenario);
    this.table = this.stopAt(0).match.table;
  }

  /** Those of the encounters that some trial has reached. */
  get tables(): Table[] {
    return this.stops.map(({ match }) => match.table);
  }

  play(trial: number): void {
    this.trial = trial;
    this.round = 0;
    for (this.won = 0; this.won < this.fights.length; this.won++) {
      const { match, arrive } = this.stops[this.won] ?? this.stopAt(this.won);
      match.play(trial, arrive);
      this.table = match.table;
      this.round += match.round;
      this.outcome = match.outcome;
      if (match.outcome !== PARTY) return;
    }
  }

  private stopAt(place: number): (typeof this.stops)[number] {
    const table = new Table(inCampaign(this.ruleset), this.fights[place]);
    const arrival = new Arrival(table, encountersOf(this.scenario)[place].rest);
    const from = this.stops[place - 1]?.match.table ?? null;
    this.stops[place] = {
      match: new Match(table, (seat) => this.playerFor(seat, place), this.spectatorFor?.(table, place)),
      arrive: () => arrival.arrive(this.trial, from),
    };
    return this.stops[place];
  }
}

/** A fight or a campaign, whichever the scenario is. */
export function playOf(ruleset: Ruleset, scenario: Scenario, playerFor: PlayerFor, spectatorFor?: SpectatorFor): Play {
  if (isCampaign(scenario)) return new Campaign(ruleset, scenario, playerFor, spectatorFor);
  const table = new Table(ruleset, scenario);
  return new Match(table, (seat) => playerFor(seat, 0), spectatorFor?.(table, 0));
}
