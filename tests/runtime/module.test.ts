import { join } from 'node:path';
import { expect, it } from 'vitest';
import { importModule } from '../../runtime/module.ts';
import { tempDir } from '../support/workspace.ts';

it("a user's module gets zod where none is installed, and their own where one is", async () => {
  const bare = tempDir({
    'a.ts': "import { z } from 'zod'; import { int } from 'zod/v4'; export const n = z.int().parse(int().parse(7));",
  });
  expect((await importModule(join(bare, 'a.ts'))).n).toBe(7);
  const own = tempDir({
    'a.ts': "export { n } from 'zod';",
    'node_modules/zod/package.json': '{ "type": "module", "main": "index.js" }',
    'node_modules/zod/index.js': 'export const n = 3;',
  });
  expect((await importModule(join(own, 'a.ts'))).n).toBe(3);
});
