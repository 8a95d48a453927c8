// What the pages of one vision share: finding it, its name, and saying when a text is not saved.
import { type ReactNode, useEffect } from 'react';
import { Navigate, useSearchParams } from 'react-router';
import type { Vision } from '../../server/vision/routes.ts';
import { isMissing, isUnreachable } from '../api.ts';
import { remember } from '../remembered.ts';
import { Button, ButtonLink, Empty, Failed, Loaded, Notice, Page } from '../ui/index.ts';
import { ChangedElsewhere, type DraftText, type Field, useDraft } from './drafts.ts';
import { useActive, useProjects, useVision } from './store.ts';

export function SaveProblem({ draft }: { draft: DraftText }) {
  if (!draft.problem) return null;
  if (isMissing(draft.problem))
    return <Notice tone="bad">This project was deleted somewhere else, so what you type is not saved.</Notice>;
  if (isUnreachable(draft.problem) && draft.savesItself) {
    return (
      <Notice tone="warn">
        The workspace does not answer. Keep this tab open: your text is saved as soon as “stagecraft serve” is back.
      </Notice>
    );
  }
  if (!(draft.problem instanceof ChangedElsewhere)) return <Failed error={draft.problem} retry={draft.saveQuietly} />;
  const choices = (
    <>
      <Button onClick={draft.overwrite}>Keep mine</Button>
      <Button onClick={draft.discard}>Use that one</Button>
    </>
  );
  return (
    <Notice tone="warn" action={choices}>
      Yours is not saved, because this was changed somewhere else. It now reads: “{draft.stored}”
    </Notice>
  );
}

const NAME: Field = { name: 'name', stored: ({ session }) => session.name ?? '', edit: (name) => ({ name }) };

interface Props {
  title: string;
  /** Otherwise the name is only shown. */
  renames?: boolean;
  actions?(vision: Vision): ReactNode;
  children(vision: Vision): ReactNode;
}

function Named({ vision, title, renames, actions, children }: Props & { vision: Vision }) {
  const name = useDraft(vision, NAME);
  useEffect(() => remember('active', vision.card.id), [vision.card.id]);
  const field = (
    <label className="flex items-baseline gap-3">
      <span className="shrink-0 text-sm">Project name</span>
      <input
        value={name.text}
        placeholder="Untitled vision"
        maxLength={120}
        onChange={(event) => name.type(event.target.value)}
        onBlur={name.saveQuietly}
        onKeyDown={(event) => event.key === 'Enter' && name.saveQuietly()}
        className="min-h-11 w-80 min-w-0 text-ellipsis border-edge border-b border-dashed font-semibold text-ink placeholder:font-normal hover:border-solid lg:min-h-8"
      />
    </label>
  );
  return (
    <Page title={title} lead={renames ? field : vision.card.title} actions={actions?.(vision)}>
      <SaveProblem draft={name} />
      {children(vision)}
    </Page>
  );
}

function Found({ id, ...props }: Props & { id: string }) {
  const query = useVision(id);
  if (query.data) return <Named vision={query.data} {...props} />;
  return (
    <Page title={props.title} {...(query.isError && { back: { to: '/projects', label: 'Projects' } })}>
      <Loaded query={query}>{() => null}</Loaded>
    </Page>
  );
}

/** The vision's id is always put in the address, so that two tabs can hold two visions. */
export function VisionPage(props: Props) {
  const [params] = useSearchParams();
  const projects = useProjects();
  const active = useActive();
  const id = params.get('vision');
  if (id && projects.data?.visions.some((card) => card.id === id)) return <Found key={id} id={id} {...props} />;
  if (!id && active) return <Navigate replace to={`?${new URLSearchParams([...params, ['vision', active.id]])}`} />;
  const back = <ButtonLink to="/projects">Go to Projects</ButtonLink>;
  return (
    <Page title={props.title}>
      <Loaded query={projects}>
        {({ problems }) => (
          <Empty title={id ? 'This project cannot be opened' : 'No project is open'} action={back}>
            {id
              ? (problems.find((problem) => problem.includes(`${id}.json`)) ??
                'It was deleted, or it is in another output folder.')
              : 'Every vision starts on the Projects page.'}
          </Empty>
        )}
      </Loaded>
    </Page>
  );
}
