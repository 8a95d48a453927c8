import { join } from 'node:path';
import { unescape as unescapePath } from 'node:querystring';
import { selectAll } from 'css-select';
import fs from 'fs-extra';
import { parse } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { posixPath } from '../../runtime/files.ts';
import { folderOf, type Page } from '../site/targets.ts';
import type { ReviewFinding } from './state.ts';

/** A place as the source checks name it. */
const FILE_AND_LINE = /^(.+\.\w+):(\d+)$/;

/** Gives a finding its file and line, when its first place is exactly one element of the page's own markup. */
export function withSources(findings: readonly ReviewFinding[], page: Page, cwd: string): ReviewFinding[] {
  if (page.kind !== 'file') return [...findings];
  const file = join(folderOf(page), page.entry);
  if (findings.length === 0 || !fs.existsSync(file)) return [...findings];
  const document = parse(fs.readFileSync(file, 'utf8'), { treeAdapter: adapter, sourceCodeLocationInfo: true });

  function lineOf(selector: string): number | undefined {
    try {
      const [only, other] = selectAll(selector, document);
      return other ? undefined : only?.sourceCodeLocation?.startLine;
    } catch {
      // A place may also be an address, or a path into a frame or a shadow root.
      return undefined;
    }
  }

  return findings.map((finding) => {
    const [, named, number] = (finding.viewports.length === 0 && FILE_AND_LINE.exec(finding.selector ?? '')) || [];
    const line = named ? Number(number) : finding.selector && lineOf(finding.selector);
    if (!line) return finding;
    const path = join(page.root, named ? unescapePath(named) : page.entry);
    return { ...finding, source: { file: posixPath(cwd, path), line } };
  });
}
