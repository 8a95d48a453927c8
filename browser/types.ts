import { z } from 'zod';

export const Viewport = z.strictObject({
  name: z.string().regex(/^[a-z]+$/),
  width: z.int().min(240).max(3840),
  height: z.int().min(240).max(2400),
});
export type Viewport = z.infer<typeof Viewport>;

/** Where a finding lies on a screenshot: `tile` is an index into that viewport's tiles, and the rest are its pixels. */
export const Box = z.object({
  viewport: z.string(),
  tile: z.number(),
  x: z.number(),
  y: z.number(),
  width: z.number(),
  height: z.number(),
});
export type Box = z.infer<typeof Box>;

/** One cause, with every place and viewport where it shows. */
export const Finding = z.object({
  /** Stable between scans of the same defect: no ports, times or measured values in it. */
  signature: z.string(),
  rule: z.string(),
  severity: z.enum(['primary', 'advisory']),
  status: z.enum(['open', 'waived']),
  /** Viewport names, or `other widths`; empty for a finding made from source. */
  viewports: z.array(z.string()),
  /** The first place, or null when the finding is about the whole page. */
  selector: z.string().nullable(),
  places: z.array(z.string()),
  message: z.string(),
  /** What was measured at the first place. */
  measured: z.record(z.string(), z.union([z.number(), z.string()])).optional(),
  /** For a fault of the layout, each range of window widths that shows it, in px. */
  widths: z.array(z.tuple([z.number(), z.number()])).optional(),
  fix: z.string().optional(),
  detector: z.enum(['stagecraft', 'axe', 'impeccable']).optional(),
  /** Only for places that the tiles show. */
  boxes: z.array(Box).optional(),
  waiver: z.object({ reason: z.string(), authority: z.string() }).optional(),
});
export type Finding = z.infer<typeof Finding>;

/** A requested viewport beside what a blank page in the same tab measured. */
export const MeasuredViewport = z.object({
  name: z.string(),
  width: z.number(),
  height: z.number(),
  measuredWidth: z.number(),
  measuredHeight: z.number(),
  verified: z.boolean(),
});
export type MeasuredViewport = z.infer<typeof MeasuredViewport>;

export interface Tile {
  /** How far down the page was scrolled. */
  y: number;
  png: Uint8Array;
}

/** A landmark or major section. Its label is made of roles and visible text, never of source names. */
export interface Zone {
  /** `z1`, `z2`, … in document order. The same section has the same id at every viewport. */
  id: string;
  label: string;
  png: Uint8Array;
}

export interface Capture {
  viewport: MeasuredViewport;
  /** False when the page did not load or hung. It then has no tiles, and a finding says why. */
  rendered: boolean;
  tiles: Tile[];
  /** True when the page is taller than the tiles cover. */
  truncated: boolean;
  zones: Zone[];
}

/** Where a page's links lead within its own origin, which is the one that it ended at. */
export interface Links {
  origin: string;
  /** Set when the page's address led on to this other path. */
  ledTo?: string;
  routes: string[];
}

export interface Inspection {
  captures: Capture[];
  findings: Finding[];
  /** Every word that the page can show a person: text, title, labels, alt text, placeholders. */
  visibleText: string;
  /** Missing when the page was not rendered. */
  links?: Links;
  /** A PNG of the first place of each finding that has one, by signature. */
  crops: Record<string, Uint8Array>;
  /** `impeccable` when it is installed and its findings are merged in. */
  detector: 'impeccable' | 'fallback';
  /** Addresses on other origins that were not loaded, under `otherOrigins: 'skip'`. */
  skipped: string[];
}

/** All that a blind role may do to a page. `ref` comes from an outline. */
export type Action =
  | { type: 'click'; ref: string }
  | { type: 'hover'; ref: string }
  | { type: 'type'; ref: string; text: string }
  | { type: 'key'; key: string }
  | { type: 'scroll'; y: number }
  | { type: 'resize'; viewport: string };

export interface ActionResult {
  /** The viewport where the action took place. */
  viewport: string;
  /** What happened, in plain words: where focus is, a dialog's text, a link that was not followed. */
  note: string;
  png: Uint8Array;
  /** Outline lines that appeared or changed, or null when none did. */
  outline: string | null;
}
