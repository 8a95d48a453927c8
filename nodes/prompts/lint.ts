import { join } from 'node:path';
import fs from 'fs-extra';
import { InputError } from '../../runtime/errors.ts';
import { packagePath } from '../../runtime/package.ts';
import { loadPrompt } from '../../runtime/prompts.ts';
import { clip } from '../../runtime/text.ts';
import { readWorkflow } from '../studio/prepare.ts';
import { SITUATION_FILES } from '../studio/situations.ts';
import { filesOf, ownText, reachedFrom, rolesOf, SOURCES } from './library.ts';
import { sectionsOf } from './sections.ts';
import { countTokens } from './tokens.ts';

export const MAX_TOKENS = { role: 4000, fragment: 1500 };

export interface LintProblem {
  rule: 'include' | 'order' | 'size' | 'unused' | 'negative';
  file: string;
  line: number | null;
  message: string;
}

/** An order not to do something. A statement such as "the Evaluator never sees the brief" is not one. */
const NEGATIVE =
  /(?:^[\s>*_#-]*(?:\d+[.)] +[*_]*)?|[.!?:;,][*_]* +[*_]*|\b(?:and|but|so|please|you) +)(?:do not|don['’]t|never|avoid|refrain from|(?:must|should|shall|may) (?:not|never)|(?:must|should)n['’]t)\b/i;

/** Code, quotations and avoidance lists may name what is unwanted. */
const EXEMPT = /^```[\s\S]*?^```|`[^`\n]*`|"[^"\n]*"|“[^”\n]*”|<(\w*avoid\w*)>[\s\S]*?<\/\1>/gim;

function orderProblems(prompt: string): string[] {
  const sections = sectionsOf(prompt);
  const behaviour = sections.find(({ kind }) => kind === 'behaviour');
  const late = behaviour ? sections.slice(sections.indexOf(behaviour)).filter(({ kind }) => kind === 'reference') : [];
  return [
    ...(sections[0]?.kind === 'identity' ? [] : ['It must open with who the role is, outside any tag.']),
    ...late.map(({ name }) => `The reference <${name}> comes after <${behaviour?.name}>. References go first.`),
    ...sections
      .filter(({ kind }) => kind === 'loose')
      .map(({ text }) => `"${clip(text.split('\n')[0] ?? '', 50)}" stands bare between tags. Give it a tag.`),
    ...(sections.at(-1)?.kind === 'closing' ? [] : ['It must end with closing instructions, outside any tag.']),
  ];
}

function negativesIn(file: string, text: string): LintProblem[] {
  const lines = text.split('\n');
  const masked = text.replace(EXEMPT, (part) => part.replace(/[^\n]/g, '~')).split('\n');
  return masked.flatMap((line, index): LintProblem[] => {
    const at = line.search(NEGATIVE);
    if (at === -1) return [];
    const words = clip((lines[index] ?? '').slice(at).replace(/^\W+/, ''), 60);
    const message = `"${words}": say what to do. A default that models really fall into goes in an <avoid> tag.`;
    return [{ rule: 'negative', file, line: index + 1, message }];
  });
}

function assembledProblems(file: string, kind: keyof typeof MAX_TOKENS, project: string): LintProblem[] {
  const problem = (rule: LintProblem['rule']) => (message: string) => ({ rule, file, line: null, message });
  let text: string;
  try {
    text = loadPrompt(file, project);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [problem('include')(error.message)];
  }
  const limit = MAX_TOKENS[kind];
  // No token is shorter than a byte, so a short text needs no counting.
  const tokens = Buffer.byteLength(text) > limit ? countTokens(text) : 0;
  return [
    ...(kind === 'role' ? orderProblems(text).map(problem('order')) : []),
    ...(tokens > limit ? [problem('size')(`It has ${tokens} tokens, and a ${kind} may have ${limit}.`)] : []),
  ];
}

/** What is loaded for some steps only. */
const loadedOnDemand = (project: string): string[] => [
  ...SITUATION_FILES,
  ...(readWorkflow(project).text.match(/[\w./-]+\.md\b/g) ?? []),
];

/** Checks every prompt that the project has in effect. */
export function lintPrompts(project: string): { files: number; problems: LintProblem[] } {
  const roles = rolesOf(project).map(({ path }) => path);
  const usedIn = (root: string) =>
    reachedFrom([...rolesOf(root).map(({ path }) => path), ...loadedOnDemand(root)], root);
  const used = usedIn(project);
  const usedByUs = usedIn(packagePath());
  const fragments = [...filesOf('agents', project), ...filesOf('references', project)].filter(
    (path) => !roles.includes(path) && !path.startsWith(`${SOURCES}/`),
  );
  // A user cannot delete a file of ours that their own prompts have stopped including.
  const isOursAlone = (path: string) => usedByUs.has(path) && !fs.existsSync(join(project, path));
  const message = 'No prompt includes it, and the Studio never loads it.';
  const problems = [
    ...roles.flatMap((file) => assembledProblems(file, 'role', project)),
    ...fragments.flatMap((file) => assembledProblems(file, 'fragment', project)),
    ...fragments
      .filter((file) => !used.has(file) && !isOursAlone(file))
      .map((file): LintProblem => ({ rule: 'unused', file, line: null, message })),
    ...[...roles, ...fragments].flatMap((file) => negativesIn(file, ownText(file, project) ?? '')),
  ];
  return { files: roles.length + fragments.length, problems };
}
