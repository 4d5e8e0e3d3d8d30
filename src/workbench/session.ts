// What is open in this tab. Every change is stored at once.

import { messageOf } from '../errors.js';
import { type Bundle, hasCode, readCode } from '../report/live/code.js';
import { idsIn, valueAt } from '../scenario/mapping.js';
import { Source } from '../scenario/source.js';
import { findWord } from '../spelling.js';
import { listed } from '../words.js';
import { OTHER_VERSION, sorted } from './dropped.js';
import { changed, type History, historyOf } from './history.js';
import { type Kit, startsOf } from './kit.js';
import { fileMeant, hiddenIn, read } from './reading.js';
import { Store } from './store.js';
import { isSameBundle, type Kept, textOf, type Work, withFile } from './work.js';

export interface Notice {
  text: string;
  offer?: { text: string; take(): void };
  /** It is about the latest change, and goes with the next. */
  isOfChange?: boolean;
}

interface Open {
  /** An example has none until it is changed. */
  id?: string;
  history: History;
  /** It differs for each thing that is opened. */
  key: number;
}

/** What the tab's history holds, so that a reload comes back to the same place. `start` is among `startsOf`. */
type Place = { id?: string; start?: number } | null;

export class Session {
  open?: Open;
  notices: Notice[] = [];
  /** Files that were dropped before any scenario, and go with the next one that is opened. */
  waiting: Bundle['files'] = {};
  readonly store = new Store(() => localStorage);
  private opened = 0;

  constructor(
    readonly kit: Kit,
    private readonly onChange: () => void,
  ) {}

  async start(): Promise<void> {
    const place: Place = history.state;
    const { given } = this.kit;
    const start = startsOf(this.kit)[place?.start ?? -1];
    if (place?.id) this.resume(place.id);
    else if (start) this.begin(start);
    else if (!place && given) this.beginGiven(given);
    addEventListener('hashchange', () => this.followLink());
    addEventListener('storage', () => this.heedOtherTab());
    addEventListener('beforeunload', (event) => this.store.holdsUnstored && event.preventDefault());
    await this.followLink();
  }

  begin(bundle: Bundle): void {
    this.show({ ...bundle, pins: [] });
  }

  resume(id: string): void {
    const kept = this.store.open(id);
    if (kept) this.show(kept.work, id);
    else this.say('That work is no longer in this browser.');
  }

  close(): void {
    [this.open, this.notices] = [undefined, []];
    this.settle();
  }

  /** `from` names the box that is being typed in, if one is. */
  edit(change: (work: Work) => Work, from?: string): void {
    this.travel((history) => changed(history, change(history.work), from));
  }

  travel(move: (history: History) => History): void {
    if (!this.open) return;
    const history = move(this.open.history);
    if (history === this.open.history) return;
    this.open = { ...this.open, history };
    this.notices = this.notices.filter(({ isOfChange }) => !isOfChange);
    this.save();
  }

  forget(id: string, kept: Kept): void {
    this.store.remove(id);
    this.say(`Deleted “${kept.title}”.`, { text: 'Bring it back', take: () => this.store.save(id, kept) });
  }

  /** A link, a code or a dropped scenario is a piece of work of its own, so it replaces nothing. */
  async openCode(text: string): Promise<void> {
    try {
      const { bundle, isReplayable } = await readCode(text);
      this.arrive({ ...bundle, pins: [] });
      if (!isReplayable) this.say(OTHER_VERSION);
    } catch (error) {
      this.say(messageOf(error));
    }
  }

  async drop(files: readonly File[]): Promise<void> {
    const { works, others, remarks } = await sorted(files);
    for (const work of works.toReversed()) this.arrive(work);
    if (works.length > 1) this.say('The other scenarios are under “All scenarios”.');
    if (works.length === 0 && Object.keys(others).length > 0) {
      if (this.open) this.add(others);
      else this.waiting = { ...this.waiting, ...others };
    }
    for (const remark of remarks) this.say(remark);
    this.onChange();
  }

  say(text: string, offer?: Notice['offer']): void {
    this.post({ text, offer });
  }

  sayOfChange(text: string): void {
    this.post({ text, isOfChange: true });
  }

  /** Whoever has just brought these files in expects their figures to be played. */
  warnOfHidden(files: readonly string[]): void {
    const { reading } = this.open ? read(this.open.history.work, this.kit.games) : {};
    for (const file of files) {
      const names = reading ? hiddenIn(reading, file) : [];
      if (names.length > 0)
        this.sayOfChange(
          `The scenario has its own ${listed(names)}, and does not play what ${file} says of ${names.length > 1 ? 'them' : 'it'}. To change that, press “Use that one” in ${names.length > 1 ? 'their forms' : 'its form'}.`,
        );
    }
  }

  dismiss(notice: Notice): void {
    this.notices = this.notices.filter((other) => other !== notice);
    this.onChange();
  }

  private post(notice: Notice): void {
    this.notices = [...this.notices.filter(({ text }) => text !== notice.text), notice].slice(-4);
    this.onChange();
  }

  private beginGiven(given: Bundle): void {
    this.begin(given);
    const [id] = this.store.list().find(([, { work }]) => work.main === given.main) ?? [];
    if (id)
      this.say(`You have worked on ${given.main} here before.`, { text: 'Open that', take: () => this.resume(id) });
  }

  private add(files: Bundle['files']): void {
    const replaced: string[] = [];
    this.edit((work) =>
      Object.entries(files).reduce((so, [name, held]) => {
        const known = fileMeant(work, name);
        if (known) replaced.push(known);
        return withFile(so, known ?? name, held);
      }, work),
    );
    if (replaced.length > 0) this.sayOfChange(`Replaced ${listed(replaced)}. Undo takes that back.`);
    this.warnOfHidden([...new Set([...replaced, ...Object.keys(files)])]);
  }

  private arrive(work: Work): void {
    const before = this.open?.id && titleOf(this.open.history.work);
    const [id] =
      this.store
        .list()
        .find(([, kept]) => isSameBundle(kept.work, work) && kept.work.pins.length + work.pins.length === 0) ?? [];
    if (id) this.store.open(id);
    this.show(work, id);
    this.save();
    if (before) this.say(`Your work on “${before}” is untouched, under “All scenarios”.`);
  }

  private show(work: Work, id?: string): void {
    const { waiting } = this;
    [this.open, this.notices, this.waiting] = [{ id, history: historyOf(work), key: this.opened++ }, [], {}];
    this.settle();
    if (Object.keys(waiting).length > 0) this.add(waiting);
  }

  private save(): void {
    if (!this.open) return;
    const { id: wanted, history } = this.open;
    const id = this.store.save(wanted, keptOf(history.work));
    this.open = { ...this.open, id };
    if (wanted && id !== wanted)
      this.say('Another tab has changed this work too. Both are kept, as two entries under “All scenarios”.');
    if (id === wanted) this.onChange();
    else this.settle();
  }

  /** A tab that has made changes keeps them, even if it makes no more, and what is open here is not deleted from there. */
  private heedOtherTab(): void {
    const { id, history } = this.open ?? {};
    if (id && (this.store.isTaken(id) ? history?.past.length : !this.store.has(id))) this.save();
    else if (!this.open) this.onChange();
  }

  private async followLink(): Promise<void> {
    const { hash } = location;
    // Without its code, so that a reload does not open the link again.
    this.settle(hasCode(hash) ? location.href.slice(0, -hash.length) : undefined);
    if (hasCode(hash)) await this.openCode(hash);
  }

  private settle(address?: string): void {
    const { id, history: own } = this.open ?? {};
    const start = startsOf(this.kit).findIndex(({ files }) => files === own?.work.files);
    history.replaceState({ id, start } satisfies Place, '', address);
    this.onChange();
  }
}

export function titleOf(work: Work): string {
  const { data } = new Source(work.main, textOf(work));
  const name = valueAt(data, [findWord('name', idsIn(data)) ?? 'name']);
  return typeof name === 'string' && name ? name : work.main;
}

export const keptOf = (work: Work): Kept => ({ title: titleOf(work), changed: Date.now(), work });
