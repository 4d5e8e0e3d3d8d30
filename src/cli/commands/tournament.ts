import { isCampaign } from '../../engine/campaign/encounters.js';
import { InputError } from '../../errors.js';
import { tournamentPage } from '../../report/strategy/tournament.js';
import { variantRows } from '../../report/studies/rows.js';
import { valuesIn } from '../../studies/axes.js';
import { OWN, tournament as play, usualEntrants } from '../../studies/tournament.js';
import { forOption, sideOf } from '../../studies/variants.js';
import { flags, type StudyArguments, study, vetted } from '../study.js';

export function tournament(args: StudyArguments & { policies?: string[]; against?: string }): Promise<void> {
  const own = [...flags('policies', args.policies), ...flags('against', args.against)];
  return study('tournament', args, own, async ({ runner, loaded, options, context }) => {
    const { scenario } = loaded;
    if (isCampaign(scenario))
      throw new InputError(
        "A tournament pits two sides' policies against each other, and a campaign's enemies change from fight to fight. " +
          `To compare the party's, use: chaselab sweep --vary "${options.side}.policy=*", or chaselab coach`,
      );
    const other = Object.keys(scenario.sides).find((id) => id !== options.side);
    const against = sideOf(scenario, args.against ?? other, '--against');
    const entrants = forOption('--policies', () => {
      const typed = args.policies?.flatMap(valuesIn) ?? usualEntrants(loaded.ruleset);
      const named = typed.map((each) => (String(each).toLowerCase() === OWN ? OWN : each));
      for (const policy of named) if (policy !== OWN) vetted(loaded, { [`sides.${against}.policy`]: policy });
      return named;
    });
    const json = await play(runner, loaded, entrants, { ...options, against });
    return { json, page: tournamentPage(json, context), rows: variantRows(json) };
  });
}
