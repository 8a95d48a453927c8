// Files as people save and type them, and the limits in docs/limits.md.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { declaredTokens } from '../../browser/design-tokens.ts';
import { jsonEntry } from '../../nodes/lab/data/json.ts';
import { loadFixtures } from '../../nodes/lab/fixtures/load.ts';
import { prepareStudio } from '../../nodes/studio/prepare.ts';
import { Config } from '../../runtime/config.ts';
import { packagePath } from '../../runtime/package.ts';
import { loadPrompt } from '../../runtime/prompts.ts';
import { readText } from '../../runtime/text.ts';
import { lineOf, parseYaml } from '../../runtime/yaml.ts';
import { page } from '../support/studio-cast.ts';
import { tempDir, workspace } from '../support/workspace.ts';

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const yaml = (text) => parseYaml(text, z.unknown(), 'a.yaml');
const refusal = (text) => expect.objectContaining({ exitCode: 2, message: expect.stringContaining(text) });

describe('YAML', () => {
  it('takes merge keys, an anchor that many cases share, and a closing rule', () => {
    const cases = yaml(
      `---\n- &usual { group: a, confirm: true }\n${lines(300, (n) => `- { <<: *usual, id: ${n} }`)}\n---\n`,
    );
    expect([cases.length, cases.at(-1)]).toEqual([301, { group: 'a', confirm: true, id: 299 }]);
    expect(JSON.stringify(yaml(nested(64)))).toBe(nested(64));
  });

  it.each([
    ['deep brackets', `a: 1\nb: ${nested(20_000)}`, 'line 2: this is nested deeper than the limit of 64'],
    ['deep dashes', `${'- '.repeat(50_000)}a`, 'line 1: this is nested deeper'],
    ['depth by aliases', `- &a0 [1]\n${lines(99, (n) => `- &a${n + 1} [*a${n}]`)}`, 'line 65: this is nested deeper'],
    ['doubling aliases', `- &a0 [1]\n${lines(50, (n) => `- &a${n + 1} [*a${n}, *a${n}]`)}`, '10,000,000 characters'],
    ['too many aliases', `[&a 1${',*a'.repeat(10_001)}]`, 'line 1: this alias is over the limit of 10,000'],
    ['a circle', 'a: 1\nb: &b [*b]', 'line 2: "*b" is inside the value that it stands for'],
    ['a pattern', 'a: 1\nfiles: *.css', 'line 2: "*.css" is read as an alias'],
    ['a bang', 'a: 1\nnote: !important fix', 'line 2: Unresolved tag: !important. Put the text in quotes'],
    ['a colon in text', 'a: 1\nnote: Problem: no time', 'text that holds ": " in quotes'],
    ['a Windows path', 'a: 1\nbrowser: "C:\\Users\\ana"', 'single quotes'],
    ['an open quote', 'a: 1\nb: "two\nc: 3\nd: 4\n', 'line 2: Missing closing "quote'],
    ['a second document', 'a: 1\n---\na: 2', 'line 2: "---" starts a second document'],
    ['a repeated key', 'a:\n  b: 1\n  b: 2', 'line 3: Map keys must be unique, and "b" is there twice'],
    ['a code fence', '\n```yaml\na: 1\n```', 'line 2: remove the Markdown code fence'],
  ])('names the line and cause of %s', (_, text, message) => {
    expect(() => yaml(text)).toThrow(refusal(message));
  });

  it.each([
    ['backend: openai.', 'line 1: backend: "openai." is not one of openai,'],
    ['\napi: chats', 'line 2: api: "chats" is not one of responses, chat. Did you mean "chat"?'],
    ['version: "1"', 'line 1: version: "1" is text'],
  ])('says what is wrong with the setting %j', (text, message) => {
    expect(() => parseYaml(text, Config, 'stagecraft.yaml')).toThrow(refusal(message));
  });
});

describe('DESIGN.md', () => {
  const DESIGN =
    '---\ncolors:\n  ink: navy\ntypography:\n  body: { fontFamily: Café Sans }\nrounded:\n  sm: 4px\n---\n# Ferry\n';
  const BROKEN = DESIGN.replace('  ink', '\tink');

  it.each([
    ['trailing spaces', DESIGN.replaceAll('\n', '  \n')],
    ['a blank first line', `\n${DESIGN}`],
    ['no-break spaces', DESIGN.replaceAll(' ', '\u00a0')],
    ['UTF-16 and CRLF', Buffer.from(`\uFEFF${DESIGN.replaceAll('\n', '\r\n').normalize('NFD')}`, 'utf16le')],
  ])('gives the same tokens with %s', (_, content) => {
    const text = readText(join(tempDir({ 'DESIGN.md': content }), 'DESIGN.md'));
    expect(declaredTokens(text)).toEqual({ colors: ['navy'], fonts: ['café sans'], radii: [4] });
  });

  it.each([
    ['broken front matter', BROKEN, 'DESIGN.md, line 3: Tabs'],
    ['over a megabyte', DESIGN.padEnd(1_000_001), 'DESIGN.md is over the limit of 1,000,000 bytes'],
  ])('with %s is refused before a Studio run begins', (_, text, message) => {
    const project = tempDir({ 'DESIGN.md': text });
    expect(() => prepareStudio({ brief: 'A ferry page.', project, backend: 'handoff' })).toThrow(refusal(message));
  });

  it('with broken front matter is refused by a review, not blamed on the page', async () => {
    const { code, stderr } = await workspace({ 'DESIGN.md': BROKEN, 'index.html': page() }).cli('review', 'index.html');
    expect([code, stderr]).toEqual([2, expect.stringContaining('DESIGN.md, line 3: Tabs')]);
  });
});

it.each([
  ['- id: a\n\tinput: b\n  note: c', 'a.yaml, line 2: Tabs are not allowed as indentation. Indent with spaces.'],
  ['- id: a\ninput: b', 'a.yaml, line 2: this line does not fit with those above it. Check the indentation'],
])('a badly indented list item is explained: %j', (text, message) => {
  expect(() => yaml(text)).toThrow(refusal(message));
});

it('a JSON fixture may be no deeper than a YAML one', async () => {
  const dir = tempDir({
    'a.jsonl': `{"id":"a","input":1}\n{"id":"b","input":${nested(50_000)}}`,
    'a.json': `[{"id":"a","input":1},\n{"id":"b","input":${nested(50_000)}}]`,
  });
  for (const name of ['a.jsonl', 'a.json'])
    await expect(loadFixtures([join(dir, name)], false)).rejects.toThrow(refusal('line 2: this is nested deeper'));
});

it('a place in JSON is on the line where the YAML parser finds it', () => {
  const key = fc.constantFrom('id', 'a"b', '[', 'é,', '\\');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(key, fc.integer()),
      fc.array(tie('value')),
      fc.dictionary(key, tie('value')),
    ),
  }));
  const property = fc.property(value, fc.array(fc.oneof(key, fc.nat(2)), { maxLength: 3 }), (data, path) => {
    const text = JSON.stringify(data, null, 2);
    expect(jsonEntry(text, String).where(path)).toBe(String(lineOf(text, path)));
  });
  fc.assert(property, { seed: 9, numRuns: 300 });
});

it('includes go 64 deep, and a bad one is named with its line', () => {
  const chain = Array.from({ length: 65 }, (_, n) => [`${n}.md`, `\nSome words.\n{{${n + 1}.md}}`]);
  const dir = tempDir({ ...Object.fromEntries(chain), '65.md': 'The end.' });
  expect(loadPrompt('1.md', dir)).toContain('The end.');
  expect(() => loadPrompt('0.md', dir)).toThrow(refusal('Line 3 of 64.md includes {{65.md}}, which is deeper'));
});

it('a Word file is called one', () => {
  const dir = tempDir({ 'brief.docx': Buffer.from('PK\x03\x04\x14\0\x06\0\x08\0', 'latin1') });
  expect(() => readText(join(dir, 'brief.docx'))).toThrow(refusal('as Word, PDF and other binary files do'));
});

it.runIf(process.platform !== 'win32').each(['-', '/dev/stdin'])('a pipe that never ends is refused as %s', (file) => {
  const script = 'yes | "$0" "$1" brain run "$2" 2>&1; echo "exit $?"';
  const args = ['-c', script, process.execPath, packagePath('dist', 'stagecraft.js'), file];
  expect(execFileSync('sh', args, { cwd: tempDir(), encoding: 'utf8' })).toMatch(
    /over the limit of 1,000,000 bytes.\nexit 2/,
  );
});
