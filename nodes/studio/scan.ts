import { mergeFindings, toFinding } from '../../browser/findings.ts';
import { type InspectOptions, inspect } from '../../browser/inspect.ts';
import { scanSource } from '../../browser/source-scan.ts';
import type { Finding, Inspection } from '../../browser/types.ts';
import { hashValue } from '../../runtime/hash.ts';
import type { StepContext } from '../../runtime/journal/step.ts';
import { plural } from '../../runtime/text.ts';
import { applyWaivers, Waivers } from '../site/waivers.ts';
import { claimFindings } from './claims/gate.ts';
import { INPUT } from './options.ts';
import { harmElsewhere } from './overhaul/other-pages.ts';
import { designSystemOf } from './roles/fields.ts';
import { openPrimary } from './scoring.ts';
import type { Scan, State } from './state.ts';
import type { Studio } from './studio.ts';

export async function lookAt(studio: Studio, url: string, settings: Partial<InspectOptions>): Promise<Inspection> {
  const { workflow, allowOrigins } = studio;
  return inspect(await studio.browser(), url, { viewports: workflow.viewports, allowOrigins, ...settings });
}

export async function inspectTree(studio: Studio, tree: string, settings: Partial<InspectOptions>) {
  const inspection = await studio.withSite(tree, (_, url) => lookAt(studio, url, settings));
  return { ...inspection, findings: studio.app.portableFindings(inspection.findings) };
}

export const startFinding = (failure: string): Finding =>
  toFinding(
    {
      rule: 'page-load',
      cause: 'start',
      severity: 'primary',
      places: [],
      message: `The app does not start. ${failure}`,
      fix: 'Correct the source that the log names.',
    },
    [],
  );

/** The design system that builds are held to. In a redesign, DESIGN.md is only what is being left behind. */
export const authorityOf = (studio: Studio, state: State) =>
  studio.options.intent === 'redesign' ? undefined : designSystemOf(studio, state);

export const waived = ({ run }: Studio, findings: readonly Finding[]) =>
  applyWaivers(findings, Waivers.parse(JSON.parse(run.input(INPUT.waivers) ?? '[]')));

interface Snapshot {
  /** Where the screenshots and findings go. */
  folder: string;
  treeHash: string | null;
  inspection?: Inspection;
  method?: Scan['method'];
  findings: readonly Finding[];
}

/** Writes a snapshot into the run. */
export function keepScan(studio: Studio, context: StepContext, snapshot: Snapshot): Scan {
  const { folder, treeHash, inspection, method = 'browser' } = snapshot;
  const findings = waived(studio, snapshot.findings);

  const captures = (inspection?.captures ?? []).map(({ viewport, rendered, truncated, tiles, zones }) => {
    const save = (name: string, png: Uint8Array) =>
      context.write(`${folder}/screenshots/${viewport.name}-${name}.png`, png);
    return {
      viewport,
      rendered,
      truncated,
      tiles: tiles.map(({ png }, index) => save(String(index + 1), png)),
      zones: zones.map(({ id, label, png }) => ({ id, label, path: save(id, png) })),
    };
  });

  const crops = Object.entries(inspection?.crops ?? {}).map(([signature, png]) => [
    signature,
    context.write(`${folder}/crops/${signature.replace(/[^\w-]/g, '-')}.png`, png),
  ]);

  const id = hashValue({ treeHash, method, findings }).slice(0, 16);
  context.writeJson(`${folder}/mechanical-findings.json`, {
    version: 1,
    snapshotId: id,
    treeHash,
    method,
    detector: inspection?.detector ?? 'fallback',
    viewports: captures.map(({ viewport, rendered }) => ({ ...viewport, rendered })),
    findings,
    crops: Object.fromEntries(crops),
  });
  const pageText = inspection ? context.write(`${folder}/page-text.txt`, inspection.visibleText) : null;
  return { id, method, findings, captures, pageText };
}

/** Takes a complete mechanical snapshot of a tree. Nothing carries over from an earlier one. */
export async function scanTree(
  studio: Studio,
  state: State,
  context: StepContext,
  { tree, ...place }: { tree: string; treeHash: string; folder: string },
): Promise<Scan> {
  const { sites, options } = studio;
  if (!state.hasBrowser) {
    // An app's source is not what a browser would be sent, so reading it as a page would only raise false alarms.
    const findings = options.target?.start ? [] : await scanSource(studio.path(tree), [], { entry: sites.entry });
    return keepScan(studio, context, { ...place, method: 'source', findings });
  }
  const failure = await sites.failureOf(tree);
  if (failure) return keepScan(studio, context, { ...place, findings: [startFinding(failure)] });

  const inspection = await inspectTree(studio, tree, { designMd: authorityOf(studio, state) });
  const elsewhere = await harmElsewhere(studio, tree, inspection);
  const findings = mergeFindings([...inspection.findings, ...claimFindings(studio, state, inspection), ...elsewhere]);
  return keepScan(studio, context, { ...place, inspection, findings });
}

export function describeScan(scan: Scan): string {
  const primary = openPrimary(scan);
  const count = (keep: (finding: Scan['findings'][number]) => boolean, label: string) => {
    const { length } = scan.findings.filter(keep);
    return length > 0 ? [`${length} ${label}`] : [];
  };
  const rules = [...new Set(primary.map(({ rule }) => rule))].join(', ');
  return [
    primary.length > 0 ? `${plural(primary.length, 'primary finding')} (${rules})` : 'no primary finding',
    ...count(({ severity, status }) => severity === 'advisory' && status === 'open', 'advisory'),
    ...count(({ status }) => status === 'waived', 'waived'),
    ...(scan.method === 'source' ? ['from source alone'] : []),
  ].join(', ');
}
