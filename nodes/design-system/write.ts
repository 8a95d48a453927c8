import { z } from 'zod';
import { PageStyles } from '../../browser/styles.ts';
import { InputError } from '../../runtime/errors.ts';
import type { StepContext } from '../../runtime/journal/step.ts';
import { markdownText } from '../../runtime/markup.ts';
import { bullets, plural } from '../../runtime/text.ts';
import { additionsTo } from './additions.ts';
import { tokensCss } from './css.ts';
import { designMarkdown } from './design-markdown.ts';
import { dtcgTokens } from './dtcg.ts';
import { type Proven, readProven } from './proven.ts';
import { specimenHtml } from './specimen/page.ts';
import { countTokens, tokensFrom } from './tokens.ts';
import { overviewOf, rulesOf, type Traits, traitsOf, weakPairs } from './traits.ts';

export const DESIGN_FILE = 'DESIGN.md';
export const ADDITIONS_FILE = 'DESIGN.additions.md';
export const STYLES_FILE = 'codify/styles.json';

export const StoredStyles = PageStyles.extend({ version: z.literal(1) });

/** What the makers of a page meant, where that is known. `dna` is Markdown. */
export const Intent = z.object({ name: z.string(), overview: z.string(), rules: z.array(z.string()), dna: z.string() });
export type Intent = z.infer<typeof Intent>;

interface Source {
  page: PageStyles;
  /** For a page that has no title. */
  fallbackName?: string;
  intent?: Intent | undefined;
  /** The text of the DESIGN.md that the page extends. */
  proven?: string | undefined;
}

/** "Acme" of "Acme | Tools for renters". */
const nameFrom = (title: string) =>
  title
    .split(/\s+[|·•–—-]\s+|:\s+/)[0]
    ?.trim()
    .slice(0, 80);

function dnaText(name: string, overview: string, traits: Traits, rules: readonly string[], intent: Intent | undefined) {
  const measured = Object.entries(traits).flatMap(([trait, text]) =>
    text ? `**${trait}.** ${markdownText(text)}` : [],
  );
  const opening = intent?.dna.trim() ?? `# Design DNA: ${markdownText(name)}\n\n${markdownText(overview)}`;
  const closing = rules.length > 0 ? `\n## To keep the look\n\n${bullets(rules.map(markdownText))}\n` : '';
  return `${opening}\n\n## As measured on the page\n\n${bullets(measured)}\n${closing}`;
}

const additionsOverview = (count: number) =>
  count === 0
    ? `The page shows nothing that ${DESIGN_FILE} lacks.`
    : `The page shows these values, and ${DESIGN_FILE} lacks them. They are proposals: copy into ${DESIGN_FILE} those that belong to the system, and take the others out of the page. A name that ends in "-new" is in use there for another value.`;

/** An accepted build must not be lost to a slip in DESIGN.md, so front matter that cannot be read counts as prose. */
function provenFrom({ run }: StepContext, text: string): Proven {
  const note = (message: string) => run.journal.append({ type: 'notice', message });
  try {
    const proven = readProven(text);
    const names = proven.unconverted.join(', ');
    if (names) note(`${names}: kept in ${DESIGN_FILE}, but tokens.json and tokens.css have no form for the value.`);
    return proven;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    note(`${error.message}\nOnly its colours were read.`);
    return { ...readProven(`Unread: ${text}`), text };
  }
}

/** Writes a design system into the run's `codify/`. A proven one is kept as it is, and additions go in a file apart. */
export function writeDesignSystem(context: StepContext, { page, fallbackName = 'Site', intent, ...source }: Source) {
  const proven = source.proven === undefined ? undefined : provenFrom(context, source.proven);
  const measured = tokensFrom(page);
  const tokens = proven?.tokens ?? measured;
  const additions = proven && additionsTo(proven, measured);
  const name = proven?.name ?? intent?.name ?? (nameFrom(page.title) || fallbackName);
  const overview = intent?.overview ?? overviewOf(measured);
  const traits = traitsOf(measured, page);
  const habits = [...rulesOf(measured, page), ...weakPairs(measured)];
  const rules = intent ? [...intent.rules, ...weakPairs(measured)] : habits;

  context.writeJson(STYLES_FILE, { version: 1, ...page });
  const write = (file: string, text: string) => context.write(`codify/${file}`, text);
  const files = [
    write(DESIGN_FILE, proven?.text ?? designMarkdown(tokens, { name, overview, rules, traits })),
    write('design-dna.md', dnaText(name, overview, traits, habits, intent)),
    context.writeJson('codify/tokens.json', dtcgTokens(tokens)),
    write('tokens.css', tokensCss(tokens)),
    write(
      'specimen.html',
      specimenHtml({ name, overview, rules, traits, tokens, measured, additions, fonts: page.fonts }),
    ),
  ];
  const counts = { tokens: countTokens(tokens), additions: additions ? countTokens(additions) : null };
  if (additions) {
    const prose = {
      name: `${name}: proposed additions`,
      overview: additionsOverview(countTokens(additions)),
      rules: [],
    };
    files.push(write(ADDITIONS_FILE, designMarkdown(additions, prose)));
  }
  context.say(
    counts.additions === null
      ? `${plural(counts.tokens, 'token')}, measured on the rendered page`
      : `${plural(counts.tokens, 'token')} kept, and ${plural(counts.additions, 'addition')} proposed`,
  );
  return { name, files, ...counts };
}
