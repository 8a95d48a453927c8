import { useQuery } from '@tanstack/react-query';
import type { RoadmapNode } from '../../server/vision/routes.ts';
import { read, useWorkspace } from '../api.ts';
import { Badge, Code, Loaded, Notice, Section, type Tone } from '../ui/index.ts';
import { one } from './store.ts';

const STATUSES: Record<RoadmapNode['status'], [string, Tone]> = {
  planned: ['Planned', 'neutral'],
  'in-progress': ['In progress', 'warn'],
  done: ['Done', 'good'],
};

/** Beyond this the nesting would leave a phone no room for words. */
const DEEPEST_INDENT = 3;

function Items({ nodes, names, depth = 0 }: { nodes: RoadmapNode[]; names: Map<string, string>; depth?: number }) {
  return (
    <ul
      className={`grid grid-cols-1 gap-4 ${depth > 0 && depth <= DEEPEST_INDENT ? 'ml-1 border-l pl-4 sm:pl-6' : ''}`}
    >
      {nodes.map(({ id, name, status, description, effort, waitingFor, children }) => (
        <li key={id} className="grid grid-cols-1 gap-4">
          <div>
            <h3 className="font-semibold">
              <span className="mr-2">{name}</span> <Badge tone={STATUSES[status][1]}>{STATUSES[status][0]}</Badge>
            </h3>
            <p>{description}</p>
            <p className="text-muted text-sm">
              A {effort} effort.
              {waitingFor.length > 0 && ` Waits for ${waitingFor.map((each) => names.get(each)).join(', ')}.`}
            </p>
          </div>
          {children.length > 0 && <Items nodes={children} names={names} depth={depth + 1} />}
        </li>
      ))}
    </ul>
  );
}

export function Roadmap({ id }: { id: string }) {
  const out = useWorkspace().data?.out ?? 'harness-output';
  const outFlag = out.endsWith('harness-output') ? '' : ` --out "${out}"`;
  const query = useQuery({
    queryKey: ['vision', id, 'roadmap'],
    queryFn: () => read(one.roadmap.$get({ param: { id } })),
  });
  return (
    <Section title="Roadmap">
      <Loaded query={query}>
        {({ items, tree, problems }) => (
          <>
            {problems.length > 0 && <Notice tone="warn">{problems.join('\n')}</Notice>}
            {items.length > 0 && (
              <Items
                nodes={tree.length > 0 ? tree : items.map((item) => ({ ...item, waitingFor: [], children: [] }))}
                names={new Map(items.map((item) => [item.id, item.name]))}
              />
            )}
            {items.length + problems.length === 0 && (
              <>
                <p className="text-muted">
                  There is none yet. This command has a model plan the steps towards the vision, and is paid for:
                </p>
                <Code>
                  stagecraft roadmap write {id} --live{outFlag}
                </Code>
              </>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
