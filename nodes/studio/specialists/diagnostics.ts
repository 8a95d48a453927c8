// What lets the Builder see its work in progress run: the same checks that will judge it, and the app's log.
import fs from 'fs-extra';
import { z } from 'zod';
import { warmUp } from '../../../browser/app/health.ts';
import { AppFailure } from '../../../browser/app/start.ts';
import { scanSource } from '../../../browser/source-scan.ts';
import type { Finding } from '../../../browser/types.ts';
import { hashFile, listTree } from '../../../runtime/files.ts';
import { tagged } from '../../../runtime/prompts.ts';
import { defineTool } from '../../../runtime/roles/tool.ts';
import { bullets } from '../../../runtime/text.ts';
import { findingText } from '../../site/evidence.ts';
import { syntaxErrors } from '../../site/syntax/check.ts';
import { claimFindings } from '../claims/gate.ts';
import { authorityOf, inspectTree, waived } from '../scan.ts';
import { ORIGINAL } from '../sites.ts';
import type { BuildContext } from './specialist.ts';

const MAX_SHOWN = 30;

const listed = (heading: string, lines: readonly string[]): string => {
  const more = lines.length > MAX_SHOWN ? [`… and ${lines.length - MAX_SHOWN} more.`] : [];
  return lines.length > 0 ? `${heading}:\n${bullets([...lines.slice(0, MAX_SHOWN), ...more])}` : `${heading}: none.`;
};

/** What the user's own files had wrong before is not the Builder's to mend. */
async function syntaxOf({ studio, tree }: BuildContext): Promise<string[]> {
  const lines: string[] = [];
  for (const path of listTree(studio.path(tree))) {
    const file = studio.path(`${tree}/${path}`);
    if (hashFile(file) === hashFile(studio.path(`${ORIGINAL}/${path}`))) continue;
    for (const error of await syntaxErrors(path, fs.readFileSync(file, 'utf8'))) lines.push(`site/${path}, ${error}`);
  }
  return lines;
}

async function measured({ studio, state, tree }: BuildContext): Promise<string[]> {
  const open = (findings: readonly Finding[]) =>
    waived(studio, findings)
      .filter(({ status }) => status === 'open')
      .sort((a, b) => Number(b.severity === 'primary') - Number(a.severity === 'primary'))
      .map(findingText);
  if (!state.hasBrowser) {
    if (studio.options.target?.start) return ['There is no browser, so the app was not run.'];
    const findings = await scanSource(studio.path(tree), [], { entry: studio.sites.entry });
    return [listed('Findings from the source alone, as there is no browser', open(findings))];
  }
  const inspection = await inspectTree(studio, tree, {
    designMd: authorityOf(studio, state),
    maxTiles: 1,
    zones: false,
  });
  return [
    listed('Findings in the browser', open([...inspection.findings, ...claimFindings(studio, state, inspection)])),
  ];
}

/** Adds the end of the app's log. An app that does not start is news for the Builder, and no fault of the tool. */
async function withLog({ studio, state, tree }: BuildContext, work: () => Promise<string[]>): Promise<string[]> {
  try {
    const said = await work();
    if (!state.hasBrowser || !studio.options.target?.start) return said;
    return [...said, tagged('server_log', (await studio.sites.open(tree)).log())];
  } catch (error) {
    if (error instanceof AppFailure) return [`The app does not start.\n${tagged('server_log', error.message)}`];
    throw error;
  }
}

/** The browser and the start command have deadlines of their own. */
const ownTime = { parameters: z.strictObject({}), untimed: true };

export const diagnostics = (build: BuildContext) =>
  defineTool({
    name: 'diagnostics',
    description:
      "Checks the site as it is now. Returns the syntax errors of new and changed files, what the quality gates find in a browser at every viewport, console errors included, and the end of an app's log.",
    doing: 'running diagnostics',
    ...ownTime,
    run: async () => [listed('Syntax errors', await syntaxOf(build)), ...(await withLog(build, () => measured(build)))],
  });

export function restart(build: BuildContext) {
  const { studio, state, tree } = build;
  if (!state.hasBrowser) return undefined;
  return defineTool({
    name: 'restart',
    description:
      "Stops the site's server, starts it afresh and loads the page. Returns whether it loads, and the end of an app's log. The other tools restart it by themselves after a file has changed.",
    doing: 'restarting the site',
    ...ownTime,
    run: () =>
      withLog(build, async () => {
        await studio.app.stop();
        return [(await studio.withSite(tree, warmUp)) ?? 'The server was started afresh, and the page loads.'];
      }),
  });
}
