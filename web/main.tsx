import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter, RouterProvider } from 'react-router';
import { adminPages } from './admin/pages.tsx';
import { queries } from './api.ts';
import { labPages } from './lab/pages.tsx';
import { runPages } from './runs/pages.tsx';
import { Crashed, NotFound } from './shell/problems.tsx';
import { Shell } from './shell/shell.tsx';
import { applyTheme, chosenTheme } from './shell/theme.tsx';
import { hasUnsaved } from './vision/drafts.ts';
import { visionPages } from './vision/pages.tsx';

const pages = [...visionPages, ...adminPages, ...runPages, ...labPages, { path: '*', element: <NotFound /> }];

const router = createBrowserRouter([
  { element: <Shell />, children: [{ errorElement: <Crashed />, children: pages }] },
]);

applyTheme(chosenTheme());
addEventListener('beforeunload', (event) => hasUnsaved() && event.preventDefault());
createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <RouterProvider router={router} />
  </QueryClientProvider>,
);
