import { it } from 'vitest';
import { packagePath } from '../../runtime/package.ts';
import { EXAMPLES, tourExample } from '../support/example-workflows.ts';
import { tempDir } from '../support/workspace.ts';

// tests/proof/install.test.ts does the same with the installed package.
it.for(Object.keys(EXAMPLES))('%s runs in a folder that has no packages', { tags: ['extended'] }, (name) =>
  tourExample(name, [process.execPath, packagePath('dist/stagecraft.js')], tempDir(), { PATH: process.env.PATH }),
);
