import { Facts } from '../ui/index.ts';
import { inWords, Picture } from './parts.tsx';

/** A field of a workflow's state, of any shape, as a person reads it. */
export function Value({ runId, of }: { runId: string; of: unknown }) {
  if (of === null || of === undefined || of === '') return <span className="text-muted">Nothing</span>;
  if (typeof of === 'boolean') return of ? 'Yes' : 'No';
  if (typeof of !== 'object') return <span className="wrap-anywhere whitespace-pre-wrap">{String(of)}</span>;
  if (Object.keys(of).length === 0) return <span className="text-muted">None</span>;
  if (Array.isArray(of)) {
    return (
      <ol className="grid list-decimal grid-cols-1 gap-1.5 pl-6 marker:text-muted">
        {[...of.entries()].map(([place, item]) => (
          <li key={place}>
            <Value runId={runId} of={item} />
          </li>
        ))}
      </ol>
    );
  }
  if ('picture' in of && typeof of.picture === 'string' && 'label' in of)
    return <Picture runId={runId} path={of.picture} alt={String(of.label)} className="max-h-96" />;
  return (
    <Facts
      items={Object.entries(of).map(([name, inner]) => [inWords(name), <Value key={name} runId={runId} of={inner} />])}
    />
  );
}
