// `npm run bench` measures every part but the last two. `npm run bench -- engine solver` measures those that are named.

import { availableParallelism, cpus } from 'node:os';
import { abilities } from './abilities.js';
import { against } from './against.js';
import { campaigns } from './campaigns.js';
import { coach } from './coach.js';
import { command, queue, solver, studies } from './commands.js';
import { coverage, deciding } from './coverage.js';
import { distances } from './distances.js';
import { engine, policies, scaling, search } from './fights.js';
import { limits } from './limits.js';
import { pairing } from './pairing.js';
import { catalogues, prices } from './prices.js';
import { sheets } from './sheets.js';
import { brawls, coupe, equals, learning } from './tactics.js';
import { weights } from './weights.js';
import { workbench } from './workbench.js';

const parts = {
  engine,
  abilities,
  campaigns,
  policies,
  learning,
  coupe,
  brawls,
  equals,
  scaling,
  command,
  limits,
  sheets,
  prices,
  catalogues,
  studies,
  pairing,
  coverage,
  deciding,
  solver,
  search,
  queue,
  workbench,
  against,
  weights,
  coach,
  distances,
};
const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(parts, name));
if (unknown) {
  console.error(`There is no part "${unknown}". The parts are: ${Object.keys(parts).join(', ')}`);
  process.exit(2);
}

console.log(`${cpus()[0].model.trim()}, ${availableParallelism()} cores, Node ${process.versions.node}`);
for (const name of named.length > 0 ? named : Object.keys(parts).slice(0, -2)) {
  console.log(`\n${name}`);
  for await (const [what, figure] of parts[name]()) console.log(`  ${what.padEnd(58)} ${figure}`);
}
