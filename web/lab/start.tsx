import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { read, refreshSpend, useWorkspace } from '../api.ts';
import { count } from '../format.ts';
import { useOnce } from '../once.ts';
import { labPath } from '../runs/api.ts';
import { CapField, numberIn, textIn } from '../runs/cap-field.tsx';
import { optionsOf } from '../runs/parts.tsx';
import { Button, Card, Checkbox, Failed, Loaded, Select, TextField } from '../ui/index.ts';
import { lab } from './api.ts';

export function StartLab({ earlier }: { earlier: readonly { runId: string; baselineFor: string | null }[] }) {
  const groups = useQuery({
    queryKey: ['lab-groups'],
    queryFn: () => read(lab.groups.$get()),
    refetchOnWindowFocus: false,
  });
  const canPay = useWorkspace().data?.live ?? false;
  const [live, setLive] = useState(false);
  const baselines = earlier.flatMap(({ runId, baselineFor }) =>
    baselineFor === (live ? 'live' : 'free') ? runId : [],
  );
  const navigate = useNavigate();
  const start = useOnce({
    async mutationFn(form: FormData) {
      const chosen = form.getAll('group').map(String);
      if (chosen.length === 0) throw new Error('Choose at least one group of cases.');
      const [limit, repeat, maxUsd] = ['limit', 'repeat', 'maxUsd'].map((name) => numberIn(form, name));
      return read(
        lab.runs.$post({ json: { groups: chosen, baseline: textIn(form, 'baseline'), limit, repeat, live, maxUsd } }),
      );
    },
    onSuccess: ({ runId }) => navigate(labPath(runId)),
    onSettled: refreshSpend,
  });
  return (
    <Card>
      <h2 className="mb-3 font-serif text-2xl">Run the Brain's cases</h2>
      <Loaded query={groups}>
        {(found) => (
          <form
            className="grid grid-cols-1 gap-4"
            onSubmit={(event) => {
              event.preventDefault();
              start.press(new FormData(event.currentTarget));
            }}
          >
            <fieldset className="min-w-0">
              <legend className="font-semibold text-[0.95rem]">Groups</legend>
              {found.groups.map(({ name, cases }) => (
                <Checkbox
                  key={name}
                  name="group"
                  value={name}
                  defaultChecked
                  label={
                    <>
                      {name} <span className="ml-1 text-muted text-sm">{count(cases, 'case')}</span>
                    </>
                  }
                />
              ))}
            </fieldset>
            <div className="grid grid-cols-2 gap-4">
              <TextField name="limit" type="number" min={1} label="Most cases" placeholder={live ? '5' : 'All'} />
              <TextField name="repeat" type="number" min={1} max={20} label="Repeats" placeholder="1" />
            </div>
            {baselines.length > 0 && (
              <Select name="baseline" label="Baseline">
                {optionsOf([['', 'None'], ...baselines.map((runId) => [runId, runId] as const)])}
              </Select>
            )}
            <Checkbox
              label="Use models, and pay"
              hint={canPay ? 'Models do every stage, and one more judges.' : 'Needs "stagecraft serve --live".'}
              checked={live}
              disabled={!canPay}
              onChange={(event) => setLive(event.target.checked)}
            />
            {live && <CapField />}
            {start.error && <Failed error={start.error} />}
            <Button type="submit" variant="primary" busy={start.isBusy}>
              {start.isBusy ? 'Starting…' : live ? 'Run live' : 'Run for free'}
            </Button>
          </form>
        )}
      </Loaded>
    </Card>
  );
}
