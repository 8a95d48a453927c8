// Text that is being typed. It outlives its page until it is saved, and never replaces a text that it has not seen.
import { onlineManager } from '@tanstack/react-query';
import { useSyncExternalStore } from 'react';
import type { Vision } from '../../server/vision/routes.ts';
import { isUnreachable, read } from '../api.ts';
import { change, type Edit, isConflict, keep, one } from './store.ts';

const PAUSE_MS = 600;

export interface Field {
  name: string;
  stored(vision: Vision): string;
  edit(text: string): Edit;
  /** Otherwise it is saved whenever the typing pauses. */
  deliberate?: boolean;
}

interface Draft {
  text: string;
  /** The stored text that this one takes the place of. */
  base: string;
  /** Set while `text` is saved. It stays in the field, since the server's copy is trimmed. */
  savedAt?: number;
  problem?: unknown;
}

export class ChangedElsewhere extends Error {}

const drafts = new Map<string, Draft>();
const timers = new Map<string, ReturnType<typeof setTimeout>>();
const listeners = new Set<() => void>();

function put(key: string, draft: Draft | undefined): void {
  if (draft) drafts.set(key, draft);
  else drafts.delete(key);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const hasUnsaved = (): boolean => [...drafts.values()].some(({ savedAt }) => !savedAt);

export function forgetDrafts(id: string): void {
  for (const key of drafts.keys()) if (key.startsWith(`${id}/`)) put(key, undefined);
}

async function save(id: string, field: Field): Promise<Vision> {
  const key = `${id}/${field.name}`;
  clearTimeout(timers.get(key));
  const send = async (vision: Vision) => {
    const draft = drafts.get(key);
    if (!draft || draft.savedAt) return vision;
    if (field.stored(vision) !== draft.base) throw new ChangedElsewhere('This was changed somewhere else.');
    const json = { revision: vision.session.revision, ...field.edit(draft.text) };
    const saved = keep(await read(one.$patch({ param: { id }, json })));
    const { text } = drafts.get(key) ?? draft;
    put(key, { text, base: field.stored(saved), ...(text === draft.text && { savedAt: saved.session.revision }) });
    return saved;
  };
  try {
    // A conflict over some other field is none of this one's business, and the second try finds that out.
    return await change(id, send).catch((error) => (isConflict(error) ? change(id, send) : Promise.reject(error)));
  } catch (problem) {
    const draft = drafts.get(key);
    if (draft) put(key, { ...draft, problem });
    if (draft && isUnreachable(problem) && !field.deliberate) saveOnReturn(id, field);
    throw problem;
  }
}

function saveOnReturn(id: string, field: Field): void {
  const stop = onlineManager.subscribe((isOnline) => {
    if (!isOnline) return;
    stop();
    save(id, field).catch(() => {});
  });
}

export function useDraft(vision: Vision, field: Field) {
  const { id, revision } = vision.session;
  const key = `${id}/${field.name}`;
  const stored = field.stored(vision);
  const found = useSyncExternalStore(subscribe, () => drafts.get(key));
  const draft = found?.savedAt && revision > found.savedAt && stored !== found.base ? undefined : found;
  const flush = () => save(id, field);
  // The problem is shown beside the field.
  const saveQuietly = () => void flush().catch(() => {});
  return {
    text: draft?.text ?? stored,
    stored,
    isSaved: !draft || draft.savedAt !== undefined,
    savesItself: !field.deliberate,
    problem: draft?.problem,
    flush,
    saveQuietly,
    type(text: string) {
      const base = draft ? (drafts.get(key) ?? draft).base : stored;
      put(key, { text, base, problem: draft?.problem });
      clearTimeout(timers.get(key));
      if (!field.deliberate) timers.set(key, setTimeout(saveQuietly, PAUSE_MS));
    },
    discard() {
      clearTimeout(timers.get(key));
      put(key, undefined);
    },
    overwrite() {
      if (draft) put(key, { text: draft.text, base: stored });
      saveQuietly();
    },
  };
}
export type DraftText = ReturnType<typeof useDraft>;
