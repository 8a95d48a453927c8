import { inspect } from '../../browser/inspect.ts';
import { scanSource } from '../../browser/source-scan.ts';
import { hashValue } from '../../runtime/hash.ts';
import type { StepContext } from '../../runtime/journal/step.ts';
import { plural } from '../../runtime/text.ts';
import { INPUT } from './options.ts';
import { openPrimary } from './scoring.ts';
import type { Scan } from './state.ts';
import type { Studio } from './studio.ts';
import { applyWaivers, Waivers } from './waivers.ts';

interface Subject {
  tree: string;
  treeHash: string;
  /** Where the screenshots and findings go. */
  folder: string;
  hasBrowser: boolean;
}

/** Takes a complete mechanical snapshot of a tree. Nothing carries over from an earlier one. */
export async function scanTree(
  studio: Studio,
  context: StepContext,
  { tree, treeHash, folder, hasBrowser }: Subject,
): Promise<Scan> {
  const settings = {
    viewports: studio.workflow.viewports,
    allowOrigins: studio.allowOrigins,
    designMd: studio.run.input(INPUT.design),
  };
  const inspection = hasBrowser
    ? await studio.withSite(tree, (browser, url) => inspect(browser, url, settings))
    : undefined;
  const waivers = Waivers.parse(JSON.parse(studio.run.input(INPUT.waivers) ?? '[]'));
  const findings = applyWaivers(inspection?.findings ?? (await scanSource(studio.path(tree))), waivers);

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

  const method = inspection ? 'browser' : 'source';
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
