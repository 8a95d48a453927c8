import { useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import { Link, useParams } from 'react-router';
import { read } from '../api.ts';
import { count } from '../format.ts';
import { Badge, ButtonLink, Code, DownloadLink, Facts, Loaded, Notice, Page, Section } from '../ui/index.ts';
import { fileUrl, oneRun, runPath } from './api.ts';
import { Fold, inWords, Mono, Picture, Quiet } from './parts.tsx';
import { CALL_TONES, callPath } from './records.tsx';

const route = oneRun.calls[':name'];
type Call = InferResponseType<typeof route.$get>;
type Message = Call['request']['messages'][number];
type Said = Pick<NonNullable<Call['reply']>, 'text' | 'toolCalls'>;

function indented(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

const Words = ({ said: { text, toolCalls } }: { said: Said }) => (
  <>
    {text && <Code>{indented(text)}</Code>}
    {toolCalls.map((call) => (
      <Code key={call.id}>{`${call.name} ${indented(call.arguments)}`}</Code>
    ))}
  </>
);

const LONG_PASSAGE = 700;

/** A long one is folded under its first line, so that the request's shape and its pictures can be seen. */
const Passage = ({ text }: { text: string }) => (
  <div className="col-span-full">
    {text.length < LONG_PASSAGE ? (
      <Code>{text}</Code>
    ) : (
      <Fold
        title={
          <span className="min-w-0">
            <Mono>{/.{1,40}/u.exec(text)?.[0]}</Mono>{' '}
            <span className="font-normal text-muted text-sm">{count(text.length, 'character')}</span>
          </span>
        }
      >
        <Code>{text}</Code>
      </Fold>
    )}
  </div>
);

const SPEAKERS = { user: 'Sent to the role', assistant: 'The role said', tool: 'The result of' };

function Turn({ runId, message }: { runId: string; message: Message }) {
  // A request is never reordered, so a place is a lasting key.
  const parts = message.role === 'assistant' ? [] : [...message.parts.entries()];
  return (
    <div className="grid grid-cols-1 gap-2">
      <h3 className="font-semibold text-[0.95rem]">
        {SPEAKERS[message.role]} {message.role === 'tool' && message.name}
      </h3>
      {message.role === 'assistant' && <Words said={message} />}
      <div className="grid grid-cols-2 gap-3 empty:hidden sm:grid-cols-3">
        {parts.map(([place, part]) =>
          part.type === 'text' ? (
            <Passage key={place} text={part.text} />
          ) : (
            <figure key={place} className="min-w-0">
              <Picture
                runId={runId}
                path={part.path}
                alt={`Open: ${part.label}`}
                className="h-32 w-full object-contain"
              />
              <figcaption className="mt-1 text-muted text-sm">{part.label}</figcaption>
            </figure>
          ),
        )}
      </div>
    </div>
  );
}

function Exchange({ runId, call }: { runId: string; call: Call }) {
  const { request, reply, usage } = call;
  const stored = (file: string) => (
    <DownloadLink variant="quiet" href={fileUrl(runId, `${call.folder}/${file}`)} download={file}>
      {file}
    </DownloadLink>
  );
  return (
    <>
      <Facts
        items={[
          [
            'Outcome',
            <Badge key="state" tone={CALL_TONES[call.state]}>
              {call.state}
            </Badge>,
          ],
          ['Task', `${request.task}, at the step ${call.step}`],
          [
            'Asked by',
            call.askedBy && (
              <Link to={callPath(runId, call.askedBy)} className="link">
                {call.askedBy}
              </Link>
            ),
          ],
          ['Back end', [call.backend, call.model].filter(Boolean).join(', ')],
          [
            'Tokens',
            usage &&
              `${usage.inputTokens.toLocaleString('en')} in, ${usage.outputTokens.toLocaleString('en')} out${usage.estimated ? ' (estimated)' : ''}`,
          ],
          ['Isolation', call.isolation],
        ]}
      />
      {call.problem && <Notice tone="warn">{call.problem}</Notice>}
      <div className="grid grid-cols-1 gap-8 xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <Section title="Request" note="All that the role was shown." actions={stored('request.json')}>
          <div>
            <Fold title="System prompt">
              <Code>{request.system}</Code>
            </Fold>
            {request.tools.length > 0 && (
              <Fold title={`Tools: ${request.tools.map(({ name }) => name).join(', ')}`}>
                <Code>{JSON.stringify(request.tools, null, 2)}</Code>
              </Fold>
            )}
            <Fold title="Reply schema">
              <Code>{JSON.stringify(request.replySchema, null, 2)}</Code>
            </Fold>
          </div>
          {[...request.messages.entries()].map(([place, message]) => (
            <Turn key={place} runId={runId} message={message} />
          ))}
        </Section>
        <Section title="Reply" note="JSON is indented here." actions={reply && stored('reply.json')}>
          {reply ? <Words said={reply} /> : <Quiet>No reply has come.</Quiet>}
        </Section>
      </div>
    </>
  );
}

export function CallPage() {
  const { id = '', name = '' } = useParams();
  const query = useQuery({ queryKey: ['call', id, name], queryFn: () => read(route.$get({ param: { id, name } })) });
  const { role, previous, next } = query.data ?? {};
  return (
    <Page
      title={role ? `${inWords(role)}, call ${Number.parseInt(name, 10)}` : 'Call'}
      back={{ to: `${runPath(id)}?tab=calls`, label: id }}
      actions={
        <>
          {previous && <ButtonLink to={callPath(id, previous)}>Previous call</ButtonLink>}
          {next && <ButtonLink to={callPath(id, next)}>Next call</ButtonLink>}
        </>
      }
    >
      <Loaded query={query}>{(call) => <Exchange runId={id} call={call} />}</Loaded>
    </Page>
  );
}
