import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, it } from 'vitest';
import { listTree } from '../runtime/files.ts';
import { packagePath } from '../runtime/package.ts';

/** A folder may import from itself and from those after it. */
const LAYERS = ['web', 'cli', 'server', 'graphs', 'nodes', 'browser', 'runtime'];
/** The browser layer knows no model and no run. */
const NOT_FOR_BROWSER = /^runtime\/(journal|models|roles)\//;

const layerOf = (file) => LAYERS.indexOf(file.split('/')[0]);

const files = LAYERS.flatMap((layer) => listTree(packagePath(layer), `${layer}/`)).filter((file) =>
  /\.tsx?$/.test(file),
);

const importsOf = (file, pattern) =>
  [...readFileSync(packagePath(file), 'utf8').matchAll(pattern)].map(([, path]) =>
    posix.join(posix.dirname(file), path),
  );

const ANY_IMPORT = /(?:from |import\()'(\.[^']+\.tsx?)'/g;
/** Type-only imports vanish at run time, so they cannot form a cycle. */
const VALUE_IMPORT = /^(?:import|export) (?!type )[^;']*from '(\.[^']+\.tsx?)'/gm;

it('imports run one way', () => {
  const edges = files.flatMap((file) => importsOf(file, ANY_IMPORT).map((target) => [file, target]));
  expect(edges.length).toBeGreaterThan(100);
  const wrong = edges.filter(
    ([file, target]) =>
      layerOf(target) < layerOf(file) || (file.startsWith('browser/') && NOT_FOR_BROWSER.test(target)),
  );
  expect(wrong).toEqual([]);
});

it('the pages know only the types of the server', () => {
  const pages = files.filter((file) => file.startsWith('web/'));
  const outside = (pattern) => pages.flatMap((file) => importsOf(file, pattern)).filter((to) => !to.startsWith('web/'));
  expect(outside(ANY_IMPORT).length).toBeGreaterThan(0);
  expect(outside(ANY_IMPORT).filter((target) => !target.startsWith('server/'))).toEqual([]);
  expect(outside(VALUE_IMPORT)).toEqual([]);
});

function cyclesAmong(nodes, targetsOf) {
  const cleared = new Set();
  const cycles = [];
  const visit = (node, path) => {
    if (path.includes(node)) cycles.push([...path.slice(path.indexOf(node)), node].join(' → '));
    else if (!cleared.has(node)) {
      for (const target of targetsOf(node)) visit(target, [...path, node]);
      cleared.add(node);
    }
  };
  for (const node of nodes) visit(node, []);
  return cycles;
}

it('imports form no cycle', () => expect(cyclesAmong(files, (file) => importsOf(file, VALUE_IMPORT))).toEqual([]));

it('no two domains import each other, directly or through a third, and what they share imports none', () => {
  const domainOf = (file) => /^nodes\/([^/]+)\//.exec(file)?.[1];
  const usedBy = (domain) =>
    new Set(
      files
        .filter((file) => domainOf(file) === domain)
        .flatMap((file) => importsOf(file, ANY_IMPORT).map(domainOf))
        .filter((other) => other && other !== domain),
    );
  expect(usedBy('studio')).toContain('site');
  expect(cyclesAmong(new Set(files.map(domainOf).filter(Boolean)), usedBy)).toEqual([]);
  expect([...usedBy('site')]).toEqual([]);
});

it('the runtime names no domain, and no role of one', () => {
  const named = /\b(studio|brain|lab|roadmap|design.system|pitch|planner|builder|evaluator|visual.director)\b/i;
  // stagecraft.yaml is read as one file, and has a "lab" section.
  const setting = /\bconfig\.lab\b|^ {2}lab: /;
  const lines = files
    .filter((file) => file.startsWith('runtime/'))
    .flatMap((file) =>
      readFileSync(packagePath(file), 'utf8')
        .split('\n')
        .map((line) => ({ file, line })),
    );
  expect(lines.filter(({ line }) => named.test(line.replace(setting, '').replace(/([a-z])([A-Z])/g, '$1 $2')))).toEqual(
    [],
  );
});
