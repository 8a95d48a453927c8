// What a run holds, as its journal lists it.
import { type JournalEvent, stepKey } from '../../runtime/journal/events.ts';
import { standingReceipts } from '../../runtime/journal/evidence.ts';
import { storedInputs } from '../../runtime/journal/inputs.ts';
import { hasFile } from './files.ts';
import type { OpenRun } from './folder.ts';

/** The files that steps wrote, and then the run's inputs. */
export const filesOf = ({ events }: OpenRun) => [
  ...[...standingReceipts(events).values()]
    .reverse()
    .flatMap((receipt) => receipt.artifacts.map((artifact) => ({ ...artifact, step: stepKey(receipt) }))),
  ...[...storedInputs(events).values()].map((artifact) => ({ ...artifact, step: 'input' })),
];

/** What a browser can be shown: the kept trees, those of them that have a front page, and each page that lies in no tree. */
export function previewsOf(run: OpenRun) {
  const trees = [...standingReceipts(run.events).values()].flatMap((receipt) => receipt.trees);
  return {
    trees,
    sites: trees.filter((tree) => hasFile(run, `${tree}/index.html`)),
    pages: filesOf(run)
      .map(({ path }) => path)
      .filter((path) => path.endsWith('.html') && !trees.some((tree) => path.startsWith(`${tree}/`))),
  };
}

function entryFor(event: JournalEvent): { text: string; alarm?: true } | undefined {
  switch (event.type) {
    case 'run-started':
      return { text: `Started by Stagecraft ${event.stagecraft}.` };
    case 'resumed':
      return { text: 'Resumed.' };
    case 'completed':
      return { text: event.summary || 'Done.' };
    case 'forked':
      return { text: `Forked from ${event.parent}. What is below is inherited.` };
    case 'answered':
      return { text: `You answered: ${event.answer}` };
    case 'notice':
      return { text: event.message };
    case 'blocked':
      // The rest of a question's message is for a terminal.
      return { text: event.details.accepts ? `Asked: ${event.details.question}` : event.message };
    case 'failed':
    case 'call-failed':
      return { text: event.message, alarm: true };
    case 'reply-rejected':
      return { text: `Sent back to the ${event.role}: ${event.reason}`, alarm: true };
    case 'invalidated':
    case 'set-aside':
      return { text: `Set aside, because ${event.reason}.`, alarm: true };
    case 'run-finished':
      return { text: `Finished with exit ${event.exitCode}.` };
    default:
      return undefined;
  }
}

/** The journal in words, the latest first. */
export const timelineOf = ({ events }: OpenRun) =>
  events.toReversed().flatMap((event) => {
    const entry = entryFor(event);
    const step = 'step' in event && event.step ? stepKey({ step: event.step, iteration: event.iteration }) : null;
    return entry ? [{ seq: event.seq, at: event.at, step, ...entry }] : [];
  });
