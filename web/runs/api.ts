import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import type { runRoutes } from '../../server/runs/routes.ts';
import { client, read } from '../api.ts';

export const { runs } = client<ReturnType<typeof runRoutes>>();
export const oneRun = runs[':id'];

export type Run = Exclude<InferResponseType<typeof oneRun.$get>, { status: 'damaged' }>;
export type RunRow = InferResponseType<typeof runs.$get>['items'][number];
export type Studio = NonNullable<Run['studio']>;
export type Snapshot = Studio['snapshots'][number];

/** A run that stands still is watched too, since a terminal can resume it. */
export const refreshFor = (status: RunRow['status'] | undefined) =>
  status === 'running' ? 1000 : status === 'finished' || status === undefined ? false : 3000;

export const useRun = (id: string) =>
  useQuery({
    queryKey: ['run', id],
    queryFn: () => read(oneRun.$get({ param: { id } })),
    refetchInterval: ({ state }) => refreshFor(state.data?.status),
  });

export const useRuns = (query: Parameters<typeof runs.$get>[0]['query']) =>
  useQuery({
    queryKey: ['runs', query],
    queryFn: () => read(runs.$get({ query })),
    // With no list yet, each try would swap the failure for a skeleton.
    refetchInterval: ({ state }) => (state.data ? 3000 : false),
    placeholderData: keepPreviousData,
  });

/** A part of a run, read again whenever its journal grows. */
export const useRunPart = <T>(run: Run, key: readonly unknown[], queryFn: () => Promise<T>) =>
  useQuery({ queryKey: ['run-part', run.runId, run.events, ...key], queryFn, placeholderData: keepPreviousData });

export const runPath = (runId: string) => `/runs/${encodeURIComponent(runId)}`;
export const diffPath = (runId: string, other?: string) =>
  `${runPath(runId)}/diff${other ? `?${new URLSearchParams({ with: other })}` : ''}`;
export const labPath = (runId: string) => `/admin/lab/runs/${encodeURIComponent(runId)}`;

export const fileUrl = (runId: string, path: string) => `/api${runPath(runId)}/file?${new URLSearchParams({ path })}`;

export const differenceUrl = (runId: string, before: string, after: string) =>
  `/api${runPath(runId)}/difference?${new URLSearchParams({ before, after })}`;
