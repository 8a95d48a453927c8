import { z } from 'zod';
import { Finding, MeasuredViewport } from '../../browser/types.ts';
import { VIEWPORTS } from '../site/viewports.ts';

/** How far the run has got. What a step finds is in its files, so that hundreds of targets keep the journal small. */
export const ReviewState = z.object({
  hasBrowser: z.boolean().default(false),
  inspected: z.int().default(0),
  /** How many targets a crawl has added. Absent otherwise, as the state is part of each step's input. */
  found: z.int().optional(),
  judged: z.int().default(0),
  /** How many findings the fix batch is given, and then how many files it changed. */
  toFix: z.int().default(0),
  changedFiles: z.int().default(0),
  confirmed: z.int().default(0),
});
export type State = z.infer<typeof ReviewState>;

export const ReviewFinding = Finding.extend({
  /** The model-judged lens that saw it. A finding without one was measured. */
  lens: z.string().optional(),
  /** Where the first place is written, relative to the working folder, when the markup tells. */
  source: z.object({ file: z.string(), line: z.int() }).optional(),
  /** A picture of the first place, relative to the run. */
  crop: z.string().optional(),
  baseline: z.enum(['new', 'known']).optional(),
  /** In a report of several targets: the later ones that have this cause too, or the first one that had it. */
  alsoOn: z.array(z.string()).optional(),
  sameAs: z.string().optional(),
});
export type ReviewFinding = z.infer<typeof ReviewFinding>;

/** One complete snapshot of one target. Paths are relative to the run. */
export const Scan = z.object({
  version: z.literal(1),
  /** Why there was no page to look at. */
  error: z.string().nullable(),
  detector: z.enum(['impeccable', 'fallback']),
  findings: z.array(ReviewFinding),
  captures: z.array(
    z.object({
      viewport: MeasuredViewport,
      rendered: z.boolean(),
      truncated: z.boolean(),
      tiles: z.array(z.string()),
      /** How far down the page each tile begins. */
      offsets: z.array(z.number()),
    }),
  ),
  skipped: z.array(z.string()),
  /** What limits this scan, in sentences. */
  notes: z.array(z.string()),
  pageText: z.string(),
});
export type Scan = z.infer<typeof Scan>;

/** What the visual lenses made of one target. None has looked when `lenses` is empty. */
export const Judgement = z.object({
  version: z.literal(1),
  lenses: z.array(z.object({ lens: z.string(), summary: z.string() })),
  findings: z.array(ReviewFinding),
});
export type Judgement = z.infer<typeof Judgement>;

const Brief = Finding.pick({ signature: true, rule: true, severity: true, message: true });

/** How one target fared on the fixed copy. */
export const Confirmation = z.object({
  version: z.literal(1),
  resolved: z.array(Brief),
  remaining: z.array(Brief),
  introduced: z.array(Brief),
  /** Why the batch made this page worse, in sentences. */
  regressions: z.array(z.string()),
  /** Each screen that changed. A picture is null where the page has no such screen. */
  pictures: z.array(
    z.object({
      viewport: z.string(),
      screen: z.int(),
      changedPixels: z.int(),
      before: z.string().nullable(),
      after: z.string().nullable(),
      difference: z.string().nullable(),
    }),
  ),
});
export type Confirmation = z.infer<typeof Confirmation>;

/** What became of the one fix batch. */
export const Fix = z.object({
  version: z.literal(1),
  status: z.enum(['not-made', 'not-confirmed', 'confirmed', 'applied']),
  reason: z.string(),
  /** The fixer's own account. */
  summary: z.string(),
  /** Relative to the run. */
  patch: z.string().nullable(),
  /** Where `git apply` takes the patch, relative to the working folder. `files` are relative to it. */
  applyIn: z.string(),
  files: z.array(z.string()),
});
export type Fix = z.infer<typeof Fix>;

export const isVerified = ({ captures }: Pick<Scan, 'captures'>): boolean =>
  captures.length === VIEWPORTS.length && captures.every(({ rendered, viewport }) => rendered && viewport.verified);

export const isOpen = ({ status }: Finding): boolean => status === 'open';
export const blocks = (finding: Finding): boolean => isOpen(finding) && finding.severity === 'primary';

/** Targets count from 1, as their folders do. */
export const targetDir = (n: number): string => `targets/${n}`;
export const afterDir = (n: number): string => `${targetDir(n)}/after`;
export const FIX_RESULT = 'fix/result.json';
