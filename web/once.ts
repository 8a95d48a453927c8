import { type UseMutationOptions, useMutation } from '@tanstack/react-query';
import { useRef } from 'react';

/**
 * A mutation that makes something and then leaves the page. A second press does nothing, unless the first has failed.
 * `isPending` would not do: it is still false at the second click of a double click, and again before the page has gone.
 */
export function useOnce<Made, Input = void>(options: UseMutationOptions<Made, Error, Input>) {
  const isTaken = useRef(false);
  const mutation = useMutation(options);
  return {
    error: mutation.error,
    isBusy: mutation.isPending || mutation.isSuccess,
    press(input: Input) {
      if (isTaken.current) return;
      isTaken.current = true;
      mutation.mutateAsync(input).catch(() => {
        isTaken.current = false;
      });
    },
  };
}
