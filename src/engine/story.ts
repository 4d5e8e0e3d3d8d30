/** One line of a replay. Besides `text` it carries the ids and rolls that the line speaks of. */
export interface StoryEvent {
  round: number;
  type: string;
  text: string;
  [detail: string]: unknown;
}

/** A fight as it is told at the table. */
export class Story {
  readonly events: StoryEvent[] = [];
  round = 0;

  tell(type: string, text: string, details: Record<string, unknown> = {}): void {
    this.events.push({ round: this.round, type, text, ...details });
  }
}
