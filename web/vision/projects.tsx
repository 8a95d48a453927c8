import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { useNavigate } from 'react-router';
import type { Card as Project } from '../../server/vision/routes.ts';
import { isMissing, queries, read } from '../api.ts';
import { when } from '../format.ts';
import { useOnce } from '../once.ts';
import { Badge, Button, ButtonLink, Failed, Loaded, Meter, Notice, Page, type Tone } from '../ui/index.ts';
import { forgetDrafts } from './drafts.ts';
import { Otter } from './otter.tsx';
import { api, keep, one, pathTo, useActive, useProjects } from './store.ts';

const STAGES: Record<Project['stage'] | 'accepted', [string, Tone]> = {
  answering: ['of 5 answered', 'neutral'],
  answered: ['Ready for a summary', 'accent'],
  summarised: ['Summary to confirm', 'warn'],
  generated: ['Vision written', 'accent'],
  accepted: ['Vision accepted', 'good'],
};

function NewVision({ isFirst }: { isFirst: boolean }) {
  const navigate = useNavigate();
  const create = useOnce({
    mutationFn: () => read(api.visions.$post()),
    onSuccess: (vision) => navigate(pathTo('builder', keep(vision).card.id)),
  });
  return (
    <li className={`grid gap-3 ${isFirst ? 'col-span-full' : ''}`}>
      <button
        type="button"
        aria-disabled={create.isBusy}
        onClick={() => create.press()}
        className={`flex items-center justify-center rounded-lg border-2 border-edge border-dashed p-6 transition-colors hover:border-accent hover:bg-accent-soft ${isFirst ? 'flex-col-reverse gap-x-16 gap-y-6 py-14 text-left md:flex-row md:py-24' : 'flex-col-reverse gap-3'}`}
      >
        <span className="grid max-w-md gap-2">
          <span className={`font-serif text-accent leading-tight ${isFirst ? 'text-4xl' : 'text-2xl'}`}>
            {isFirst ? 'Start your first vision' : 'Start another vision'}
          </span>
          <span className={isFirst ? 'text-lg text-muted' : 'text-muted text-sm'}>
            Answer five questions about a product, confirm the summary, and get its vision.
            {isFirst && ' Rough notes are enough: the coach will help with the rest.'}
          </span>
        </span>
        <Otter className={isFirst ? 'w-56 shrink-0 md:w-72' : 'w-28'} />
      </button>
      {create.error && <Failed error={create.error} />}
    </li>
  );
}

function Deletion({ project, onCancel }: { project: Project; onCancel(): void }) {
  const { id, title } = project;
  const cancel = useRef<HTMLButtonElement>(null);
  useEffect(() => cancel.current?.focus(), []);
  const remove = useMutation({
    mutationFn: () =>
      read(one.$delete({ param: { id } })).catch((error) => {
        if (!isMissing(error)) throw error;
      }),
    async onSuccess() {
      forgetDrafts(id);
      queries.removeQueries({ queryKey: ['vision', id] });
      await queries.invalidateQueries({ queryKey: ['visions'] });
      document.getElementById('main')?.focus({ preventScroll: true });
    },
  });
  return (
    <fieldset
      aria-labelledby={`deleting-${id}`}
      onKeyDown={(event) => event.key === 'Escape' && onCancel()}
      className="grid min-w-0 grid-cols-1 gap-3 rounded-md bg-bad-soft p-4"
    >
      <p id={`deleting-${id}`} className="text-sm">
        <strong>Delete “{title}”?</strong> This is permanent. Its history, traces and learning candidates go with it.
      </p>
      <div className="flex flex-wrap gap-2">
        <Button variant="danger" busy={remove.isPending} onClick={() => remove.mutate()}>
          Delete permanently
        </Button>
        <Button ref={cancel} onClick={onCancel}>
          Cancel
        </Button>
      </div>
      {remove.isError && <Failed error={remove.error} />}
    </fieldset>
  );
}

function ProjectCard({ project, isActive }: { project: Project; isActive: boolean }) {
  const { id, title, stage, points, usable, vision, customer, updatedAt } = project;
  const [deleting, setDeleting] = useState<boolean>();
  const trigger = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (deleting === false) trigger.current?.focus();
  }, [deleting]);
  const [status, tone] = STAGES[stage === 'generated' && project.isAccepted ? 'accepted' : stage];
  return (
    <li className={`flex min-w-0 flex-col gap-4 rounded-lg border bg-surface p-5 ${isActive ? 'border-accent' : ''}`}>
      <div className="grid flex-1 grid-cols-1 content-start gap-2">
        <h2 className="font-serif text-2xl leading-tight">{title}</h2>
        <p className="text-muted text-sm">
          {isActive && <strong className="text-accent">Active · </strong>}Edited {when(updatedAt)}
        </p>
        <p className={`line-clamp-4 ${vision ? 'font-serif text-lg leading-snug' : 'text-muted'}`}>
          {vision ?? customer ?? 'Nothing is answered yet.'}
        </p>
      </div>
      <div className="grid gap-2.5">
        <div className="flex flex-wrap items-center justify-between gap-2 text-muted text-sm">
          <Badge tone={tone}>{stage === 'answering' ? `${usable} ${status}` : status}</Badge>
          <span>
            <strong className="text-ink">{points}</strong> of 100 points
          </span>
        </div>
        <Meter value={points} label="Input score" />
      </div>
      {deleting ? (
        <Deletion project={project} onCancel={() => setDeleting(false)} />
      ) : (
        <div className="flex justify-between gap-2">
          <ButtonLink
            variant={isActive ? 'primary' : 'secondary'}
            aria-label={`Open ${title}`}
            to={pathTo(stage === 'generated' ? 'results' : 'builder', id)}
          >
            Open
          </ButtonLink>
          <Button ref={trigger} variant="quiet" aria-label={`Delete ${title}`} onClick={() => setDeleting(true)}>
            Delete
          </Button>
        </div>
      )}
    </li>
  );
}

export function Projects() {
  const active = useActive();
  return (
    <Page title="Projects" lead="One product, one vision: the future that it is meant to bring about.">
      <Loaded query={useProjects()}>
        {({ visions, problems }) => (
          <>
            {problems.length > 0 && (
              <Notice tone="warn">
                <strong>Some files could not be read, and were left as they are.</strong>
                {`\n${problems.join('\n')}`}
              </Notice>
            )}
            <ul className="grid grid-cols-1 gap-5 sm:grid-cols-2 xl:grid-cols-3">
              <NewVision isFirst={visions.length === 0} />
              {visions.map((project) => (
                <ProjectCard key={project.id} project={project} isActive={project.id === active?.id} />
              ))}
            </ul>
          </>
        )}
      </Loaded>
    </Page>
  );
}
