import { onlineManager, QueryClient, useQuery } from '@tanstack/react-query';
import type { Hono } from 'hono';
import { hc } from 'hono/client';
import { useSyncExternalStore } from 'react';
import type { workspaceRoutes } from '../server/app.ts';
import type { ErrorBody } from '../server/http.ts';

// The server is on this machine: a request is always worth sending, and a refusal would only be repeated.
// "Online" means that it answered the last request. When it is back, every page reads afresh.
export const queries = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always', refetchOnReconnect: true },
    mutations: { networkMode: 'always' },
  },
});

export class ApiError extends Error {
  constructor(
    /** 0 when the server could not be reached. */
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const isUnreachable = (error: unknown) => error instanceof ApiError && error.status === 0;
export const isMissing = (error: unknown) => error instanceof ApiError && error.status === 404;

/** A client whose paths, requests and replies are typed by a group of the server's routes. */
// biome-ignore lint/suspicious/noExplicitAny: this is the bound that hono/client asks for
export const client = <Routes extends Hono<any, any, any>>() => hc<Routes>('/api');

type Reply = { ok: boolean; status: number; json(): Promise<unknown> };

/** The reply's body, or an ApiError with the server's own words. */
export async function read<R extends Reply>(request: Promise<R>): Promise<Awaited<ReturnType<R['json']>>> {
  const reply = await request.catch(() => {
    onlineManager.setOnline(false);
    throw new ApiError(0, 'unreachable', 'The workspace does not answer. Is "stagecraft serve" still running?');
  });
  onlineManager.setOnline(true);
  if (reply.ok) return (await reply.json()) as Awaited<ReturnType<R['json']>>;
  const { error } = (await reply.json().catch(() => ({}))) as Partial<ErrorBody>;
  throw new ApiError(reply.status, error?.code ?? 'internal', error?.message ?? `The server answered ${reply.status}.`);
}

const api = client<ReturnType<typeof workspaceRoutes>>();

const WATCH_MS = 2000;

export const useConnected = () => useSyncExternalStore(onlineManager.subscribe, () => onlineManager.isOnline());

/** Watched while the server is away, and while a run holds a share of the daily limit. */
export function useWorkspace() {
  const isConnected = useConnected();
  return useQuery({
    queryKey: ['workspace'],
    queryFn: () => read(api.workspace.$get()),
    refetchInterval: ({ state }) => (!isConnected || state.data?.today.heldUsd ? WATCH_MS : false),
  });
}

/** Call after whatever may have been paid for. */
export const refreshSpend = () => void queries.invalidateQueries({ queryKey: ['workspace'] });
