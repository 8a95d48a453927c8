import { contrastRatio, distance, hex, over, readableVersion } from '../color.ts';
import { type Defect, unfinished } from '../findings.ts';
import { type Legibility, type Pictures, type Reading, readLegibility } from '../measure/legibility.ts';
import type { Sample } from '../page/contrast.ts';
import type { Coat } from '../page/repaint.ts';
import { photograph } from '../picture.ts';
import { grown, union } from '../rect.ts';
import type { Tab } from '../tab.ts';

const MAX_SCREENFULS = 40;
const MAX_STOPS = 150;
/** Screenshots round each channel, which must not fail a pair that is exactly at the limit. */
const ROUNDING = 0.03;

const fails = (sample: Sample, { worst }: Legibility): boolean =>
  worst !== null && worst.ratio < sample.required - (sample.plain ? 0 : ROUNDING);

/** Letters as drawn are fainter than their colour, so a failure stands only when styles told of the same background. */
function isInDoubt(sample: Sample, seen: Legibility): boolean {
  const isAsTold =
    sample.plain && seen.worst && seen.isEven && distance(sample.plain.background, seen.worst.background) <= 2;
  return seen.hasGap || (fails(sample, seen) && !isAsTold);
}

/** Takes only as many pictures as the samples need: most text is cleared by the first two. */
async function read(tab: Tab, samples: Sample[]): Promise<[Sample, Legibility][]> {
  const shoot = (some: Sample[]) => photograph(tab, grown(union(some.flatMap(({ lines }) => lines)), 2));
  const coated = async (some: Sample[], coat: Coat) => {
    await tab.call(
      'coatSamples',
      some.map(({ id }) => id),
      coat,
    );
    return shoot(some);
  };
  const pictures: Pictures = { asIs: await shoot(samples), hidden: await coated(samples, 'hidden') };
  const first = new Map(samples.map((sample) => [sample, readLegibility(sample, pictures)]));
  const doubtful = [...first].filter(([sample, seen]) => isInDoubt(sample, seen));
  const again = doubtful.map(([sample]) => sample);
  if (again.length > 0) pictures.solid = await coated(again, 'solid');
  if (doubtful.some(([{ source }, { hasGap }]) => hasGap && source === 'coat'))
    pictures.marked = await coated(again, 'marked');
  await tab.call('removeCoats');
  return [...first].map(([sample, seen]) => [sample, again.includes(sample) ? readLegibility(sample, pictures) : seen]);
}

/** Made of declared colours, since measured ones vary by a step from one width to another. */
function causeOf({ plain, color, fills, backdrop }: Sample, { background }: Reading): string {
  if (plain) return `${hex(plain.text)} on ${hex(plain.background)}`;
  const fill = fills.find((each) => distance(each, background) <= 1);
  return fill ? `${hex(over(color, fill))} on ${hex(fill)}` : `${hex(color)} on ${backdrop}`;
}

function faintText(tab: Tab, sample: Sample, { worst, isEven }: Legibility, others: string[]): Defect[] {
  if (!worst) return [];
  const { text, background } = sample.plain ?? worst;
  const ratio = Math.floor(contrastRatio(text, background) * 100) / 100;
  // Ornament that cannot be seen at all is hidden, not faint.
  if (sample.isMinor && ratio < 1.05) return [];
  const isFlat = isEven || sample.plain !== null;
  const pair = isFlat ? `${hex(text)} on ${hex(background)}` : `${hex(sample.color)} on a picture or gradient`;
  const isUnsure = sample.isOnForeignPicture && tab.otherOrigins === 'skip';
  const better = isFlat && readableVersion(text, background, sample.required);
  const severity = sample.isMinor || isUnsure ? 'advisory' : 'primary';
  return [
    {
      rule: 'contrast',
      cause: causeOf(sample, worst) + (severity === 'primary' ? '' : ', minor'),
      severity,
      places: [sample.place, ...others],
      message: `"${sample.text}" is ${pair}, a contrast of ${ratio}:1 where ${sample.required}:1 is needed.${isUnsure ? ' The picture behind it is on another origin and was not loaded.' : ''}`,
      measured: {
        ratio,
        required: sample.required,
        text: hex(text),
        background: hex(background),
        fontSize: sample.fontSize,
      },
      fix: better
        ? `Paint the text as ${hex(better)} or stronger, counting any opacity or filter on it, or change its background.`
        : 'Put a solid panel or a stronger scrim behind the text, or move it to a calmer part of the picture.',
    },
  ];
}

async function coveredText(tab: Tab, sample: Sample, { coveredAt }: Legibility): Promise<Defect[]> {
  const cover = coveredAt && !sample.isMinor && (await tab.call('coverOf', sample.id, coveredAt.x, coveredAt.y));
  if (!cover) return [];
  return [
    {
      rule: 'overlap',
      cause: `${sample.kind} is covered`,
      severity: cover.isLayered ? 'advisory' : 'primary',
      places: [sample.place, cover.place],
      message: `Part of "${sample.text}" is hidden under ${cover.place}.`,
      fix: 'Keep the two apart at this width, or make room for the upper one with padding.',
    },
  ];
}

/** Text that is too faint, or partly hidden. Whatever is reported has been seen in pixels. */
export async function contrast(tab: Tab): Promise<Defect[]> {
  const defects: Defect[] = [];
  await tab.call('findContrastSuspects');
  for (let stops = 0, screenfuls = 0; stops < MAX_STOPS && screenfuls < MAX_SCREENFULS; stops++) {
    const samples = await tab.call('nextSamples');
    if (!samples) break;
    if (samples.length === 0) continue;
    screenfuls++;
    for (const [sample, legibility] of await read(tab, samples)) {
      const isFaulty = fails(sample, legibility) || legibility.coveredAt !== null;
      if (!isFaulty || !(await tab.call('heldStill', sample.id))) continue;
      defects.push(...(await coveredText(tab, sample, legibility)));
      if (fails(sample, legibility))
        defects.push(...faintText(tab, sample, legibility, await tab.call('placesLike', sample.id)));
    }
  }
  const left = await tab.call('suspectsLeft');
  return left > 0 ? [...defects, unfinished('contrast', `${left} pieces of text were not measured`)] : defects;
}
