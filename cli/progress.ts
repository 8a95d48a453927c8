import { basename } from 'node:path';
import colors from 'picocolors';
import type { Activity } from '../runtime/activity.ts';
import { type JournalEvent, stepKey } from '../runtime/journal/events.ts';
import { plain } from '../runtime/terminal.ts';
import { clip } from '../runtime/text.ts';

export interface Progress {
  onEvent(event: JournalEvent): void;
  onActivity(activity: Activity): void;
  stop(): void;
}

/** The line that an event leaves behind, if any. */
function lineFor(event: JournalEvent): string | undefined {
  switch (event.type) {
    case 'completed':
      return event.summary ? `${stepKey(event).padEnd(12)} ${event.summary}` : undefined;
    case 'resumed':
      return event.name && `${'resume'.padEnd(12)} ${event.name}`;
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

/** A log that says nothing for longer than this looks like a hang. */
const QUIET_MS = 30_000;

const amount = (chars = 0) => (chars >= 1000 ? `, ${(chars / 1000).toFixed(1)}k characters` : '');
const oneLine = (text: string) => plain(text).replace(/\s+/g, ' ');

/** Passes on each piece of tool work once, though it is heard as it streams in and again as it runs. */
function onceEach(say: (line: string) => void) {
  const said = new Set<string>();
  return {
    onEvent: ({ type }: JournalEvent) => type === 'call-intent' && said.clear(),
    onActivity({ role, doing, isTool }: Activity) {
      const line = oneLine(`${role}: ${doing}`);
      if (isTool && !said.has(line)) say(line);
      said.add(line);
    },
  };
}

/** Plain lines on stderr. A terminal has one live line below them; a log gets a line for each piece of tool work. */
export function humanProgress(stderr: NodeJS.WriteStream = process.stderr): Progress {
  const live = stderr.isTTY && !process.env.CI;
  const now = { name: '', step: '', doing: '', since: Date.now(), wroteAt: Date.now() };
  let drawn = '';
  const status = () => {
    const seconds = Math.round((Date.now() - now.since) / 1000);
    return oneLine(`${[now.name, now.step, now.doing].filter(Boolean).join(' · ')} … ${seconds} s`);
  };
  const show = (line: string) => {
    if (line !== drawn) stderr.write(`\r\x1b[K${line}`);
    drawn = line;
  };
  const say = (line: string) => {
    show('');
    stderr.write(`  ${plain(line)}\n`);
    now.wroteAt = Date.now();
  };
  const tick = () => {
    if (!now.step) return;
    if (live) show(colors.dim(clip(`  ${status()}`, (stderr.columns || 80) - 1)));
    else if (Date.now() - now.wroteAt >= QUIET_MS) say(`  ${status()}`);
  };
  const timer = setInterval(tick, 200).unref();
  const tools = onceEach((line) => live || say(`  ${line}`));
  return {
    onEvent(event) {
      const line = lineFor(event);
      if (line) say(line);
      if ('name' in event && event.name) now.name = clip(event.name, 24);
      if (event.type === 'started') Object.assign(now, { step: stepKey(event), doing: '', since: Date.now() });
      if (event.type === 'call-intent') now.doing = `waiting for ${basename(event.folder)}`;
      tools.onEvent(event);
      tick();
    },
    onActivity(activity) {
      now.doing = `${activity.role}: ${activity.doing}${amount(activity.chars)}`;
      tools.onActivity(activity);
    },
    stop() {
      clearInterval(timer);
      show('');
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
  const tools = onceEach((line) => log.info({ type: 'activity' }, line));
  return {
    onActivity: tools.onActivity,
    onEvent(event) {
      tools.onEvent(event);
      const fields = { seq: event.seq, type: event.type, step: 'step' in event ? event.step : undefined };
      const line = lineFor(event);
      const level = ['invalidated', 'reply-rejected', 'call-failed'].includes(event.type) ? 'warn' : 'info';
      log[line ? level : 'debug'](fields, line ?? event.type);
    },
    stop() {},
  };
}
