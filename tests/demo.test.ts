import { expect, it } from 'vitest';
import { expectAcceptedDemo } from './support/demo.ts';
import { workspace } from './support/workspace.ts';

// In the browser that users get. The default tier makes the same checks on the demo of the packed release, in proof/install.test.ts.
it('the demo takes its pitch to an accepted site with no key, and says what was replayed', {
  tags: ['extended'],
  timeout: 400_000,
}, async () => {
  const space = workspace({}, { STAGECRAFT_BROWSER: process.env.STAGECRAFT_BROWSER ?? '' });
  expectAcceptedDemo(space, await space.cli('demo', '--run-id', 'run'));
  expect((await space.cli('verify', 'run')).code).toBe(0);
});
