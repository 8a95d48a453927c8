// The one step that may be paid for. It can take minutes, so it holds up no save, and outlives its page.
import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Vision } from '../../server/vision/routes.ts';
import { queries, read } from '../api.ts';
import { Button, Failed, Notice } from '../ui/index.ts';
import { api, change, keep, one, targetOf } from './store.ts';

const WATCH_MS = 1000;

export function useGenerate(vision: Vision) {
  const { id } = vision.card;
  const param = { id };
  const generate = useMutation({
    async mutationFn(how: { local?: boolean; regenerate?: boolean }) {
      const now = await change(id, async (saved) => saved);
      if (now.summary?.text !== vision.summary?.text) throw new Error('The summary has changed. Read it again first.');
      return keep(
        await read(api.vision.$post({ json: { action: 'generate', ...targetOf(now), confirmed: true, ...how } })),
      );
    },
    // Even an attempt that fails is noted in the vision, and may have cost something.
    onSettled: (_, error) => {
      const refreshed = queries.invalidateQueries();
      return error && refreshed;
    },
  });
  // One that was begun before this page was opened.
  const isWatching = useQuery({
    queryKey: ['generation', id],
    queryFn: () => read(one.generation.$get({ param })),
    refetchInterval: ({ state }) => (state.data?.writing ? WATCH_MS : false),
    gcTime: 0,
  }).data?.writing;
  useEffect(() => (isWatching ? () => void queries.invalidateQueries() : undefined), [isWatching]);
  const cancel = useMutation({
    mutationFn: () => read(one.generation.$delete({ param })),
    onSuccess: (ended) => queries.setQueryData(['generation', id], ended),
  });
  return { generate, cancel, isWriting: generate.isPending || isWatching === true };
}

/** The way out of a call that is under way, or how the last one went wrong. */
export function GenerationState({ generate, cancel, isWriting }: ReturnType<typeof useGenerate>) {
  if (isWriting) {
    return (
      !generate.variables?.local && (
        <Button busy={cancel.isPending} onClick={() => cancel.mutate()}>
          Cancel the model call
        </Button>
      )
    );
  }
  const wasCancelled = cancel.isSuccess && cancel.submittedAt > generate.submittedAt && !generate.isSuccess;
  if (wasCancelled) return <Notice>Cancelled, and nothing has changed. The request may still be billed.</Notice>;
  return generate.isError && <Failed error={generate.error} />;
}
