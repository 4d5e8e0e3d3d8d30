import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Scenario } from '../../engine/scenario.js';
import type { RunResult } from '../../results/result.js';
import type { Run } from '../page.js';
import { scenarioYaml } from '../setup.js';
import { bundleOf, codeOf, fileStem } from './code.js';
import { isSame, optionsOf } from './draft.js';
import { Copy, download } from './giving.js';

interface Props {
  run: Run;
  /** It is missing while a value is invalid. */
  scenario?: Scenario;
  /** It is missing until all its fights are played. */
  result?: RunResult;
}

/** Each of these gives the page's numbers again, somewhere else. */
export function Takeaway({ run, scenario, result }: Props): JSX.Element {
  const [made, setMade] = useState<{ scenario: Scenario; code: string }>();
  useEffect(() => {
    // One that is too large for a code can still be saved.
    if (scenario)
      codeOf(bundleOf(scenario, run)).then(
        (code) => setMade({ scenario, code }),
        () => {},
      );
  }, [scenario]);
  const options = scenario && optionsOf(run, scenario);
  const stem = `${fileStem(run.result.scenario.name)}-what-if`;
  return (
    <div class="takeaway">
      <h3>Take it with you</h3>
      <button
        type="button"
        disabled={!scenario}
        onClick={() => scenario && download(`${stem}.yaml`, scenarioYaml(scenario))}
      >
        Save YAML
      </button>
      <button
        type="button"
        disabled={!result}
        onClick={() => download(`${stem}.json`, JSON.stringify(result, null, 2))}
      >
        Save JSON
      </button>
      <Copy text={made?.scenario === scenario ? made?.code : undefined}>Copy code for a workbench</Copy>
      {/* Without the command, nothing says how the scenario differs from any file. */}
      {run.command && <Copy text={options}>Copy as --set</Copy>}
      {run.command && scenario && !isSame(scenario, run.result.scenario) && <pre>{options}</pre>}
    </div>
  );
}
