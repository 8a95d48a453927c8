// The CPU time of a full inspection, against axe-core plus Impeccable on the same pages. Linux only.
// Usage: npm run bench:gate -- ROOT[:PAGE]...    Exits with 1 when the inspection takes more.
import { fileURLToPath } from 'node:url';
import { findBrowser } from '../browser/find.ts';
import { findImpeccable } from '../browser/impeccable.ts';
import { serveFolder } from '../browser/serve.ts';
import { cpuSeconds } from './gate-cpu.ts';

const targets = process.argv.slice(2).map((target) => target.split(':'));
if (targets.length === 0 || process.platform !== 'linux' || !findBrowser() || !findImpeccable()) {
  console.error('Usage: npm run bench:gate -- ROOT[:PAGE]...');
  console.error('It needs Linux, a browser, and impeccable on the PATH or named by STAGECRAFT_IMPECCABLE.');
  process.exit(2);
}

const servers = await Promise.all(targets.map(([root = '']) => serveFolder(root)));
const urls = servers.map(({ url }, index) => url + (targets[index]?.[1] ?? ''));
const contender = fileURLToPath(new URL('gate-contender.ts', import.meta.url));
const measure = (tool: string) => cpuSeconds(process.execPath, ['--import', 'tsx', contender, tool, ...urls]);

try {
  const startUp = await measure('nothing');
  const perPage = async (tool: string) => ((await measure(tool)) - startUp) / urls.length;
  const [stagecraft, axe, impeccable] = [
    await perPage('stagecraft'),
    await perPage('axe'),
    await perPage('impeccable'),
  ];
  const ratio = stagecraft / (axe + impeccable);
  console.log(`CPU seconds per page at both viewports, over ${urls.length}, less ${startUp.toFixed(1)} s of start-up:`);
  for (const [tool, seconds] of Object.entries({ stagecraft, axe, impeccable }))
    console.log(`  ${tool.padEnd(12)}${seconds.toFixed(2)}`);
  console.log(`Stagecraft takes ${ratio.toFixed(2)} of the time of the other two together.`);
  process.exitCode = ratio <= 1 ? 0 : 1;
} finally {
  await Promise.all(servers.map((server) => server.close()));
}
