import { join } from 'node:path';
import fs from 'fs-extra';
import { toFinding } from '../../../browser/findings.ts';
import type { Finding, Inspection } from '../../../browser/types.ts';
import { listTree } from '../../../runtime/files.ts';
import { INPUT } from '../options.ts';
import { textOf } from '../roles/fields.ts';
import { ORIGINAL } from '../sites.ts';
import type { State } from '../state.ts';
import type { Studio } from '../studio.ts';
import { claimDefects } from './check.ts';

/** Files that can hold a product's facts, and those among them that are about tools, tests or this harness. */
const CONTENT = /\.(md|mdx|txt|csv|tsv|json|ya?ml|toml|html?|[cm]?[jt]sx?|vue|svelte|astro)$/i;
const NOT_CONTENT =
  /(^|\/)(\.|(agents|references|tests?|__tests__|fixtures)\/|(package|tsconfig|workflow|licen[cs]e|ofl|product|design)[^/]*\.(json|ya?ml|md|txt)$)|[.-](lock|min|config|test|spec)\./i;
const MAX_FILE_BYTES = 300_000;
const MAX_BYTES = 4_000_000;
/** Styles are full of percentages that claim nothing. */
const STYLING =
  /<style[\s\S]*?<\/style>|<svg[\s\S]*?<\/svg>|\b(?:style|class|className)=(?:"[^"]*"|\{\{[^}]*\}\})|\b(?:width|height|top|left|right|bottom|\w*radius|flex\w*)\W{1,4}[\d.]+%/gi;

function contentOf(root: string, files: readonly string[]): string[] {
  let budget = MAX_BYTES;
  return files
    .filter((file) => CONTENT.test(file) && !NOT_CONTENT.test(file))
    .flatMap((file) => {
      const size = fs.statSync(join(root, file), { throwIfNoEntry: false })?.size ?? Infinity;
      if (size > Math.min(budget, MAX_FILE_BYTES)) return [];
      budget -= size;
      return fs
        .readFileSync(join(root, file), 'utf8')
        .replace(STYLING, '')
        .replace(/<\/?[a-z]+>/g, '');
    });
}

/** What a role wrote is no source: a plan or a design description can invent as easily as a build. */
export function claimFindings(studio: Studio, state: State, { visibleText, captures }: Inspection): Finding[] {
  if (!captures.every(({ rendered }) => rendered)) return [];
  const { run, project } = studio;
  const brief = [run.input(INPUT.brief), state.asked?.answer].join('\n');
  const original = studio.path(ORIGINAL);
  const defects = claimDefects({
    page: visibleText,
    baseline: textOf(studio, state.baseline?.scan?.pageText),
    brief,
    sources: [brief, ...[INPUT.product, INPUT.copy, INPUT.pitch, INPUT.direction].map((name) => run.input(name) ?? '')],
    moreSources: () => [...contentOf(original, listTree(original)), ...contentOf(project.root, project.files)],
    isOperate: state.planned?.surfaceClass === 'operate',
  });
  const viewports = captures.map(({ viewport }) => viewport.name);
  return defects.map((defect) => toFinding(defect, viewports));
}
