// A review of a page, and of one ten times as tall. Both lie within the 40 screens that the checks will cover.
import assert from 'node:assert';
import { join } from 'node:path';
import fs from 'fs-extra';
import { page } from '../tests/support/studio-script.ts';
import { COMMAND, type Figure, measure, ratio } from './measure.ts';

const PARAGRAPH = '<p>The boat waits at the north jetty, and leaves when the tide has covered the second post.</p>';

/** The colours vary and half the sections have a gradient, so that contrast is read from pictures all the way down. */
function section(n: number): string {
  const colour = `hsl(${n * 37} 60% 92%)`;
  return `<article style="box-sizing:border-box;height:800px;padding:24px;background:${n % 2 ? colour : `linear-gradient(${colour},#fff)`}">
<h3>Crossing ${n}</h3>${PARAGRAPH.repeat(4)}<p><a href="#top">Back to the top</a></p><button>Reserve crossing ${n}</button></article>`;
}

async function review(dir: string, sections: number): Promise<number> {
  const extra = Array.from({ length: sections }, (_, index) => section(index + 1)).join('\n');
  fs.outputFileSync(join(dir, 'site/index.html'), page({ extra }));
  const { stdout, wall } = await measure(dir, [COMMAND, 'review', 'site', '--offline', '--json']);
  const { visual_status, findings } = JSON.parse(stdout);
  const unfinished = findings.filter(({ rule }) => /^(?:page-load|check-failed|check-incomplete)$/.test(rule));
  assert.deepEqual([visual_status, unfinished], ['verified', []]);
  return wall;
}

export async function* height(dir: string): AsyncGenerator<Figure> {
  const usual = await review(dir, 3);
  yield ratio('Reviewing a page of 36 screens, to one of 3.6', await review(dir, 35), usual, 10);
}
