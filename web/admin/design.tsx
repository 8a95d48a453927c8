import { useQuery } from '@tanstack/react-query';
import Markdown, { type Components } from 'react-markdown';
import { Link, useSearchParams } from 'react-router';
import remarkGfm from 'remark-gfm';
import type { adminRoutes } from '../../server/admin/routes.ts';
import { client, read } from '../api.ts';
import { when } from '../format.ts';
import { Badge, CopyButton, DownloadLink, Loaded, Notice, Page } from '../ui/index.ts';

const api = client<ReturnType<typeof adminRoutes>>();

/** The document's headings go one level down, under the page's own. Its links lead to files that are not served. */
const PARTS: Components = {
  h1: ({ children }) => <h2 className="font-serif text-3xl">{children}</h2>,
  h2: ({ children }) => <h3 className="mt-5 font-serif text-2xl">{children}</h3>,
  h3: ({ children }) => <h4 className="mt-2 font-semibold text-lg">{children}</h4>,
  a: ({ children }) => children,
  ul: ({ children }) => <ul className="grid list-disc grid-cols-1 gap-2 pl-5 marker:text-edge">{children}</ul>,
  ol: ({ children }) => <ol className="grid list-decimal grid-cols-1 gap-2 pl-5">{children}</ol>,
  code: ({ children }) => <code className="rounded-sm bg-sunken px-1 font-mono text-[0.85em]">{children}</code>,
  table: ({ children }) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div tabIndex={0} className="scrolls-sideways">
      <table className="w-full min-w-xl text-left text-sm">{children}</table>
    </div>
  ),
  th: ({ children }) => <th className="border-edge border-b py-2 pr-4 font-semibold text-muted">{children}</th>,
  td: ({ children }) => <td className="border-b py-2 pr-4 align-baseline">{children}</td>,
};

export default function SystemDesign() {
  const query = useQuery({ queryKey: ['design'], queryFn: () => read(api.design.$get()) });
  const wanted = useSearchParams()[0].get('version');
  const versions = query.data?.versions ?? [];
  const shown = versions.find(({ version }) => version === wanted) ?? versions[0];
  const actions = shown && (
    <>
      <DownloadLink
        download={`${shown.version}.md`}
        href={`data:text/markdown;charset=utf-8,${encodeURIComponent(shown.markdown)}`}
      >
        Export
      </DownloadLink>
      <CopyButton variant="primary" text={shown.markdown}>
        Copy as Markdown
      </CopyButton>
    </>
  );
  return (
    <Page
      title="System Design"
      lead="How the Vision Brain is built, now and in each archived version."
      actions={actions}
    >
      <Loaded query={query}>
        {() => (
          <div className="grid grid-cols-1 items-start gap-x-12 gap-y-8 xl:grid-cols-[16rem_minmax(0,1fr)]">
            <nav aria-label="Versions" className="grid gap-1 xl:sticky xl:top-8">
              {versions.map(({ version, about }, index) => (
                <Link
                  key={version}
                  to={`?version=${version}`}
                  aria-current={version === shown?.version}
                  className="grid gap-1 rounded-md p-3 text-sm hover:bg-sunken aria-[current=true]:bg-accent-soft"
                >
                  <span className="flex items-center justify-between gap-2 font-semibold">
                    {about ? version : 'Working copy'}{' '}
                    <Badge tone={index === 0 ? 'good' : 'neutral'}>{index === 0 ? 'Current' : 'Archived'}</Badge>
                  </span>
                  <span>{about?.summary ?? 'Changes that are in no snapshot yet'}</span>
                  {about && (
                    <span className="text-muted">
                      {when(about.created)}, {about.changeType}, by {about.author}
                    </span>
                  )}
                </Link>
              ))}
            </nav>
            <article className="grid max-w-3xl grid-cols-1 gap-4 leading-relaxed">
              {wanted && wanted !== shown?.version && (
                <Notice tone="warn">There is no version “{wanted}”. This is the current one.</Notice>
              )}
              <Markdown remarkPlugins={[remarkGfm]} components={PARTS}>
                {shown?.markdown}
              </Markdown>
            </article>
          </div>
        )}
      </Loaded>
    </Page>
  );
}
