// Work in the browser's storage, which other tabs write to as well.

import { type Kept, keptIn, keptText } from './work.js';

const PREFIX = 'chaselab.work.';

/** Each piece of work has a key of its own, and a tab replaces only what it has itself read or written there. */
export class Store {
  private readonly seen = new Map<string, string>();
  private readonly refused = new Map<string, Kept>();

  /** Even asking for the storage throws, where the browser forbids it. */
  constructor(private readonly storage: () => Storage) {}

  /** The latest first. What this version cannot read is left out, and left alone. */
  list(): [id: string, kept: Kept][] {
    const keys =
      this.attempt((storage) => Array.from({ length: storage.length }, (_, place) => storage.key(place))) ?? [];
    const ids = keys.flatMap((key) => (key?.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    return [...new Set([...ids, ...this.refused.keys()])]
      .flatMap((id): [string, Kept][] => {
        const kept = this.peek(id);
        return kept ? [[id, kept]] : [];
      })
      .sort(([, a], [, b]) => b.changed - a.changed);
  }

  open(id: string): Kept | undefined {
    const text = this.textAt(id);
    if (text && !this.refused.has(id)) this.seen.set(id, text);
    return this.peek(id);
  }

  /** It gives the id that it used, which is a new one if another tab has changed the one that is wanted. */
  save(wanted: string | undefined, kept: Kept): string {
    const id = wanted && !this.isTaken(wanted) ? wanted : crypto.getRandomValues(new Uint32Array(2)).join('-');
    const text = keptText(kept);
    const isStored = this.attempt((storage) => storage.setItem(PREFIX + id, text) ?? true) ?? false;
    if (wanted) this.refused.delete(wanted);
    if (isStored) this.seen.set(id, text);
    else this.refused.set(id, kept);
    return id;
  }

  /** Another tab has changed it since this one last looked. */
  isTaken(id: string): boolean {
    const text = this.textAt(id);
    return text !== undefined && text !== this.seen.get(id);
  }

  has(id: string): boolean {
    return this.refused.has(id) || this.textAt(id) !== undefined;
  }

  remove(id: string): void {
    this.refused.delete(id);
    this.attempt((storage) => storage.removeItem(PREFIX + id));
  }

  /** Some work would be lost with this page. */
  get holdsUnstored(): boolean {
    return this.refused.size > 0;
  }

  /** False if the browser refused it, so that it lasts only as long as this page. */
  isStored(id: string): boolean {
    return !this.refused.has(id);
  }

  private peek(id: string): Kept | undefined {
    return this.refused.get(id) ?? this.attempt(() => keptIn(JSON.parse(this.textAt(id) ?? '')));
  }

  private textAt(id: string): string | undefined {
    return this.attempt((storage) => storage.getItem(PREFIX + id)) ?? undefined;
  }

  private attempt<T>(use: (storage: Storage) => T): T | undefined {
    try {
      return use(this.storage());
    } catch {
      return undefined;
    }
  }
}
