import type { RouteObject } from 'react-router';
import { BuildNotes } from './build-notes.tsx';
import { Builder } from './builder.tsx';
import { History } from './history.tsx';
import { Projects } from './projects.tsx';
import { Results } from './results.tsx';
import { Strategy } from './strategy.tsx';

export const visionPages: RouteObject[] = [
  { path: 'projects', Component: Projects },
  { path: 'builder', Component: Builder },
  { path: 'strategy', Component: Strategy },
  { path: 'results', Component: Results },
  { path: 'history', Component: History },
  { path: 'build-notes', Component: BuildNotes },
];
