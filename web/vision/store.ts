// The pages' copy of the saved visions. Every change goes to the server first.
import { useQuery } from '@tanstack/react-query';
import { useSearchParams } from 'react-router';
import type { Vision, visionRoutes } from '../../server/vision/routes.ts';
import { ApiError, client, queries, read } from '../api.ts';
import { recall } from '../remembered.ts';

export const api = client<ReturnType<typeof visionRoutes>>();
export const one = api.visions[':id'];

export const inputOf = ({ session }: Vision) => session.builderState.guidedBuilderV1;

export const pathTo = (page: string, id: string, step?: string): string =>
  `/${page}?${new URLSearchParams({ vision: id, ...(step && { step }) })}`;

export const useProjects = () => useQuery({ queryKey: ['visions'], queryFn: () => read(api.visions.$get()) });

/** The vision in the address, else the one last opened, else the one last edited. */
export function useActive() {
  const visions = useProjects().data?.visions ?? [];
  const named = (id: string | null) => visions.find((card) => card.id === id);
  return named(useSearchParams()[0].get('vision')) ?? named(recall('active')) ?? visions[0];
}

const cached = (id: string) => queries.getQueryData<Vision>(['vision', id]);

/** A slow reply must not put an older revision back. */
function newest(vision: Vision): Vision {
  const known = cached(vision.card.id);
  return known && known.session.revision > vision.session.revision ? known : vision;
}

const fetchVision = async (id: string): Promise<Vision> => newest(await read(one.$get({ param: { id } })));

export const useVision = (id: string) => useQuery({ queryKey: ['vision', id], queryFn: () => fetchVision(id) });

/** Takes in what the server has acknowledged. The navigation follows at once. */
export function keep(acknowledged: Vision): Vision {
  const vision = newest(acknowledged);
  const { card } = vision;
  queries.setQueryData(['vision', card.id], vision);
  queries.setQueryData<ReturnType<typeof useProjects>['data']>(
    ['visions'],
    (list) => list && { ...list, visions: [card, ...list.visions.filter(({ id }) => id !== card.id)] },
  );
  return vision;
}

export const isConflict = (error: unknown) => error instanceof ApiError && error.code === 'conflict';

const queues = new Map<string, Promise<unknown>>();

/**
 * Sends one change after this tab's earlier ones to that vision, so that each starts from the newest revision.
 * If another tab got there first, what it saved is fetched before the refusal is passed on.
 */
export function change<T>(id: string, send: (vision: Vision) => Promise<T>): Promise<T> {
  const sent = (queues.get(id) ?? Promise.resolve()).then(async () => {
    try {
      return await send(cached(id) ?? (await fetchVision(id)));
    } catch (error) {
      if (isConflict(error)) keep(await fetchVision(id));
      throw error;
    }
  });
  queues.set(
    id,
    sent.catch(() => {}),
  );
  return sent;
}

export const targetOf = ({ session: { id, revision } }: Vision) => ({ id, revision });

export type Edit = Omit<Parameters<typeof one.$patch>[0]['json'], 'revision'>;

export const edit = (id: string, fields: Edit) =>
  change(id, async ({ session: { revision } }) =>
    keep(await read(one.$patch({ param: { id }, json: { revision, ...fields } }))),
  );
