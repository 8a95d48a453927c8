import { roadmap, runRoadmap } from '../../graphs/roadmap.ts';
import { finish } from '../finish.ts';
import type { RunFlags } from '../options.ts';

export const write = (vision: string, flags: RunFlags & { request?: string; live?: boolean }): Promise<void> =>
  finish(flags, roadmap, (options) => runRoadmap({ ...options, vision, request: flags.request, live: flags.live }));
