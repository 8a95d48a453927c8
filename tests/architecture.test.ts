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

it('imports form no cycle', () => {
  const cleared = new Set();
  const cycles = [];
  const visit = (file, path) => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(' → '));
    else if (!cleared.has(file)) {
      for (const target of importsOf(file, VALUE_IMPORT)) visit(target, [...path, file]);
      cleared.add(file);
    }
  };
  for (const file of files) visit(file, []);
  expect(cycles).toEqual([]);
});
