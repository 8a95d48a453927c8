import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter, RouterProvider } from 'react-router';
import { Crashed, NotFound } from './shell/problems.tsx';
import { Shell } from './shell/shell.tsx';
import { applyTheme, chosenTheme } from './shell/theme.tsx';

// The server is on this machine: being offline changes nothing, and a refusal would only be repeated.
const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
});

const pages = [{ path: '*', element: <NotFound /> }];

const router = createBrowserRouter([
  { element: <Shell />, children: [{ errorElement: <Crashed />, children: pages }] },
]);

applyTheme(chosenTheme());
createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <RouterProvider router={router} />
  </QueryClientProvider>,
);
