import { count } from '../format.ts';
import { Badge, Section } from '../ui/index.ts';
import { fileUrl, type Snapshot } from './api.ts';
import { Fold, Mono, Quiet } from './parts.tsx';

type Finding = Snapshot['findings'][number];

const TONES = { primary: 'bad', advisory: 'warn', waived: 'neutral' } as const;
const MAX_PLACES = 5;

/** The first screenshot that shows the finding, with a frame round each place. */
function Marked({ runId, finding, captures }: { runId: string; finding: Finding; captures: Snapshot['captures'] }) {
  const [first] = finding.boxes;
  const capture = captures.find(({ viewport }) => viewport === first?.viewport);
  const tile = first && capture?.tiles[first.tile];
  if (!first || !capture || !tile) return null;
  const { width, height } = capture;
  const boxes = finding.boxes.filter((box) => box.viewport === first.viewport && box.tile === first.tile);
  return (
    <Fold title={`Show it on the ${first.viewport} page`}>
      <svg
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label="The screenshot, with the finding framed"
        className="w-full rounded-md border"
        style={{ maxWidth: width }}
      >
        <image href={fileUrl(runId, tile)} />
        {[['#fff', 7] as const, ['#d1281b', 3] as const].flatMap(([stroke, strokeWidth]) =>
          boxes.map(({ viewport, tile, ...box }) => (
            <rect key={`${stroke} ${Object.values(box)}`} {...box} {...{ stroke, strokeWidth }} fill="none" />
          )),
        )}
      </svg>
    </Fold>
  );
}

export function Findings({ runId, snapshot, title }: { runId: string; snapshot: Snapshot; title: string }) {
  const { findings, captures } = snapshot;
  const tally = Object.keys(TONES).flatMap((weight) => {
    const amount = findings.filter((finding) => finding.weight === weight).length;
    return amount > 0 ? `${amount} ${weight}` : [];
  });
  return (
    <Section title={title} note={tally.join(', ')}>
      {findings.length === 0 ? (
        <Quiet>The checks found nothing.</Quiet>
      ) : (
        <ul className="border-t">
          {findings.map((finding) => (
            <li
              key={finding.signature}
              className="grid grid-cols-1 gap-x-6 gap-y-2 border-b py-4 sm:grid-cols-[5.5rem_minmax(0,1fr)]"
            >
              <div>
                <Badge tone={TONES[finding.weight]}>{finding.weight}</Badge>
              </div>
              <div className="grid grid-cols-1 gap-1">
                <h3 className="font-semibold">
                  {finding.rule} <span className="ml-1 font-normal text-muted text-sm">{finding.tags.join(', ')}</span>
                </h3>
                <p className="wrap-anywhere">{finding.message}</p>
                {finding.places.length > 0 && (
                  <p className="text-muted">
                    <Mono>{finding.places.slice(0, MAX_PLACES).join(', ')}</Mono>
                    {finding.places.length > MAX_PLACES &&
                      ` and ${count(finding.places.length - MAX_PLACES, 'other place')}`}
                  </p>
                )}
                {(finding.waiver || finding.fix) && (
                  <p className="text-muted text-sm">{finding.waiver || finding.fix}</p>
                )}
                <Marked {...{ runId, finding, captures }} />
              </div>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
