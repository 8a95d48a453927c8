import { useWorkspace } from '../api.ts';
import { dollars } from '../format.ts';
import { TextField } from '../ui/index.ts';

export const textIn = (form: FormData, name: string) => String(form.get(name) ?? '').trim() || undefined;

export const numberIn = (form: FormData, name: string) => (textIn(form, name) ? Number(form.get(name)) : undefined);

const leftInWords = (left: number) =>
  left > 0
    ? `${dollars(left)} is left of today's limit.`
    : "Nothing is left of today's limit, which starts again at midnight UTC.";

/** The `maxUsd` of a form that starts or resumes a paid run. `reached` is the cap that it has stopped at. */
export function CapField({ reached }: { reached?: number }) {
  const today = useWorkspace().data?.today;
  const left = today && Math.max(0, today.limitUsd - today.spentUsd - today.heldUsd);
  return (
    <TextField
      name="maxUsd"
      type="number"
      min="0.01"
      step="any"
      required={reached !== undefined}
      placeholder={reached === undefined ? undefined : `It was ${dollars(reached)}`}
      className="max-w-sm"
      label="Spend cap, in dollars"
      hint={`For the whole run. ${left === undefined ? '' : leftInWords(left)}`}
    />
  );
}
