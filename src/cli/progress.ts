import bars from 'cli-progress';
import { whole } from '../words.js';

/** Quick work finishes before a bar would be worth the flicker. */
const QUIET_MILLIS = 1000;

/** A bar on stderr with the time left. Where that is not a terminal, a line every few seconds. */
export class Progress {
  private readonly started = performance.now();
  private readonly bar = new bars.SingleBar({
    format: (options, { progress, value, total, eta }) =>
      `${bars.Format.BarFormat(progress, options)} ${Math.floor(100 * progress)}% · ${whole(value)} of ${whole(total)} fights` +
      // There is no estimate until the bar has moved.
      (eta > 0 ? ` · ${bars.Format.TimeFormat(eta, options, 1)} left` : ''),
    barCompleteChar: '█',
    barIncompleteChar: '░',
    barsize: 24,
    etaBuffer: 100,
    clearOnComplete: true,
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: 5000,
    // Otherwise it takes Ctrl-C for itself.
    gracefulExit: false,
  });
  private showing = false;

  update(done: number, total: number): void {
    // A search learns how long it is as it goes.
    this.bar.setTotal(total);
    if (this.showing) this.bar.update(done);
    if (done === total) this.clear();
    else if (!this.showing && performance.now() - this.started > QUIET_MILLIS) {
      this.bar.start(total, done);
      this.showing = true;
    }
  }

  clear(): void {
    if (this.showing) this.bar.stop();
    this.showing = false;
  }
}
