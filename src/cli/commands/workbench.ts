import { join, parse } from 'node:path';
import { pluginsOf } from '../../engine/scenario.js';
import { RunError } from '../../errors.js';
import { reasonFor } from '../../scenario/paths.js';
import { workbenchHtml } from '../../workbench/pack.js';
import { checkOutputs, replaceFile } from '../files.js';
import { loadAll } from '../input.js';
import { say, warn } from '../terminal.js';

export async function workbench(args: { scenario?: string; out?: string; open?: boolean }): Promise<void> {
  const [given] = args.scenario === undefined ? [] : loadAll([args.scenario], {}, () => {});
  const file = args.out ?? join('reports', given ? `${parse(given.file).name}-workbench.html` : 'workbench.html');
  const text = workbenchHtml(given);
  checkOutputs([file], given?.files ?? []);
  for (const plugin of given ? pluginsOf(given.scenario) : [])
    warn(`The workbench never runs a plugin, so it will ask for another policy in place of ${plugin}.`);
  try {
    replaceFile(file, text);
  } catch (error) {
    throw new RunError(`cannot write ${file}: ${reasonFor(error)}`);
  }
  say(`Workbench: ${file}\nOpen it in a browser, send it to someone, or put it on any website. It needs no network.`);
  if (args.open) await (await import('../browser.js')).openInBrowser(file);
}
