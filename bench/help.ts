import assert from 'node:assert';
import { join } from 'node:path';
import fs from 'fs-extra';
import { COMMAND, type Figure, inTurns, measure, ratio } from './measure.ts';

export async function* help(dir: string): AsyncGenerator<Figure> {
  fs.writeFileSync(join(dir, 'empty.js'), '');
  const [ours, bare] = await inTurns(
    21,
    async () => {
      const { stdout, wall } = await measure(dir, [COMMAND, '--help']);
      assert.match(stdout, /^Usage: stagecraft/);
      return wall;
    },
    async () => (await measure(dir, ['empty.js'])).wall,
  );
  yield ratio('`--help`, to Node on an empty file', ours, bare, 2);
}
