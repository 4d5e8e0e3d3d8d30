import { encountersOf, isCampaign } from '../../engine/campaign/encounters.js';
import { copiesOf } from '../../engine/roster.js';
import type { Scenario } from '../../engine/scenario.js';
import { InputError } from '../../errors.js';
import { hasSides, PART_KINDS } from '../../scenario/catalogue.js';
import { load } from '../../scenario/load.js';
import { plural } from '../../words.js';
import { overridesIn } from '../input.js';
import { printJson } from '../output.js';
import { remark, say, warn } from '../terminal.js';

interface Validation {
  file: string;
  valid: boolean;
  /** The ruleset file that was run to check it. */
  ran?: string;
  errors: string[];
  warnings: string[];
}

function sizeOf(scenario: Scenario): string {
  const { sides, catalogue } = scenario;
  const vehicles = plural(copiesOf(scenario).length, 'vehicle');
  const fight = isCampaign(scenario)
    ? [`a party of ${vehicles}`, plural(encountersOf(scenario).length, 'encounter')]
    : [plural(Object.keys(sides).length, 'side'), vehicles];
  const parts = catalogue && `a catalogue of ${plural(PART_KINDS.flatMap((kind) => catalogue[kind]).length, 'part')}`;
  return [...(hasSides(scenario) ? fight : []), ...(parts ? [parts] : [])].join(', ');
}

export async function validate(args: { scenarios: string[]; set?: string[]; json?: boolean }): Promise<void> {
  const overrides = overridesIn('set', args.set);
  const files = args.scenarios.map((file): Validation => {
    try {
      const { ruleset, scenario, warnings } = load(file, overrides);
      for (const warning of warnings) warn(warning);
      const size = sizeOf(scenario);
      if (!args.json) say(`${file} is valid: ${scenario.name} (${size})`);
      const ran = ruleset.code && ruleset.id;
      if (ran && !args.json) say(`Its ruleset, ${ran}, is a program, and was run to check it. No fight was played.`);
      return { file, valid: true, ran, errors: [], warnings };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      remark(error.message);
      process.exitCode = 2;
      return { file, valid: false, errors: error.message.split('\n'), warnings: [] };
    }
  });
  if (args.json) await printJson({ format: 1, files });
}
