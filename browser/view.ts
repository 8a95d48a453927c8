import { clip } from '../runtime/text.ts';
import { PageFailure } from './deadline.ts';
import { isHtml } from './guard.ts';
import { ActionError, type Target, vanished } from './input.ts';
import { loadPage, type Patience, settle } from './load.ts';
import { type Line, linesMissingFrom, outlineLines, renderOutline } from './outline.ts';
import type { Tab } from './tab.ts';
import type { ActionResult } from './types.ts';

/** Waiting for later timers would miss the brief confirmations that they take away. */
const AFTER_ACTION: Patience = { quietMs: 80, limitMs: 1_500, timersMs: 600 };
const MOTION_MS = 1_000;

export const prefixIn = (ref: string): string | undefined => ref.match(/^([a-z]+)[1-9]\d*$/)?.[1];

/** One tab as a blind role knows it: an outline, and refs into it. */
export class View {
  private lines: Line[] = [];
  /** Refs are numbered in order of first sight and never reused, so the same actions give the same refs. */
  private readonly refs = new Map<number, string>();
  /** The role and name of each ref, while no other control shares them. */
  private readonly titles = new Map<string, string>();
  private issued = 0;
  private origin = '';
  private title = '';
  private scrolledTo = 0;
  private navigated = false;

  constructor(
    readonly tab: Tab,
    readonly prefix: string,
    private readonly seen: Set<string>,
  ) {
    tab.cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      this.refs.clear();
      this.titles.clear();
      this.navigated = true;
    });
  }

  /** Loads the page and returns its outline. */
  async open(): Promise<string> {
    await loadPage(this.tab);
    const { origin, title } = await this.tab.call('documentState');
    this.origin = origin;
    this.title = title;
    Object.assign(this.tab.guard, { origins: [origin], refusal: null, notes: [] });
    this.navigated = false;
    await this.tab.call('animationsEnded', MOTION_MS);
    this.lines = await this.read();
    return [...(title ? [`page "${title.slice(0, 200)}"`] : []), renderOutline(this.lines)].join('\n');
  }

  /** Read afresh, without issuing refs: the page may have changed by itself since the last action. */
  private async controls(): Promise<Line[]> {
    return outlineLines(await this.tree(), String).filter((line) => line.ref);
  }

  /** A control that an earlier action of the same turn brought up has no ref yet, but its words can be foreseen. */
  private async named(words: string): Promise<Target> {
    const lines = await this.controls();
    const wanted = words.trim().toLowerCase();
    const holding = (text: string) => lines.filter(({ title }) => title.toLowerCase().includes(text));
    const exact = holding(`"${wanted}"`);
    const found = exact.length > 0 ? exact : holding(wanted);
    const line = found.find(({ text, title }) => !text.slice(title.length).includes('disabled')) ?? found[0];
    if (line && wanted) return { node: Number(line.ref), ref: `"${words}"`, title: line.title };
    const titles = lines.map(({ title }) => title).join('\n');
    throw new ActionError(`No control is named "${words}". There are:\n${clip(titles, 2000)}`);
  }

  /** `ref` is one of this view's refs, or a control's words. */
  async find(ref: string): Promise<Target> {
    if (prefixIn(ref) !== this.prefix) return this.named(ref);
    if (Number(ref.slice(this.prefix.length)) > this.issued) throw new ActionError(`${ref} is not in any outline.`);
    const lines = await this.controls();
    const same = lines.find((line) => this.refs.get(Number(line.ref)) === ref);
    // A page that draws itself again makes new elements, but to a visitor it is the same button.
    const namesakes = lines.filter(({ title }) => title === this.titles.get(ref));
    const line = same ?? (namesakes.length === 1 ? namesakes[0] : undefined);
    if (!line) throw vanished(ref);
    return { node: Number(line.ref), ref, title: line.title };
  }

  /** Waits for the effects of an action, and describes them after `done`, the note on the action itself. */
  async observe(done: string, mentionScroll: boolean): Promise<ActionResult> {
    const { tab } = this;
    await settle(tab, AFTER_ACTION);
    const notes = [done, ...(await this.navigationNotes()), ...tab.guard.notes.splice(0)];
    const y = await tab.call('scrollEnded', MOTION_MS * 2);
    await tab.call('animationsEnded', MOTION_MS);
    if (mentionScroll && (y > 0 || this.scrolledTo > 0)) notes.push(`The page is scrolled to ${y} px.`);
    this.scrolledTo = y;

    const before = this.lines;
    this.lines = await this.read();
    const fresh = linesMissingFrom(this.lines, before);
    const gone = before.flatMap(({ ref }) => (ref && !this.lines.some((line) => line.ref === ref) ? ref : []));
    if (gone.length > 0)
      notes.push(`No longer shown: ${gone.slice(0, 12).join(', ')}${gone.length > 12 ? ' and more' : ''}.`);
    const focus = this.lines.findLast((line) => line.isFocused);
    notes.push(focus ? `Focus is on [${focus.ref}] ${focus.title}.` : 'No control has focus.');
    const outline = fresh.length > 0 ? renderOutline(fresh) : null;
    return { viewport: tab.viewport.name, note: notes.join(' '), png: await tab.screenshot(), outline };
  }

  private async navigationNotes(): Promise<string[]> {
    const { guard } = this.tab;
    const state = await this.tab.call('documentState');
    // The last line of defence: whatever got past the guard is never shown.
    if (state.origin !== this.origin || !isHtml(state.contentType)) throw new PageFailure('left the site');
    const refusal = guard.refusal ?? state.refusal;
    const notes = refusal ? [`The link was not followed: it ${refusal}.`] : [];
    if (this.navigated) {
      notes.push(
        state.title === this.title
          ? 'A page loaded, with the same title.'
          : `The page "${state.title.slice(0, 200)}" loaded.`,
      );
      this.lines = [];
    }
    guard.refusal = null;
    this.navigated = false;
    this.title = state.title;
    return notes;
  }

  private async tree() {
    return (await this.tab.bounded(this.tab.cdp.send('Accessibility.getFullAXTree'))).nodes;
  }

  private async read(): Promise<Line[]> {
    for (const text of [...(await this.tab.call('pageText')), ...this.tab.guard.dialogs]) this.seen.add(text);
    const lines = outlineLines(await this.tree(), (node) => {
      const ref = this.refs.get(node) ?? `${this.prefix}${++this.issued}`;
      this.refs.set(node, ref);
      return ref;
    });
    const controls = lines.filter(({ ref }) => ref);
    for (const { ref = '', title } of controls) {
      const isOwn = title.includes('"') && controls.filter((other) => other.title === title).length === 1;
      if (isOwn) this.titles.set(ref, title);
      else this.titles.delete(ref);
    }
    return lines;
  }
}
