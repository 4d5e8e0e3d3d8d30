import { defineConfig } from 'vitest/config';

/** These need no build: they start no command, thread or browser. */
const QUICK = [
  'test/{dice,engine}/*.test.ts',
  'test/redline/rules.test.ts',
  'test/campaigns/{carrying,errors,figures}.test.ts',
  'test/abilities/{conditions,cookbook,redline,results,shelf,values}.test.ts',
  'test/lara/{actions,built-ins,narration,priority,round,rulings,wrecks}.test.ts',
  'test/shadowrun/{abilities,damage,dice,input,manoeuvres,readings,turn}.test.ts',
  'test/scenario/{editor-schema,errors,includes,overrides,rewrite,sheets,spelling,typed-forms}.test.ts',
  'test/scenario/{abilities,loadouts,old-paths,surprises}.test.ts',
  'test/policies/{conditions,goals,house-rules,tactics}.test.ts',
  'test/report/options.test.ts',
  'test/price/{catalogue,model,prices}.test.ts',
  'test/studies/stats.test.ts',
  'test/workbench/{editing,formats}.test.ts',
  'test/contracts/layers.test.ts',
];

export default defineConfig({
  test: {
    globalSetup: ['test/helpers/scratch.ts'],
    projects: [
      // Loading the source afresh for each file would take longer than its tests.
      { name: 'quick', include: QUICK, isolate: false },
      { name: 'slow', include: ['test/**/*.test.ts'], exclude: QUICK },
    ].map((project) => ({
      test: {
        ...project,
        setupFiles: ['test/helpers/no-holes.ts'],
        // Generous, because many tests start the real command or a browser and none measures speed.
        testTimeout: 120_000,
        hookTimeout: 240_000,
      },
    })),
  },
});
