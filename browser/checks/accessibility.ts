import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Protocol } from 'puppeteer-core';
import { type Defect, unfinished } from '../findings.ts';
import type { Violation } from '../page/axe.ts';
import type { Tab } from '../tab.ts';

const WCAG_TAGS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
/** Measured by checks of our own, which see what is painted. */
const REPLACED_RULES = ['color-contrast', 'target-size'];
/** Asked of a page, and not of a frame in it. */
const PAGE_RULES = ['document-title', 'html-has-lang', 'bypass', 'meta-viewport'];
/** axe-core rates it moderate, but a page that forbids zoom shuts people out. */
const ALWAYS_PRIMARY = ['meta-viewport'];
const NAME_RULES = [
  'button-name',
  'input-button-name',
  'aria-command-name',
  'link-name',
  'image-alt',
  'role-img-alt',
  'label',
  'select-name',
];
const MAX_FRAMES = 5;

function toDefect({ rule, help, tags, impact, place, summary, isDoubtful }: Violation): Defect {
  const isSerious = tags.some((tag) => WCAG_TAGS.includes(tag)) && (impact === 'serious' || impact === 'critical');
  return {
    rule,
    cause: rule,
    severity: (isSerious && !isDoubtful) || ALWAYS_PRIMARY.includes(rule) ? 'primary' : 'advisory',
    places: [place],
    message: `${help}.`,
    fix: summary.replace(/:\n\s*/g, ': ').replace(/\s*\n\s*/g, '; '),
    detector: 'axe',
  };
}

const framesIn = ({ childFrames = [] }: Protocol.Page.FrameTree): Protocol.Page.Frame[] =>
  childFrames.flatMap((child) => [child.frame, ...framesIn(child)]);

const axeSource = (): Promise<string> =>
  readFile(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** The names of the controls and pictures that a state shows. */
export async function namesInScope(tab: Tab): Promise<Defect[]> {
  if (!(await tab.call('mayLackNames'))) return [];
  if (!(await tab.call('hasAxe'))) await tab.inject(await axeSource());
  return (await tab.call('runAxeInScope', NAME_RULES)).map(toDefect);
}

/** Names, roles and structure, from axe-core. */
export async function accessibility(tab: Tab): Promise<Defect[]> {
  const source = await axeSource();
  await tab.inject(source);
  const violations = await tab.call('runAxe', [...WCAG_TAGS, 'best-practice'], REPLACED_RULES);

  const { frameTree } = await tab.bounded(tab.cdp.send('Page.getFrameTree'));
  let frames = 0;
  for (const { id } of framesIn(frameTree)) {
    const frame = tab.inFrame(id);
    // A frame may be gone by now.
    if (!(await frame.call('isShownFrame').catch(() => false)) || ++frames > MAX_FRAMES) continue;
    await frame.inject(source);
    violations.push(...(await frame.call('runAxe', WCAG_TAGS, [...REPLACED_RULES, ...PAGE_RULES])));
  }
  const rest =
    frames > MAX_FRAMES ? [unfinished('accessibility', `${frames - MAX_FRAMES} frames were not entered`)] : [];
  return [...violations.map(toDefect), ...rest];
}
