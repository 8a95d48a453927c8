import { basename } from 'node:path';
import colors from 'picocolors';
import { type JournalEvent, stepKey } from '../runtime/journal/events.ts';
import { clip } from '../runtime/text.ts';
import { plain } from './terminal.ts';

export interface Progress {
  onEvent(event: JournalEvent): void;
  stop(): void;
}

/** The line that an event leaves behind, if any. */
function lineFor(event: JournalEvent): string | undefined {
  switch (event.type) {
    case 'completed':
      return event.summary ? `${stepKey(event).padEnd(12)} ${event.summary}` : undefined;
    case 'notice':
      return `note: ${event.message}`;
    case 'invalidated':
      return `set aside: ${stepKey(event)}, because ${event.reason}`;
    case 'set-aside':
      return `set aside: a record of ${stepKey(event)}, because ${event.reason}`;
    case 'reply-rejected':
      return `sent back to the ${event.role}: ${clip(event.reason.replace(/\s+/g, ' '), 200)}`;
    case 'call-failed':
      if (event.retryInMs !== null) return `${event.message} Trying again in ${Math.ceil(event.retryInMs / 1000)} s.`;
      return event.possiblyBilled
        ? `note: a request of the ${event.role} got no reply, and was possibly billed`
        : undefined;
    default:
      return undefined;
  }
}

/** What is going on now, for the live line of a terminal. */
function activityFor(event: JournalEvent): string | undefined {
  if (event.type === 'started') return stepKey(event);
  if (event.type === 'call-intent') return `${stepKey(event)}: waiting for ${basename(event.folder)}`;
  return event.type === 'tool-result' ? `${stepKey(event)}: ${event.tool}` : undefined;
}

/** Plain lines on stderr, and below them on a terminal one live line. */
export function humanProgress(): Progress {
  const { stderr } = process;
  const live = stderr.isTTY && !process.env.CI;
  let activity = '';
  let since = Date.now();
  const clear = () => live && stderr.write('\r\x1b[K');
  const draw = () => {
    if (!live || !activity) return;
    clear();
    const seconds = Math.round((Date.now() - since) / 1000);
    stderr.write(colors.dim(clip(`  ${plain(activity)} … ${seconds} s`, (stderr.columns || 80) - 1)));
  };
  const timer = setInterval(draw, 1000).unref();
  return {
    onEvent(event) {
      const line = lineFor(event);
      if (line) {
        clear();
        stderr.write(`  ${plain(line)}\n`);
      }
      if (event.type === 'started') since = Date.now();
      activity = activityFor(event) ?? activity;
      draw();
    },
    stop() {
      clearInterval(timer);
      clear();
    },
  };
}

/** A pino record on stderr for each event. It names the event and leaves its payload in the journal. */
export async function loggedProgress(): Promise<Progress> {
  const { default: pino } = await import('pino');
  const log = pino(
    { base: null, level: process.env.STAGECRAFT_LOG ?? 'info' },
    pino.destination({ fd: 2, sync: true }),
  );
  return {
    onEvent(event) {
      const fields = { seq: event.seq, type: event.type, step: 'step' in event ? event.step : undefined };
      const line = lineFor(event);
      const level = ['invalidated', 'reply-rejected', 'call-failed'].includes(event.type) ? 'warn' : 'info';
      log[line ? level : 'debug'](fields, line ?? event.type);
    },
    stop() {},
  };
}
