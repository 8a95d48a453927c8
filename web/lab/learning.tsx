import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import { useState } from 'react';
import { read } from '../api.ts';
import { when } from '../format.ts';
import { useAddress } from '../runs/address.ts';
import { Filter, Fold, inWords, Mono, Pager } from '../runs/parts.tsx';
import { Badge, Button, Card, Empty, Facts, Failed, Loaded, Notice, Page, TextField } from '../ui/index.ts';
import { LAB, lab } from './api.ts';

type Candidate = InferResponseType<typeof lab.candidates.$get>['items'][number];

const TONES = { pending: 'warn', approved: 'good', declined: 'neutral', promoted: 'accent' } as const;
const VERDICTS = { accept: 'Accepted', edit: 'Edited', reject: 'Rejected' };

const Outputs = ({ outputs }: { outputs: Candidate['outputs'] }) => (
  <Facts
    items={[...new Set(outputs.map(({ field }) => field))].map((field) => [
      inWords(field),
      outputs
        .filter((output) => output.field === field)
        .map(({ text, edit }) =>
          edit ? (
            <p key={text}>
              <del className="block text-muted">{text}</del>
              <ins className="no-underline">{edit}</ins>
            </p>
          ) : (
            <p key={text}>{text}</p>
          ),
        ),
    ])}
  />
);

function CandidateCard({ candidate }: { candidate: Candidate }) {
  const { id, name, status, verdict, pitch, outputs } = candidate;
  const [note, setNote] = useState(candidate.reviewNote ?? '');
  const queries = useQueryClient();
  const review = useMutation({
    mutationFn: (decision: 'approve' | 'decline') =>
      read(lab.candidates[':id'].$post({ param: { id }, json: { decision, note } })),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['lab-candidates'] }),
  });
  const isCentral = ({ field, edit }: Candidate['outputs'][number]) => field === 'vision' || edit !== null;
  return (
    <Card className="grid grid-cols-1 gap-4">
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0">
          <h2 className="font-serif text-2xl leading-tight">{name}</h2>
          <p className="text-muted text-sm">{`${VERDICTS[verdict]} by its founder, ${when(candidate.createdAt)}`}</p>
        </div>
        <span role="status">
          <Badge tone={TONES[status]}>{status}</Badge>
        </span>
      </div>
      {candidate.note && <p className="border-l pl-4 font-serif text-lg">{candidate.note}</p>}
      <Outputs outputs={outputs.filter(isCentral)} />
      <Fold title="The pitch and the other outputs">
        <p className="whitespace-pre-line">{pitch}</p>
        <Outputs outputs={outputs.filter((output) => !isCentral(output))} />
      </Fold>
      {status !== 'promoted' && (
        <div className="flex flex-wrap items-end gap-3">
          <TextField
            label="Your note"
            value={note}
            onChange={(event) => setNote(event.target.value)}
            className="flex-1 basis-64"
          />
          <Button variant="primary" busy={review.isPending} onClick={() => review.mutate('approve')}>
            Approve
          </Button>
          <Button busy={review.isPending} onClick={() => review.mutate('decline')}>
            Decline
          </Button>
        </div>
      )}
      {review.isError && <Failed error={review.error} />}
      {status === 'approved' && (
        <p className="text-muted text-sm">
          To write it into your project as a golden fixture: <Mono>stagecraft brain promote {id}</Mono>
        </p>
      )}
    </Card>
  );
}

export function LearningPage() {
  const { get } = useAddress();
  const filter = { status: get('status'), page: get('page') };
  const query = useQuery({
    queryKey: ['lab-candidates', filter],
    queryFn: () => read(lab.candidates.$get({ query: filter })),
  });
  return (
    <Page
      title="Learning candidates"
      back={LAB}
      lead="Feedback that Gordon Ramsay found eligible. Nothing is learned from it until you approve and promote it."
      actions={
        <Filter
          name="status"
          label="Status"
          choices={[['', 'Any status'], ...Object.keys(TONES).map((status) => [status, inWords(status)] as const)]}
        />
      }
    >
      <Loaded query={query}>
        {(list) => (
          <div className="grid grid-cols-1 gap-4">
            {list.problems.map((problem) => (
              <Notice key={problem} tone="warn">
                {problem}
              </Notice>
            ))}
            {list.items.map((candidate) => (
              <CandidateCard key={candidate.id} candidate={candidate} />
            ))}
            {list.total === 0 ? (
              <Empty title={filter.status ? `No candidate is ${filter.status}` : 'Nothing to review'}>
                Accepting, editing or rejecting a vision on its Results page makes a candidate.
              </Empty>
            ) : (
              <Pager of={list} noun="candidate" />
            )}
          </div>
        )}
      </Loaded>
    </Page>
  );
}
