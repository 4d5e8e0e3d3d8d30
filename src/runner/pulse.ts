/**
 * A few shared numbers in which a worker says which plugin it is inside. The main thread can read them even when
 * that plugin has hung the worker or ended it.
 */
export class Pulse {
  /** How many calls there have been, the length of the plugin's path (0 if none is running), the trial, and the path. */
  private readonly cells: Int32Array;
  private written = '';

  constructor(readonly buffer = new SharedArrayBuffer(4 * 1024)) {
    this.cells = new Int32Array(buffer);
  }

  /** A trial of −1 means that the plugin is being loaded. */
  enter(plugin: string, trial: number): void {
    if (plugin !== this.written) {
      for (let at = 0; at < plugin.length; at++) this.cells[3 + at] = plugin.charCodeAt(at);
      this.written = plugin;
    }
    this.cells[0]++;
    this.cells[1] = plugin.length;
    this.cells[2] = trial;
  }

  leave(): void {
    this.cells[1] = 0;
  }

  read(): { calls: number; plugin: string; trial: number } {
    const [calls, length, trial] = this.cells;
    return { calls, plugin: String.fromCharCode(...this.cells.subarray(3, 3 + length)), trial };
  }
}
