// The fields of a summary, each of which can be corrected where it is shown.
import { useMutation } from '@tanstack/react-query';
import { type KeyboardEvent, useState } from 'react';
import type { Vision } from '../../server/vision/routes.ts';
import { read } from '../api.ts';
import { Button, Failed, TextArea } from '../ui/index.ts';
import { useDraft } from './drafts.ts';
import { SaveProblem } from './frame.tsx';
import { api, change, edit, inputOf, keep, targetOf } from './store.ts';

export type Field = NonNullable<Vision['summary']>['fields'][number];
type Props = { vision: Vision; field: Field };
type Clarifications = ReturnType<typeof inputOf>['clarifications'];

export const interpret = (id: string, clarifications: Clarifications = {}) =>
  change(id, async (now) =>
    keep(await read(api.vision.$post({ json: { action: 'interpret', ...targetOf(now), clarifications } }))),
  );

/** What is typed for a field is saved as it is typed, and enters the summary only when it is applied. */
function useCorrection({ vision, field: { id } }: Props, shown: string, onDone?: () => void) {
  const visionId = vision.card.id;
  const draft = useDraft(vision, {
    name: `clarification/${id}`,
    stored: (saved) => inputOf(saved).unapplied?.[id] ?? '',
    edit: (text) => ({ unapplied: { [id]: text === '' && shown === '' ? null : text } }),
  });
  const isTyped = !draft.isSaved || inputOf(vision).unapplied?.[id] !== undefined;
  const settle = useMutation({
    /** Null leaves the field as it is. */
    async mutationFn(text: string | null) {
      await draft.flush().catch((error) => text === null || Promise.reject(error));
      await (text === null ? edit(visionId, { unapplied: { [id]: null } }) : interpret(visionId, { [id]: text }));
      draft.discard();
    },
    onSuccess: () => onDone?.(),
  });
  const text = isTyped ? draft.text : shown;
  return {
    ...{ isTyped, text, settle },
    input: {
      value: text,
      onChange: ({ target }: { target: HTMLTextAreaElement }) => draft.type(target.value),
      onBlur: draft.saveQuietly,
    },
    problems: (
      <>
        <SaveProblem draft={draft} />
        {settle.isError && !draft.problem && <Failed error={settle.error} />}
      </>
    ),
  };
}

const isSubmit = ({ key, ctrlKey, metaKey }: KeyboardEvent) => key === 'Enter' && (ctrlKey || metaKey);

/** Says that a field has no value, where an empty text would only withdraw a correction. */
const NONE = 'none';

export function FieldRow({ vision, field }: Props) {
  const { id, title, value, question } = field;
  const [isOpen, setOpen] = useState(false);
  const { isTyped, text, settle, input, problems } = useCorrection({ vision, field }, value ?? '', () =>
    setOpen(false),
  );
  const apply = () => settle.mutate(text.trim() === (value ?? '') ? null : text.trim() || NONE);
  const isCorrected = inputOf(vision).clarifications[id] !== undefined;
  return (
    <div className="grid grid-cols-1 gap-x-6 py-2.5 sm:grid-cols-[minmax(0,min(10rem,30%))_minmax(0,1fr)]">
      <dt className="text-muted text-sm sm:pt-0.5">{title}</dt>
      {isOpen || isTyped ? (
        <dd className="grid grid-cols-1 gap-2 pb-1">
          <TextArea
            label={question}
            rows={2}
            autoFocus={isOpen}
            onKeyDown={(event) => (isSubmit(event) ? apply() : event.key === 'Escape' && settle.mutate(null))}
            {...input}
          />
          {problems}
          <div className="flex flex-wrap gap-2">
            <Button variant="primary" busy={settle.isPending} onClick={apply}>
              Apply changes to summary
            </Button>
            <Button onClick={() => settle.mutate(null)}>Cancel</Button>
            {isCorrected && (
              <Button variant="quiet" onClick={() => settle.mutate('')}>
                Withdraw my correction
              </Button>
            )}
          </div>
        </dd>
      ) : (
        <dd className="flex items-baseline justify-between gap-3">
          <span className={`min-w-0 ${value ? '' : 'text-muted'}`}>{value ?? (isCorrected ? 'None' : 'Not said')}</span>
          <Button
            variant="quiet"
            className="-my-2.5 shrink-0"
            aria-label={`${value ? 'Change' : 'Add'}: ${title}`}
            onClick={() => setOpen(true)}
          >
            {value ? 'Change' : 'Add'}
          </Button>
        </dd>
      )}
    </div>
  );
}

/** A field that the founder has not settled. A proposal is only a question until it gets a yes. */
export function OpenQuestion({ vision, field }: Props) {
  const { id, title, state, value, question } = field;
  const [isDeclined, setDeclined] = useState(false);
  const { isTyped, text, settle, input, problems } = useCorrection({ vision, field }, '');
  const said = state === 'stated' ? value : inputOf(vision).clarifications[id];
  const why =
    state === 'stated' && id === 'future'
      ? 'A vision is about people, and names no product or mechanism.'
      : 'That leaves this open.';
  if (state === 'proposed' && value && !isDeclined && !isTyped) {
    return (
      <fieldset className="grid min-w-0 grid-cols-1 gap-2">
        <legend className="mb-2 font-semibold text-[0.95rem]">{question}</legend>
        {problems}
        <div className="flex flex-wrap gap-2">
          <Button aria-label={`Yes: ${title}`} busy={settle.isPending} onClick={() => settle.mutate(value)}>
            Yes
          </Button>
          <Button aria-label={`No: ${title}`} onClick={() => setDeclined(true)}>
            No
          </Button>
        </div>
      </fieldset>
    );
  }
  return (
    <div className="grid grid-cols-1 gap-2">
      <TextArea
        label={state === 'proposed' ? `${title}, in your own words` : question}
        rows={2}
        autoFocus={isDeclined}
        hint={said && `You said: “${said}” ${why}`}
        onKeyDown={(event) => isSubmit(event) && text.trim() && settle.mutate(text)}
        {...input}
      />
      {problems}
      {text.trim() ? (
        <Button variant="primary" busy={settle.isPending} onClick={() => settle.mutate(text)}>
          Apply changes to summary
        </Button>
      ) : (
        isDeclined && (
          <Button busy={settle.isPending} onClick={() => settle.mutate(NONE)}>
            Leave it blank
          </Button>
        )
      )}
    </div>
  );
}
