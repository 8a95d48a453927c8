import { toFinding } from '../../../browser/findings.ts';
import { ActionError, openSession } from '../../../browser/session.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { tagged } from '../../../runtime/prompts.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import type { Toolkit } from '../../../runtime/roles/role.ts';
import { browserTools } from '../../site/browser-tools.ts';
import { screenshotsOf } from '../../site/evidence.ts';
import type { Page } from '../../site/targets.ts';
import { VIEWPORTS } from '../../site/viewports.ts';
import type { Review } from '../review.ts';
import { LENS, type Lens, Observation, promptPath } from '../roles.ts';
import type { ReviewFinding, Scan } from '../state.ts';
import { forbiddenFor } from './blind.ts';

/** A URL may be a live service, and an app may talk to one: there a click could order, send or delete something. */
const handsFor = ({ kind }: Page): string[] => [
  'hover',
  'scroll',
  'resize',
  ...(kind === 'file' ? ['click', 'type', 'key'] : []),
];

/** The live page, for the one lens that judges how it responds. `shown` gathers the words that the page puts up. */
async function livePage(review: Review, url: string, shown: string[]): Promise<Toolkit> {
  try {
    const session = await openSession(await review.browser(), url, review.tabs);
    shown.push(...session.outlines.map(({ text }) => text));
    return {
      content: session.outlines.map(({ viewport, text }) => tagged('page_outline', `At ${viewport}:\n${text}`)),
      tools: browserTools(session, (_, { note, outline }) => shown.push(note, outline ?? '')),
      close: () => session.close(),
    };
  } catch (error) {
    if (!(error instanceof ActionError)) throw error;
    return { content: ['The live page could not be opened. Judge from the screenshots, and say so.'] };
  }
}

function misplaced({ findings }: Observation, { captures }: Scan): string[] {
  return findings.flatMap(({ viewport, screen, box }, index) => {
    const capture = captures.find((each) => each.viewport.name === viewport);
    if (!capture?.tiles[screen - 1]) return `Finding ${index + 1} names a screen that you were not shown.`;
    const isOff = box && (box.x >= capture.viewport.width || box.y >= capture.viewport.height);
    return isOff ? `The box of finding ${index + 1} lies outside its screenshot.` : [];
  });
}

function findingsOf(lens: Lens, { findings }: Observation): ReviewFinding[] {
  return findings.map(({ problem, suggestion, severity, viewport, screen, box }, index) => {
    const { width = 0, height = 0 } = VIEWPORTS.find(({ name }) => name === viewport) ?? {};
    const area = box ?? { x: 0, y: 0, width, height };
    const clipped = { width: Math.min(area.width, width - area.x), height: Math.min(area.height, height - area.y) };
    // A model never words a finding the same way twice, so its screen is the steadiest name that it has.
    const rank = findings.slice(0, index).filter((f) => f.viewport === viewport && f.screen === screen).length;
    const defect = { rule: `lens-${lens}`, cause: `${viewport} ${screen} ${rank}`, severity, places: [] };
    return {
      ...toFinding({ ...defect, message: problem, fix: suggestion, detector: undefined }, [viewport]),
      lens,
      boxes: [{ viewport, tile: screen - 1, ...area, ...clipped }],
    };
  });
}

export async function askLens(
  review: Review,
  context: StepContext,
  { lens, page, url, scan }: { lens: Lens; page: Page; url: string; scan: Scan },
) {
  const secrecy = forbiddenFor(review, page, [scan]);
  const shown: string[] = [];
  const forbidden = () => ({ ...secrecy, allowed: [secrecy.allowed, ...shown].join('\n') });
  const known = { product: review.contextOf(page).product, screenshots: screenshotsOf(review, scan) };
  const usesPage = lens === 'states';

  const observation = await askRole(context, { ...LENS, tools: usesPage ? handsFor(page) : [] }, known, {
    name: lens,
    writes: 'observation',
    prompt: review.run.input(promptPath(lens)) ?? '',
    reply: Observation,
    render: ({ product, screenshots }) => [
      ...(product ? [tagged('product', product)] : []),
      ...screenshots,
      tagged('task', lens),
    ],
    open: () => (usesPage ? livePage(review, url, shown) : {}),
    mustNotSee: forbidden,
    mustNotSay: forbidden,
    check: (reply) => misplaced(reply, scan),
  });
  return { lens, summary: observation.summary, findings: findingsOf(lens, observation) };
}
