// Reviews every page of the workspace, empty and full, in light and dark. Names given as arguments choose among them.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fs from 'fs-extra';
import { runReview } from '../graphs/review.ts';
import { startServer } from '../server/serve.ts';
import { sampleRuns, sampleVisions } from './sample-workspace.ts';

const EMPTY = ['/projects', '/builder', '/admin/console', '/runs', '/admin/lab'];

const root = fs.mkdtempSync(join(tmpdir(), 'stagecraft-pages-'));
const filled = { ...(await sampleVisions(join(root, 'full'))), ...(await sampleRuns(join(root, 'full'))) };
const full = await startServer({ out: join(root, 'full'), port: 0, live: true });
const empty = await startServer({ out: join(root, 'empty'), port: 0 });
try {
  const wanted = process.argv.slice(2);
  const pages = [
    ...Object.entries(filled).map(([name, path]) => [name, full.url + path] as const),
    ...EMPTY.map((path) => [`empty-${path.split('/').at(-1)}`, empty.url + path] as const),
  ].filter(([name]) => wanted.length === 0 || wanted.includes(name));
  const views = pages.flatMap(([name, url]) =>
    ['light', 'dark'].map((theme) => ({
      name: `${name}, ${theme}`,
      url: `${url}${url.includes('?') ? '&' : '?'}theme=${theme}`,
    })),
  );
  const { report, dir } = await runReview({ targets: views.map(({ url }) => url), offline: true });
  report.targets.forEach(({ findings, visual_status }, index) => {
    console.log(`${views[index]?.name}: ${visual_status}, ${findings.length} found`);
    for (const { severity, rule, selector, message } of findings)
      console.log(`  ${severity} ${rule} ${selector}: ${message}`);
    if (visual_status !== 'verified' || findings.some(({ severity }) => severity === 'primary')) process.exitCode = 1;
  });
  console.log(`The report is in ${dir}`);
} finally {
  await Promise.all([full.close(), empty.close()]);
  fs.removeSync(root);
}
