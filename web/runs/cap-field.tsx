import { useWorkspace } from '../api.ts';
import { dollars } from '../format.ts';
import { TextField } from '../ui/index.ts';

export const textIn = (form: FormData, name: string) => String(form.get(name) ?? '').trim() || undefined;

export const numberIn = (form: FormData, name: string) => (textIn(form, name) ? Number(form.get(name)) : undefined);

/** The `maxUsd` of a form that starts or resumes a paid run. */
export function CapField({ usual }: { usual?: number }) {
  const today = useWorkspace().data?.today;
  const left = today && Math.max(0, today.limitUsd - today.spentUsd - today.heldUsd);
  return (
    <TextField
      name="maxUsd"
      type="number"
      min="0.01"
      step="any"
      defaultValue={usual || undefined}
      label="Spend cap, in dollars"
      hint={`For the whole run. ${left === undefined ? '' : `${dollars(left)} is left of today's limit.`}`}
    />
  );
}
