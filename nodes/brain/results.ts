import { basename, extname, join } from 'node:path';
import { readStored, slug } from '../../runtime/stored.ts';
import { BrainResult } from './state.ts';

/** Where a pitch's result is kept, relative to its run. */
export const resultPath = (index: number, name: string): string =>
  `results/${index + 1}-${slug(basename(name, extname(name)))}.json`;

export const readResult = (path: string): BrainResult =>
  readStored(path, BrainResult, 'result of "stagecraft brain run"');

export const readResults = (dir: string, paths: readonly string[]): BrainResult[] =>
  paths.map((path) => readResult(join(dir, path)));
