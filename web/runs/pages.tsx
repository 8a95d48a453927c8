import type { RouteObject } from 'react-router';
import { CallPage } from './call.tsx';
import { DiffPage } from './diff.tsx';
import { RunList } from './list.tsx';
import { RunPage } from './run.tsx';
import { StartRun } from './start.tsx';

export const runPages: RouteObject[] = [
  { path: 'runs', element: <RunList /> },
  { path: 'runs/new', element: <StartRun /> },
  { path: 'runs/:id', element: <RunPage /> },
  { path: 'runs/:id/diff', element: <DiffPage /> },
  { path: 'runs/:id/calls/:name', element: <CallPage /> },
];
