import { once } from 'node:events';
import { relative, resolve } from 'node:path';
import { watch } from 'chokidar';
import { InputError, messageOf, RunError } from '../errors.js';
import { remark, say, warn } from './terminal.js';

/** An editor may empty a file before it fills it, so a save counts once the file has been still for a moment. */
const SETTLE = { stabilityThreshold: 100, pollInterval: 25 };

/**
 * Does the work, and again whenever one of the files is saved, until it returns false. A save aborts the signal of the
 * work in hand. `files` is asked each time, because a save may have added an include.
 */
export async function onEverySave(
  files: () => string[],
  work: (superseded: AbortSignal) => Promise<boolean>,
): Promise<void> {
  for (;;) {
    const save = new AbortController();
    const saved = once(save.signal, 'abort');
    const paths = new Set(files().map((file) => resolve(file)));
    // An include may be mistyped as a folder, with any number of files in it.
    const ignored = (path: string): boolean => ![...paths].some((file) => file.startsWith(resolve(path)));
    const watcher = watch([...paths], { ignoreInitial: true, ignored, awaitWriteFinish: SETTLE });
    watcher.on('all', (_, path) => paths.has(resolve(path)) && save.abort(path));
    watcher.on('error', (error) => warn(`A save may go unnoticed: ${messageOf(error)}`));
    try {
      // Before the files are read, so that no save falls between the two.
      await new Promise<void>((ready) => watcher.once('ready', ready));
      const going = await work(save.signal).catch((error) => {
        if (error instanceof InputError || error instanceof RunError) remark(error.message);
        else if (error !== save.signal.reason) throw error;
        return true;
      });
      if (!going) return;
      if (!save.signal.aborted) say('\nWatching for a save. Ctrl-C stops.');
      await saved;
      say(`\n${relative('.', save.signal.reason)} changed.\n`);
    } finally {
      await watcher.close();
    }
  }
}
