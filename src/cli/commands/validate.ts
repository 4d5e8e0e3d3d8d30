import { copiesOf } from '../../engine/roster.js';
import { InputError } from '../../errors.js';
import { load } from '../../scenario/load.js';
import { plural } from '../../words.js';
import { overridesIn } from '../input.js';
import { printJson } from '../output.js';
import { remark, say, warn } from '../terminal.js';

interface Validation {
  file: string;
  valid: boolean;
  errors: string[];
  warnings: string[];
}

export async function validate(args: { scenarios: string[]; set?: string[]; json?: boolean }): Promise<void> {
  const overrides = overridesIn('set', args.set);
  const files = args.scenarios.map((file): Validation => {
    try {
      const { scenario, warnings } = load(file, overrides);
      for (const warning of warnings) warn(warning);
      const size = `${plural(Object.keys(scenario.sides).length, 'side')}, ${plural(copiesOf(scenario).length, 'vehicle')}`;
      if (!args.json) say(`${file} is valid: ${scenario.name} (${size})`);
      return { file, valid: true, errors: [], warnings };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      remark(error.message);
      process.exitCode = 2;
      return { file, valid: false, errors: error.message.split('\n'), warnings: [] };
    }
  });
  if (args.json) await printJson({ format: 1, files });
}
