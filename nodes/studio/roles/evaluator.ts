import { readFileSync } from 'node:fs';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import { stringsOf } from '../../../runtime/roles/boundary.ts';
import { tokensOf } from '../../../runtime/roles/identifiers.ts';
import { bullets } from '../../../runtime/text.ts';
import { type Interaction, livePage } from '../../site/browser-tools.ts';
import { screenshotsOf } from '../../site/evidence.ts';
import type { Scan, State } from '../state.ts';
import { type Studio, siteOf } from '../studio.ts';
import { knownFields, renderFor, zonesOf } from './fields.ts';
import { Observation } from './replies.ts';
import { scoreSecrets, secrecyOf } from './secrecy.ts';

/** A workflow decision put into prose. "Ship", "refine" and "pivot" alone are everyday words, and pass. */
const DECISION_SHAPES = [
  /\b(?:SELECT|REFINE|PIVOT|SHIP|HALT)\b/g,
  /\b(?:decision|verdict|recommendation|recommend(?:ed)?)\W+(?:(?:is|to|a|we|you)\s+){0,2}(?:ship(?:ping)?|pivot(?:ing)?|halt(?:ing)?|refine(?=\s*(?:[.!]|$)))\b/gim,
  /\b(?:ready to ship|ship (?:it|this)|should (?:ship|pivot)|do(?: not|n't) ship)\b/gi,
];

/** Padded, so that a search finds whole words only. */
const wordsOf = (text: string) => ` ${tokensOf(text.toLowerCase()).join(' ')} `;

/** What keeps an observation from being complete. */
function gapsIn(observation: Observation, interactions: readonly Interaction[], scan: Scan): string[] {
  const used = new Set(interactions.filter(({ action }) => action.type !== 'resize').map(({ viewport }) => viewport));
  return [
    ...scan.captures
      .filter(({ viewport }) => !used.has(viewport.name))
      .map(({ viewport }) => `The live page was not used at the ${viewport.name} viewport.`),
    ...zonesOf(scan)
      .filter(({ id }) => !observation.zones.some((zone) => zone.id === id))
      .map(({ id }) => `Zone ${id} has no scores.`),
  ];
}

/** Lets the Evaluator use the live page. The record of what it did comes from the browser, not from its reply. */
export function observe(studio: Studio, context: StepContext, state: State, scan: Scan) {
  const tree = siteOf(state.current);
  const subject = { trees: [tree], scans: [scan] };
  const secrecy = secrecyOf(studio, state, { ...subject, hideDesign: true });
  const zones = zonesOf(scan);
  const fields = knownFields(studio, state, {
    screenshots: screenshotsOf(studio, scan),
    zones: zones.map(({ id, label, path }) => ({
      label: `zone ${id}: ${label}`,
      png: readFileSync(studio.path(path)),
    })),
  });
  const page = livePage(studio);
  const { interactions, shown } = page;

  return studio.withSite(tree, async (browser, url) => {
    const observation = await askRole(context, studio.role('evaluator'), fields, {
      name: 'evaluate',
      writes: 'observation',
      prompt: studio.prompt('evaluator'),
      reply: Observation,
      render: renderFor(`evaluate\n\nThe zones to score:\n${bullets(zones.map(({ id, label }) => `${id}: ${label}`))}`),
      open: () => page.open(browser, url),
      mustNotSee: () => page.allowing(secrecy),
      // Only the critique goes on, to the Visual Director, for whom the design is no secret.
      unscanned: ['criteria', 'zones'],
      mustNotSay(reply) {
        const onward = secrecyOf(studio, state, subject);
        const ownScores = scoreSecrets([reply.scores, ...reply.zones.map(({ scores }) => scores)]);
        return { ...page.allowing(onward), secrets: [...onward.secrets, ...ownScores] };
      },
      check(reply) {
        const prose = stringsOf(reply).join('\n');
        const onPage = wordsOf(shown.join('\n'));
        const said = DECISION_SHAPES.flatMap((shape) => prose.match(shape) ?? []);
        const decides = said.some((words) => !onPage.includes(wordsOf(words)));
        return decides ? ['The reply holds a workflow decision. Give observations and scores alone.'] : [];
      },
      advise: (reply) => gapsIn(reply, interactions, scan),
    });
    return { observation, interactions, gaps: gapsIn(observation, interactions, scan) };
  });
}
