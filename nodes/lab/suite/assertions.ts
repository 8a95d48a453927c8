// Assertions as a suite writes them, in full or as the text of an `__expected` cell.
import { z } from 'zod';
import { messageOf } from '../../../runtime/errors.ts';
import { suggestion } from '../../../runtime/yaml.ts';
import { type Entry, itemsOf, partOf } from '../data/entry.ts';
import { CHECKS } from './checks.ts';
import { codeFileOf } from './code.ts';
import { GRADERS } from './graders.ts';
import { misfitTo } from './json-checks.ts';
import { readRubricPrompt } from './prompts.ts';
import { readGrader } from './providers.ts';
import type { Assertion } from './schema.ts';
import { isFileReference, parsed, refuse, type Source } from './source.ts';
import { isTemplate } from './template.ts';

const TYPES = [...Object.keys(CHECKS), 'javascript', ...Object.keys(GRADERS), 'assert-set'];
const ALIASES: Record<string, string> = {
  'model-graded-factuality': 'factuality',
  fn: 'javascript',
  eval: 'javascript',
  grade: 'llm-rubric',
};
const WITHOUT_VALUE = ['is-json', 'contains-json', 'cost', 'latency', 'assert-set'];

/** promptfoo's other types. In a cell, each would otherwise be taken for a text that the output must equal. */
const OTHERS =
  /^(python|ruby|webhook|similar|classifier|moderation|guardrails|pi|bleu|gleu|meteor|rouge-n|g-eval|perplexity(-score)?|(agent|search)-rubric|(answer|conversation)-relevance|context-(faithfulness|recall|relevance)|(is|contains)-(html|sql|xml)|is-refusal|is-valid-[\w-]+|finish-reason|model-graded-closedqa|tool-call-f1|word-count|skill-used|max-score|trace-(error-spans|span-count|span-duration)|trajectory)$/;

const Written = z.strictObject({
  type: z.string(),
  value: z.unknown().optional(),
  threshold: z.number().optional(),
  weight: z.number().min(0).optional(),
  metric: z.string().optional(),
  transform: z.string().optional(),
  config: z.record(z.string(), z.unknown()).optional(),
  provider: z.unknown().optional(),
  rubricPrompt: z.unknown().optional(),
  assert: z.array(z.unknown()).optional(),
});

/** `TYPE`, `TYPE: VALUE` or `TYPE(THRESHOLD): VALUE`. Anything else is the very output that is expected. */
export function expectedIn(cell: string): z.infer<typeof Written> {
  if (codeFileOf(cell) || /^file:.*\.py\b/.test(cell)) return { type: 'javascript', value: cell };
  const [, not = '', name = '', threshold, value] = /^(not-)?([\w-]+)(?:\(([\d.]+)\))?(?::(.*))?$/s.exec(cell) ?? [];
  const type = Object.hasOwn(ALIASES, name) ? (ALIASES[name] as string) : name;
  // A bare word such as "python" or "cost" may well be the right answer.
  const isType =
    (TYPES.includes(type) || OTHERS.test(type)) &&
    (value !== undefined || threshold !== undefined || /^(is|contains)-/.test(type));
  if (!isType) return { type: 'equals', value: cell };
  const usual = ['levenshtein', 'cost', 'latency'].includes(type) ? 0.75 : undefined;
  return { type: not + type, value: value?.trim(), threshold: threshold ? Number(threshold) : usual };
}

async function checkValue(source: Source, { type, value, literal }: Assertion, at: Entry): Promise<void> {
  const isFilledIn = !literal && (typeof value === 'string' || Array.isArray(value));
  if (isFilledIn) source.checkTemplates(value, at);
  if (isFilledIn && [value].flat().some((item) => typeof item === 'string' && isTemplate(item))) return;
  if (type === 'javascript') return source.checkCode(String(value), at);
  if (typeof value === 'string' && codeFileOf(value)) return source.checkCode(value, at);
  try {
    if (type === 'regex') new RegExp(String(value));
    if (type.endsWith('-json')) await misfitTo(value);
  } catch (error) {
    refuse(at, `the value of this ${type} assertion cannot be used. ${messageOf(error)}`);
  }
}

async function readAssertion(source: Source, entry: Entry): Promise<Assertion> {
  const { type: written, provider: _, rubricPrompt: __, assert, ...own } = parsed(entry, Written);
  const name = written.replace(/^not-/, '');
  const type = name === 'model-graded-factuality' ? 'factuality' : name;
  if (!TYPES.includes(type) || written === 'not-assert-set')
    refuse(
      entry,
      `the assertion "${written}" is not supported.${suggestion(type, TYPES) || ` There are: ${TYPES.join(', ')}.`}`,
    );
  if (own.value === undefined && !WITHOUT_VALUE.includes(type) && type !== 'llm-rubric')
    refuse(entry, `${written} needs a value.`);
  if (own.threshold === undefined && (type === 'cost' || type === 'latency'))
    refuse(entry, `${written} needs a threshold.`);
  if ((type === 'assert-set') !== !!assert?.length)
    refuse(entry, 'an assert-set, and nothing else, has a list under "assert".');
  if (typeof own.value === 'string' && own.value.startsWith('package:'))
    refuse(entry, `${own.value} is not supported. Name a file.`);
  await source.checkCode(own.transform, entry);
  source.checkTemplates(own.metric, entry);

  const place = partOf(entry, 'value');
  const isCode = type === 'javascript' || (typeof own.value === 'string' && !!codeFileOf(own.value));
  const assertion: Assertion = {
    ...{ type, not: name !== written, ...own },
    ...(!isCode && isFileReference(own.value) && { value: source.follow(place).value, literal: true }),
    ...(Array.isArray(own.value) && { value: source.inlined(place) }),
    provider: readGrader(source, partOf(entry, 'provider')),
    rubricPrompt: await readRubricPrompt(source, partOf(entry, 'rubricPrompt')),
    assert: assert && (await readAssertions(source, partOf(entry, 'assert'))),
  };
  if (assertion.assert?.some((inner) => inner.type === 'select-best'))
    refuse(entry, 'select-best cannot be in an assert-set.');
  await checkValue(source, assertion, place);
  return assertion;
}

export async function readAssertions(source: Source, entry: Entry): Promise<Assertion[]> {
  const assertions: Assertion[] = [];
  if (entry.value === undefined || entry.value === null) return assertions;
  for (const item of itemsOf(entry).flatMap((own) => itemsOf(source.follow(own))))
    assertions.push(await readAssertion(source, item));
  return assertions;
}
