import { join } from 'node:path';
import fc from 'fast-check';
import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { checkCompiled, findSource } from '../../nodes/prompts/compiled.ts';
import { diffPrompts } from '../../nodes/prompts/diff.ts';
import { droppedFrom } from '../../nodes/prompts/dropped.ts';
import { initProject } from '../../nodes/prompts/init.ts';
import { findRole, ownText, rolesOf } from '../../nodes/prompts/library.ts';
import { lintPrompts } from '../../nodes/prompts/lint.ts';
import { sectionsOf } from '../../nodes/prompts/sections.ts';
import { countTokens } from '../../nodes/prompts/tokens.ts';
import { LENSES, promptsFor } from '../../nodes/review/roles.ts';
import { projectNotes } from '../../nodes/site/project-notes.ts';
import { promptsOf, readWorkflow } from '../../nodes/studio/prepare.ts';
import { packagePath } from '../../runtime/package.ts';
import { loadPrompt } from '../../runtime/prompts.ts';
import { tempDir } from '../support/workspace.ts';

const ours = (path) => fs.readFileSync(packagePath(path), 'utf8');

describe('the include resolver', () => {
  it('gives the text of a plain substitution, or names a missing file or a real cycle', () => {
    const piece = fc.oneof(fc.constantFrom('a', '$&', '$1', 'é', '<b>', 'x\ny'), fc.nat(5));
    const file = fc.record({ pieces: fc.array(piece, { maxLength: 3 }), overridden: fc.boolean() });
    const seen = new Set();
    const property = fc.property(fc.array(file, { minLength: 4, maxLength: 6 }), (files) => {
      const textOf = ({ pieces }) => `[${pieces.map((p) => (typeof p === 'number' ? `{{f${p}.md}}` : p)).join('')}]`;
      const root = tempDir(
        Object.fromEntries(
          files.flatMap((each, n) => [
            [`under/f${n}.md`, each.overridden ? 'hidden' : textOf(each)],
            ...(each.overridden ? [[`over/f${n}.md`, textOf(each)]] : []),
          ]),
        ),
      );
      const model = (n, chain) => {
        if (chain.includes(n))
          throw new Error(`Circular include: ${[...chain, n].map((m) => `f${m}.md`).join(' → ')}.`);
        if (!files[n]) throw new Error(`Line 1 of f${chain.at(-1)}.md includes {{f${n}.md}}, which does not exist.`);
        return `[${files[n].pieces.map((p) => (typeof p === 'number' ? model(p, [...chain, n]) : p)).join('')}]`;
      };
      const outcome = (work) => {
        try {
          return work();
        } catch (error) {
          return error.message;
        }
      };
      const expected = outcome(() => model(0, []));
      seen.add(expected[0]);
      expect(outcome(() => loadPrompt('f0.md', [join(root, 'over'), join(root, 'under')]))).toBe(expected);
    });
    fc.assert(property, { seed: 7, numRuns: 100 });
    expect(seen).toEqual(new Set(['[', 'C', 'L']));
  });

  it('takes an empty file, and refuses includes that multiply past the limit', () => {
    const doubling = (last) =>
      tempDir({
        ...Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`${n}.md`, `{{${n + 1}.md}}`.repeat(2)])),
        '40.md': last,
      });
    expect(loadPrompt('0.md', doubling(''))).toBe('');
    expect(() => loadPrompt('0.md', doubling('x'))).toThrow('over 1 MB');
  });
});

describe('our prompts', () => {
  it('pass the lint, and reach a model without a stamp or an include', () => {
    expect(lintPrompts(packagePath()).problems).toEqual([]);
    for (const { path } of rolesOf(packagePath())) expect(loadPrompt(path)).not.toMatch(/<!--|\{\{/);
  });

  it('have fragments that match their sources and keep every specific', () => {
    const compiled = checkCompiled(packagePath());
    expect(compiled.length).toBeGreaterThanOrEqual(4);
    for (const { status, source, fragment } of compiled) {
      expect([source, status, droppedFrom(ours(source), loadPrompt(fragment))]).toEqual([source, 'fresh', []]);
    }
  });

  it('put all that the lenses share before what differs', () => {
    const openings = LENSES.map((lens) => loadPrompt(`agents/review/${lens}.md`).split('<lens_instructions>')[0]);
    expect(new Set(openings).size).toBe(1);
    expect(openings[0]).toContain('</reporting_instructions>');
  });

  it('fall into sections that can be counted', () => {
    const prompt = loadPrompt('agents/studio/evaluator.md');
    const sections = sectionsOf(prompt);
    expect(sections.map(({ kind }) => kind)).toEqual(['identity', 'reference', 'reference', 'behaviour', 'closing']);
    expect(sections.map(({ text }) => text).join('\n\n')).toBe(prompt);
    expect(countTokens('Hello, world!')).toBe(4);
    expect(countTokens('<|endoftext|>')).toBeGreaterThan(1);
  });
});

describe('the lint', () => {
  const role = (middle) => `You are a poet.\n\n${middle}\n\nWrite one line.`;
  const tag = (name, text = 'Text.') => `<${name}>\n${text}\n</${name}>`;
  const cases = {
    'agents/a/nameless.md': [`${tag('rules')}\n\nWrite.`, 'order'],
    'agents/a/unclosed.md': [`You are a poet.\n\n${tag('rules')}`, 'order'],
    'agents/a/late.md': [role(`${tag('work_instructions')}\n${tag('rules')}`), 'order'],
    'agents/a/loose.md': [role(`${tag('rules')}\nStray.\n${tag('more')}`), 'order'],
    'agents/a/long.md': [role(tag('rules', 'word '.repeat(4100))), 'size'],
    'agents/a/broken.md': [role('{{references/gone.md}}'), 'include'],
    'agents/a/negative.md': [role('Rhyme well, and don’t ramble.'), 'negative'],
    'agents/a/listed.md': [role('1. **Never** rhyme.'), 'negative'],
    'references/spare.md': ['Text.', 'unused'],
    'references/surfaces/read.md': ['word '.repeat(1600), 'size'],
    'agents/a/fine.md': [role(`${tag('avoid', 'Never use purple.')}\n${tag('b', 'It never sees "Do not enter".')}`)],
    // Ours that it no longer includes, references/scoring.md, is not the user's to delete.
    'agents/studio/evaluator.md': [role(tag('rules'))],
  };

  it('finds each kind of problem in the file that has it, and no other', () => {
    const { problems } = lintPrompts(
      tempDir(Object.fromEntries(Object.entries(cases).map(([f, [text]]) => [f, text]))),
    );
    const expected = Object.entries(cases).flatMap(([file, [, rule]]) => (rule ? [`${file} ${rule}`] : []));
    expect(problems.map(({ file, rule }) => `${file} ${rule}`).sort()).toEqual(expected.sort());
    expect(problems.find(({ file }) => file.endsWith('negative.md')).line).toBe(3);
  });
});

describe('a draft', () => {
  const source = `## 3. Data

Ensure data integrity, including duplicate keys and null references. Retry 3 times within 1,500 ms.

1. Timestamps are stored in UTC
2. Deleting a row needs a confirmation

Call \`save()\` last.

\`\`\`js
db.begin();
\`\`\``;

  it('is warned of each example, number and constraint that it dropped', () => {
    const found = droppedFrom(source, 'Ensure data integrity. Retry within 15000 ms. Store timestamps in UTC.');
    expect(found.map(({ line, kind, text }) => `${line} ${kind}: ${text}`)).toEqual([
      '3 example: duplicate keys',
      '3 example: null references',
      '3 number: 3',
      '3 number: 1,500',
      '6 constraint: Deleting a row needs a confirmation',
      '8 example: save()',
      '10 example: db.begin();',
    ]);
  });

  it('may reword and reorder them', () => {
    const draft = `Check for a duplicate key or null reference. Three retries in 1500 ms. Store UTC timestamps.
Get confirmation to delete rows. Start with \`db.begin();\` and end with save().`;
    expect(droppedFrom(source, draft)).toEqual([]);
  });
});

it('a fragment is judged by the hash of its source, however that was saved', () => {
  const statuses = (files) => Object.fromEntries(checkCompiled(tempDir(files)).map((c) => [c.name, c.status]));
  expect(
    statuses({
      'references/sources/copy.md': `\uFEFF${ours('references/sources/copy.md').replaceAll('\n', '\r\n')}`,
      'references/sources/scoring.md': 'Changed.',
      'references/sources/new.md': 'New.',
      'references/direction.md': 'Mine.',
      'references/lost.md': ours('references/copy.md'),
    }),
  ).toMatchObject({ copy: 'fresh', scoring: 'stale', new: 'uncompiled', direction: 'own', lost: 'orphaned' });
  expect(findSource('./references/sources/Copy.md', tempDir()).fragment).toBe('references/copy.md');
  expect(() => findSource('scorng', tempDir())).toThrow('Did you mean "scoring"?');
});

it('roles are found from the files and the workflow', () => {
  const project = tempDir({
    'agents/specialists/poet.md': 'You are a poet.',
    'mine/maker.md': 'You make.',
    'workflow.yaml': ours('workflow.yaml').replace('agents/studio/builder.md', 'mine/maker.md'),
  });
  const paths = ['poet', 'builder', 'Visual Director', 'lab/judge', 'strategy-extractor', 'agents/review/fixer.md'];
  expect(paths.map((name) => findRole(name, project).path)).toEqual([
    'agents/specialists/poet.md',
    'mine/maker.md',
    'agents/studio/visual-director.md',
    'agents/lab/judge.md',
    'agents/brain/extraction.md',
    'agents/review/fixer.md',
  ]);
  expect(() => findRole('ground-rules', project)).toThrow('There is no role');
  expect(() => findRole('vision-writer', project)).toThrow('brain/outputs, brain/summary');
});

it('init keeps what is there, and each copy overrides ours for the Studio and Review', () => {
  const project = tempDir({ 'references/plain-language.md': 'Speak like a sailor.' });
  const { created, kept } = initProject(project);
  expect(kept).toEqual(['references/plain-language.md']);
  expect(created).toEqual(expect.arrayContaining(['workflow.yaml', 'fixtures/golden/industries.yaml']));
  fs.removeSync(join(project, 'agents/studio/planner.md'));

  const { file, workflow } = readWorkflow(project);
  expect(file).toBe(join(project, 'workflow.yaml'));
  expect(promptsOf(workflow, project)['agents/studio/planner.md']).toContain('Speak like a sailor.');
  expect(promptsFor({ live: true, fix: false, cwd: project })['agents/review/rhythm.md']).toContain('like a sailor');
  const [builder, reviewer] = diffPrompts([findRole('builder', project), findRole('reviewer', project)], project);
  expect([builder.changed, reviewer.diff]).toEqual([false, expect.stringContaining('\n+Speak like a sailor.\n')]);

  expect(initProject(project).created).toEqual(['agents/studio/planner.md']);
  expect(ownText('references/plain-language.md', project)).toBe('Speak like a sailor.');
  const blocked = tempDir({ fixtures: '' });
  expect(() => initProject(blocked)).toThrow('Nothing was copied');
  expect(fs.readdirSync(blocked)).toEqual(['fixtures']);
});

it("a project's notes load softly, once each, and never through a link", () => {
  expect(projectNotes(tempDir())).toEqual({ text: '', skipped: [] });
  const project = tempDir({
    'agents.md': '\uFEFFUse tabs {{x.md}}\r\n',
    'CLAUDE.md': 'Use tabs {{x.md}}',
    'GEMINI.md': 'a\0',
  });
  fs.symlinkSync(join(tempDir({ outside: 'Private.' }), 'outside'), join(project, '.cursorrules'));
  expect(projectNotes(project)).toEqual({
    text: 'From agents.md:\n\nUse tabs {{x.md}}',
    skipped: [expect.stringContaining('GEMINI.md was left out')],
  });
});
