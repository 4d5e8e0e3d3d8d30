/** A map for a handful of a game's or a scenario's words, which it finds in a fraction of the time that a Map takes. */
export class Few<T> {
  private readonly words: string[];
  private readonly items: T[];

  constructor(entries: readonly (readonly [string, T])[]) {
    this.words = entries.map(([word]) => word);
    this.items = entries.map(([, item]) => item);
  }

  get(word: string): T | null {
    const { words } = this;
    for (let place = 0; place < words.length; place++) if (words[place] === word) return this.items[place];
    return null;
  }
}
