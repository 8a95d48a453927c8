import { lazy, Suspense } from 'react';
import type { RouteObject } from 'react-router';
import { Loading } from '../ui/index.ts';
import { BrainConsole } from './console.tsx';

// The Markdown renderer is large, and only this page needs it.
const SystemDesign = lazy(() =>
  import('./design.tsx').catch((cause) => {
    throw new Error('It could not be fetched. The workspace was stopped or updated after this tab was opened.', {
      cause,
    });
  }),
);

export const adminPages: RouteObject[] = [
  { path: 'admin/console', Component: BrainConsole },
  {
    path: 'design',
    element: (
      <Suspense fallback={<Loading />}>
        <SystemDesign />
      </Suspense>
    ),
  },
];
