import { useSearchParams } from 'react-router';

/** Tabs, filters and pages live in the address, so that a reload or a link shows the same view. */
export function useAddress() {
  const [params, setParams] = useSearchParams();
  return {
    get: (name: string) => params.get(name) || undefined,
    /** Any change but a turn of the page goes back to the first page. */
    set(changes: Record<string, string | undefined>) {
      const next = new URLSearchParams(location.search);
      for (const [name, value] of Object.entries({ page: undefined, ...changes })) {
        if (value) next.set(name, value);
        else next.delete(name);
      }
      setParams(next, { replace: true, preventScrollReset: true });
    },
  };
}
