import { read } from '../api.ts';
import { count } from '../format.ts';
import { Badge, DownloadLink, Loaded, Notice, Section } from '../ui/index.ts';
import { useAddress } from './address.ts';
import { fileUrl, oneRun, type Run, useRunPart } from './api.ts';
import { Findings } from './findings.tsx';
import { Bullets, Filter, inWords, Picture, Quiet } from './parts.tsx';
import { PatchFiles } from './patch.tsx';
import { Screen, Screens } from './screens.tsx';

type Review = NonNullable<Run['review']>;
type TargetProps = { run: Run; target: Review['targets'][number]; screensOnly: boolean };

function Target({ run, target, screensOnly }: TargetProps) {
  const { runId } = run;
  const param = { id: runId, number: String(target.number) };
  const query = useRunPart(run, ['target', param], () => read(oneRun.targets[':number{[0-9]+}'].$get({ param })));
  return (
    <Loaded query={query}>
      {(page) => {
        if (page.error) return <Notice tone="bad">{page.error}</Notice>;
        if (screensOnly) return <Screens runId={runId} snapshots={[page]} />;
        const captures = page.captures.flatMap(({ tiles: [path], ...capture }) => (path ? { ...capture, path } : []));
        return (
          <>
            <div className="flex gap-3">
              {captures.map(({ viewport, path, width, height }) => (
                <div key={viewport} className="min-w-0" style={{ flex: `${(10 * width) / height} 1 0` }}>
                  <Picture {...{ runId, path, width, height }} alt={`The first screen at ${viewport}`} />
                </div>
              ))}
            </div>
            <Findings runId={runId} snapshot={page} title="Findings" />
            {page.notes.length + page.lenses.length > 0 && (
              <Bullets
                items={[...page.notes, ...page.lenses.map(({ lens, summary }) => `${inWords(lens)}: ${summary}`)]}
              />
            )}
            {page.changedScreens.length > 0 && (
              <Section title="What the fix changed">
                {page.changedScreens.map(({ viewport, screen, before, after }) => {
                  const { width = 1, height = 1 } = page.captures.find((each) => each.viewport === viewport) ?? {};
                  const sides = [
                    { label: 'Before', path: before },
                    { label: 'After', path: after },
                  ];
                  const name = `${viewport} screen ${screen}`;
                  return <Screen key={name} {...{ runId, name, sides, width, height }} difference="beside" />;
                })}
              </Section>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

export function ReviewPages({ run, review, screensOnly = false }: { run: Run; review: Review; screensOnly?: boolean }) {
  const { targets, headline, caveats, fix } = review;
  const wanted = Number(useAddress().get('target'));
  const target = targets.find(({ number }) => number === wanted) ?? targets[0];
  const labelOf = ({ target: name, standing, primary }: Review['targets'][number]) =>
    standing ? `${name}: ${standing.label}${primary ? `, ${count(primary, 'primary finding')}` : ''}` : name;
  return (
    <>
      {!screensOnly && headline && (
        <div className="grid grid-cols-1 gap-2">
          <h2 className="font-serif text-2xl">{headline.label}</h2>
          {caveats.map((caveat) => (
            <p key={caveat} className="text-muted text-sm">
              {caveat}
            </p>
          ))}
          {fix && (
            <Notice
              action={
                fix.patch && (
                  <DownloadLink href={fileUrl(run.runId, fix.patch)} download="fix.patch">
                    Download the patch
                  </DownloadLink>
                )
              }
            >
              <Badge tone={['confirmed', 'applied'].includes(fix.status) ? 'good' : 'warn'}>{fix.label}</Badge>{' '}
              {fix.reason} {fix.summary}
            </Notice>
          )}
          {fix?.patch && <PatchFiles run={run} path={fix.patch} />}
        </div>
      )}
      {targets.length > 1 && (
        <Filter
          name="target"
          label="Page"
          value={target?.number}
          choices={targets.map((each) => [String(each.number), labelOf(each)])}
        />
      )}
      {target?.scanned ? (
        <Target {...{ run, target, screensOnly }} />
      ) : (
        <Quiet>This page has not been inspected yet.</Quiet>
      )}
    </>
  );
}
