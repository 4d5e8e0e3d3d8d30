// The script of a run's report. The page starts its workers from this same text, so the engine is in the file once.

import { type JSX, render } from 'preact';
import { messageOf } from '../../errors.js';
import { rulesetSent } from '../../runner/sent.js';
import { Report } from '../components.js';
import type { Run } from '../page.js';
import { runPage } from '../run.js';
import { unpacked } from './packing.js';
import { WhatIf } from './what-if.js';
import { pageHost, serve, Workers } from './workers.js';

async function start(script: string): Promise<void> {
  const run: Run = JSON.parse(await unpacked(document.getElementById('run')?.textContent ?? ''));
  const root = document.getElementById('report') as HTMLElement;
  root.replaceChildren();
  render(viewOf(run, script), root);
}

function viewOf(run: Run, script: string): JSX.Element {
  try {
    const ruleset = rulesetSent(run.result.scenario.ruleset, run.code, pageHost);
    return <WhatIf ruleset={ruleset} run={run} executor={new Workers(script)} />;
  } catch (error) {
    const notice = `This page cannot try changes or tell other fights. ${messageOf(error)}`;
    return <Report page={{ ...runPage(null, run.result, run.command), notice }} />;
  }
}

if (typeof document === 'undefined') serve();
else start(document.currentScript?.textContent ?? '');
