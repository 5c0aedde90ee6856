import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** Tests that need a program besides Node have a command of their own. */
const project = (name, include, exclude = []) => ({
  extends: true,
  test: { name, include: [`${include}/**/*.test.ts`], exclude },
});

export default defineConfig({
  test: {
    // Many tests wait for a clock or another process, so fewer workers would leave a core idle.
    maxWorkers: availableParallelism() + 1,
    // No test measures time. These only end one that hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
    projects: [
      project('unit', 'test', ['test/web/**', 'test/postgres/**']),
      project('browser', 'test/web'),
      project('postgres', 'test/postgres'),
    ],
  },
});
