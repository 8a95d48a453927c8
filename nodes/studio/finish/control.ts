// The Studio must earn its cost, so a run can set its page against that of one plain prompt.
import { mergeFindings } from '../../../browser/findings.ts';
import { serveFolder } from '../../../browser/serve.ts';
import type { JournalEvent } from '../../../runtime/journal/events.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { spendOf } from '../../../runtime/models/spend.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import { threadOf } from '../../../runtime/roles/attempts.ts';
import { claimFindings } from '../claims/gate.ts';
import { baselineOf, knownFields, renderFor } from '../roles/fields.ts';
import { keepScan, lookAt } from '../scan.ts';
import { isFullyRendered } from '../scoring.ts';
import type { Comparison, Scan, State } from '../state.ts';
import { canCompare, compareScans } from '../steps/compare.ts';
import type { Studio, StudioStep } from '../studio.ts';
import { finalOf } from './verdict.ts';

export const CONTROL_SITE = 'control/site';

/** The page in a reply, without a sentence or a code fence around it. */
export const pageIn = (reply: string): string | undefined =>
  /<(?:!doctype|html)[\s\S]*<\/html>|<(?:!doctype|html)[\s\S]*?(?=```|$)/i.exec(reply)?.[0];

async function buildControl(studio: Studio, state: State, context: StepContext): Promise<Scan> {
  const { allowOrigins } = studio;
  const known = knownFields(studio, state, baselineOf(studio, state));
  const reply = await askRole(context, studio.role('control'), known, {
    name: 'control',
    writes: 'page',
    prompt: studio.prompt('control'),
    render: renderFor(
      allowOrigins.length > 0 ? `build\n\nAs an exception, it may load from ${allowOrigins.join(', ')}.` : 'build',
    ),
    check: (text) => (pageIn(text) ? [] : ['The reply holds no HTML page. Reply with the whole file.']),
  });
  context.write(`${CONTROL_SITE}/index.html`, `${pageIn(reply)}\n`);
  const treeHash = context.keepTree(CONTROL_SITE);
  const server = await serveFolder(studio.path(CONTROL_SITE));
  const inspection = await lookAt(studio, server.url, { zones: false }).finally(server.close);
  const findings = mergeFindings([...inspection.findings, ...claimFindings(studio, state, inspection)]);
  return keepScan(studio, context, { folder: 'control', treeHash, inspection, findings });
}

/** The outcome when one side has no page to show. Undefined when both have. */
export function walkover(state: State, scan: Scan): Comparison | undefined {
  const [ours, theirs] = [Boolean(state.acceptance?.tree), isFullyRendered(scan)];
  if (ours && theirs) return undefined;
  const reasons = [
    ...(ours ? [] : ['The Studio has no page.']),
    ...(theirs ? [] : ["The control's page does not render."]),
  ];
  return { better: ours ? 'first' : theirs ? 'second' : null, reasons };
}

const WINNERS = { first: 'studio', second: 'control', none: 'tie' } as const;

export const CONTROL_VERDICTS = {
  studio: "The Studio's page was preferred to that of one plain prompt",
  control: "The page from one plain prompt was preferred to the Studio's",
  tie: "Neither the Studio's page nor that of one plain prompt was preferred",
};

/** The verdict with what each side cost. What a fork inherited is part of the Studio's cost, and the judging is apart. */
export function controlOf({ control }: State, events: readonly JournalEvent[]) {
  if (!control) return undefined;
  const calls = events.filter((event) => 'role' in event);
  const spent = (keep: (event: (typeof calls)[number]) => boolean) => spendOf(calls.filter(keep));
  return {
    winner: WINNERS[control.better ?? 'none'],
    reasons: control.reasons,
    /** Relative to the run. */
    site: CONTROL_SITE,
    spend: {
      studio: spent(({ step }) => step !== 'control'),
      control: spent(({ role }) => role === 'control'),
      judging: spent(({ step, role }) => step === 'control' && role !== 'control'),
    },
  };
}

export const control: StudioStep = {
  async run(state, context, studio) {
    if (!studio.options.control) return {};
    if (!state.hasBrowser || !studio.canAsk('control', threadOf(context, 'control'))) {
      const why = state.hasBrowser ? 'the recording holds none' : 'there is no browser to show it in';
      studio.run.journal.append({ type: 'notice', message: `No control was made, since ${why}.` });
      return {};
    }
    const scan = await buildControl(studio, state, context);
    const unopposed = walkover(state, scan);
    if (!unopposed && !canCompare(studio, context)) return {};
    const seen = unopposed ?? (await compareScans(studio, state, context, [finalOf(state)?.scan, scan]));
    const winner = WINNERS[seen.better ?? 'none'];
    context.writeJson('control/verdict.json', { version: 1, winner, reasons: seen.reasons });
    context.say(CONTROL_VERDICTS[winner]);
    return { control: { ...seen, scan } };
  },
};
