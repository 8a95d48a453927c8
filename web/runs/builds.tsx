import { count } from '../format.ts';
import { Badge, ButtonLink, Card, Notice, Section } from '../ui/index.ts';
import type { Run, Studio } from './api.ts';
import { Bullets, capitalised, Fold, Picture, Quiet, ScoreBar } from './parts.tsx';
import { Screen } from './screens.tsx';

function Build({ runId, build }: { runId: string; build: Studio['builds'][number] }) {
  const { number, direction, scores, critique, remarks, decision, cover, chosen } = build;
  return (
    <Card className="grid grid-cols-1 gap-x-6 gap-y-3 sm:grid-cols-[minmax(0,5fr)_minmax(0,4fr)]">
      {cover ? (
        <Picture
          runId={runId}
          path={cover}
          alt={`The first screen of build ${number}`}
          className="aspect-[16/10] w-full object-cover object-top"
        />
      ) : (
        <Quiet>{decision ? 'It has no screenshot.' : 'It has no screenshot yet.'}</Quiet>
      )}
      <div className="grid grid-cols-1 content-start gap-2.5">
        <div>
          <div className="flex flex-wrap items-center justify-between gap-2">
            <h3 className="font-serif text-xl">Build {number}</h3>
            {chosen && <Badge tone="accent">Selected</Badge>}
          </div>
          <p className="text-muted text-sm">{direction}</p>
        </div>
        {scores.map(({ label, value, raw, floor }) => (
          <ScoreBar
            key={label}
            label={capitalised(raw > value ? `${label}, capped from ${raw}` : label)}
            {...{ value, floor }}
            max={10}
          />
        ))}
        {decision && <p className="pt-1 font-semibold text-sm">{decision}</p>}
      </div>
      {(critique || remarks.length > 0) && (
        <div className="-mb-3 sm:col-span-2">
          <Fold title={`What was said of build ${number}`}>
            {Object.entries({
              Problems: critique?.problems.map(({ where, problem }) => `${where}: ${problem}`) ?? [],
              Strengths: critique?.strengths ?? [],
              Remarks: remarks,
            }).map(
              ([title, items]) =>
                items.length > 0 && (
                  <div key={title} className="text-[0.95rem]">
                    <h4 className="mb-1 font-semibold">{title}</h4>
                    <Bullets items={items} />
                  </div>
                ),
            )}
          </Fold>
        </div>
      )}
    </Card>
  );
}

/** An overhaul's baseline, and its final tree or else the latest. They are one and the same until the first build. */
export function overhaulOf({ target, snapshots, finalSnapshot }: Studio) {
  const seen = snapshots.filter(({ captures }) => captures[0]?.tiles[0]);
  const before = seen.find(({ label }) => label === 'Baseline');
  const after = seen.find(({ label }) => label === finalSnapshot) ?? seen.at(-1);
  return target && before && after ? { before, after } : undefined;
}

function BeforeAndAfter({ runId, studio }: { runId: string; studio: Studio }) {
  const pair = overhaulOf(studio);
  const capture = pair?.before.captures[0];
  if (!pair || !capture) return null;
  const shown = [...new Set([pair.before, pair.after])];
  const tally = shown.map(({ label, findings }) => {
    const primary = findings.filter(({ weight }) => weight === 'primary').length;
    return `${label}: ${primary > 0 ? count(primary, 'primary finding') : 'no primary finding'}.`;
  });
  return (
    <Section
      title={shown.length > 1 ? 'Before and after' : 'The baseline'}
      note={tally.join(' ')}
      actions={studio.patch && <ButtonLink to="?tab=patch">Read the patch</ButtonLink>}
    >
      <Screen
        runId={runId}
        name="first screen"
        width={capture.width}
        height={capture.height}
        sides={shown.map(({ label, captures }) => ({ label, path: captures[0]?.tiles[0] }))}
        difference={null}
      />
    </Section>
  );
}

export function StudioOverview({ run, studio }: { run: Run; studio: Studio }) {
  const { acceptance, review, builds, budget, job, asked, target, snapshots } = studio;
  const isCorrected = snapshots.some(({ label }) => label === 'Corrected copy');
  return (
    <>
      {(acceptance || job || target) && (
        <div className="grid grid-cols-1 gap-3">
          <p className="font-serif text-lg leading-snug sm:text-xl empty:hidden">{acceptance?.reason ?? job}</p>
          {acceptance && acceptance.openItems.length > 0 && <Bullets items={acceptance.openItems} />}
          {target && <p className="text-muted text-sm">An overhaul of {target.name}.</p>}
          {asked && (
            <p className="text-muted text-sm">{`The Planner asked: ${asked.question} You answered: ${asked.answer}`}</p>
          )}
          {run.replayed && <p className="text-muted text-sm">{studio.replayLabel}</p>}
        </div>
      )}
      <BeforeAndAfter runId={run.runId} studio={studio} />
      {builds.length > 0 && (
        <Section
          title="Builds"
          note={
            budget &&
            `${builds.length} of the ${budget.builds} that the budget allows, the latest first. A mark on a bar is its floor.`
          }
        >
          {builds.toReversed().map((build) => (
            <Build key={build.number} runId={run.runId} build={build} />
          ))}
        </Section>
      )}
      {review && (
        <Section
          title={review.verdict === 'pass' ? 'The final review passed it' : 'The final review held it'}
          note={isCorrected && 'One correction followed. Screens has the corrected copy.'}
        >
          <p>{review.summary}</p>
          {review.findings.map(({ where, problem }) => (
            <Notice key={where + problem} tone="warn">{`${where}: ${problem}`}</Notice>
          ))}
        </Section>
      )}
    </>
  );
}
