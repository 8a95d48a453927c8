// The assertions that a model decides: what it is asked, and how its reply is read.
import { z } from 'zod';
import type { RoleSettings } from '../../../runtime/config.ts';
import type { Caller } from '../../../runtime/models/backend.ts';
import { strictSchema } from '../../../runtime/models/strict-schema.ts';
import { tagged } from '../../../runtime/prompts.ts';
import { requestOf } from './chat.ts';
import type { Mark } from './checks.ts';
import { objectsIn } from './json-checks.ts';
import type { Assertion, Test } from './schema.ts';

/** The role in stagecraft.yaml. */
export const graderCaller = (settings?: RoleSettings): Caller => ({
  name: 'grader',
  tier: 'standard',
  backend: 'openai',
  settings,
});

export interface Material {
  /** The assertion's value, filled in. */
  value: string;
  prompt: string;
  /** One, or for a comparison that of each variant. */
  outputs: string[];
}

export interface Grader {
  prompt: string;
  replySchema: Record<string, unknown>;
  render(material: Material): string[];
  /** What a suite's own `rubricPrompt` may use. */
  vars(material: Material): Record<string, unknown>;
  /** A mark for each output, or undefined when the reply cannot be read. */
  read(
    text: string,
    count: number,
    assertion: Pick<Assertion, 'threshold'>,
    options: Test['options'],
  ): Mark[] | undefined;
}

const reason = z.string();
const said = <T>(text: string, schema: z.ZodType<T>): T | undefined =>
  objectsIn(text)
    .map((value) => schema.safeParse(value).data)
    .find(Boolean);

const Yes = z.union([z.boolean(), z.stringbool({ truthy: ['true', 'yes', 'pass'], falsy: ['false', 'no', 'fail'] })]);
const Graded = z.object({
  reason: reason.default(''),
  pass: Yes.optional(),
  score: z
    .union([
      z.number(),
      z
        .string()
        .regex(/^[\d.]+$/)
        .transform(Number),
    ])
    .optional(),
});

/** How an answer may stand to the reference, with the name of its score in a test's options and that score's default. */
const RELATIONS = {
  A: ['subset', 1],
  B: ['superset', 1],
  C: ['agree', 1],
  D: ['disagree', 0],
  E: ['differButFactual', 1],
} as const;
export const FACTUALITY_SCORES = Object.values(RELATIONS).map(([name]) => name);
const Category = z.enum(['A', 'B', 'C', 'D', 'E']);

export const GRADERS: Record<string, Grader> = {
  'llm-rubric': {
    prompt: 'agents/lab/rubric.md',
    replySchema: strictSchema(z.strictObject({ reason, pass: z.boolean(), score: z.number().min(0).max(1) })),
    render: ({ value, outputs: [output = ''] }) => [tagged('output', output), tagged('rubric', value)],
    vars: ({ value, outputs: [output] }) => ({ output, rubric: value }),
    read(text, _, { threshold }) {
      const given = said(
        text,
        Graded.refine(({ pass, score }) => pass !== undefined || score !== undefined),
      );
      if (!given) return undefined;
      const score = given.score ?? Number(given.pass);
      // A reply with a score alone must not pass at zero.
      const pass = (given.pass ?? (threshold !== undefined || score > 0)) && score >= (threshold ?? -Infinity);
      return [{ pass, score, reason: given.reason || `The grader gave it ${score}.` }];
    },
  },
  factuality: {
    prompt: 'agents/lab/factuality.md',
    replySchema: strictSchema(z.strictObject({ reason, category: Category })),
    render: ({ value, prompt, outputs: [output = ''] }) => [
      tagged('question', prompt),
      tagged('reference', value),
      tagged('output', output),
    ],
    vars: ({ value, prompt, outputs: [completion] }) => ({ input: prompt, ideal: value, completion }),
    read(text, _, __, { factuality }) {
      const given = said(text, z.object({ reason: reason.default(''), category: z.string() }));
      const category = Category.safeParse(
        /^\s*\(?([A-E])(?:\)|\s*$)/i.exec(given?.category ?? text)?.[1]?.toUpperCase(),
      ).data;
      if (!category) return undefined;
      const [name, usual] = RELATIONS[category];
      const score = factuality?.[name] ?? usual;
      return [{ pass: score > 0, score, reason: given?.reason || `The grader chose "${name}".` }];
    },
  },
  'select-best': {
    prompt: 'agents/lab/select-best.md',
    replySchema: strictSchema(z.strictObject({ reason, best: z.int().min(0) })),
    render: ({ value, outputs }) => [
      ...outputs.map((output, index) => `Output ${index}:\n${tagged('output', output)}`),
      tagged('criteria', value),
    ],
    vars: ({ value, outputs }) => ({ criteria: value, outputs }),
    read(text, count) {
      const given = said(text, z.object({ reason: reason.default(''), best: z.int() }));
      const best = given?.best ?? Number(/^\D*(\d+)\D*$/.exec(text)?.[1]);
      if (!(best >= 0 && best < count)) return undefined;
      return Array.from({ length: count }, (_, index) => ({
        pass: index === best,
        score: Number(index === best),
        reason: `${index === best ? 'It' : 'Another output'} was judged the best. ${given?.reason ?? ''}`.trim(),
      }));
    },
  },
};

/** `context` goes before the material. */
export function gradingRequest(role: string, type: string, system: string, material: Material, context: string[] = []) {
  const { render, replySchema } = GRADERS[type] as Grader;
  const content = [...context, ...render(material)].join('\n\n');
  return requestOf(
    role,
    type,
    [
      { role: 'system', content: system },
      { role: 'user', content },
    ],
    replySchema,
  );
}
