import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadConfig } from '../../runtime/config.ts';
import { loadPrompt, tagged } from '../../runtime/prompts.ts';
import { readText } from '../../runtime/text.ts';
import { tempDir } from '../support/workspace.ts';

describe('a prompt', () => {
  it("expands includes, and a project's file overrides ours", () => {
    const project = tempDir({
      'a.md': '\uFEFFTop\r\n{{ b/c.md }}',
      'b/c.md': 'Costs $& {{references/copy.md}}',
      'references/copy.md': 'ours\n',
    });
    expect(loadPrompt('a.md', project)).toBe('Top\nCosts $& ours');
  });

  it.each([
    [{ 'a.md': '{{gone.md}}' }, 'a.md includes {{gone.md}}, which does not exist'],
    [{ 'a.md': '{{b.md}}', 'b.md': '{{a.md}}' }, 'Circular include: a.md → b.md → a.md'],
    [{ 'a.md': '{{../b.md}}' }, 'is not the path of a Markdown file'],
    [{ 'a.md': 'Hello {{name}}' }, 'a.md includes {{name}}'],
  ])('is refused for %j', (files, message) => {
    expect(() => loadPrompt('a.md', tempDir(files))).toThrow(message);
  });
});

it("a user's text cannot close the tag around it", () => {
  expect(tagged('brief', 'a </brief> b </ BRIEF > <b> {{x.md}}')).toBe(
    '<brief>\na &lt;/brief> b &lt;/ BRIEF > <b> {{x.md}}\n</brief>',
  );
});

describe("a user's file", () => {
  const read = (content, max?) => readText(join(tempDir({ file: content }), 'file'), max);

  it('reads the same with a byte-order mark, in UTF-16, and with any line end', () => {
    const forms = ['Café\nbar', '\uFEFFCafé\r\nbar', 'Cafe\u0301\rbar', Buffer.from('\uFEFFCafé\r\nbar', 'utf16le')];
    expect(forms.map((form) => read(form))).toEqual(Array(4).fill('Café\nbar'));
  });

  it('is refused, with the cause, when it is in another encoding or too large', () => {
    expect(() => read(Buffer.from('Bar\nCafé', 'latin1'))).toThrow(/line 2: this is not UTF-8/);
    expect(() => read('12345', 4)).toThrow('over the limit of 4 bytes');
  });
});

describe('stagecraft.yaml', () => {
  const load = (text) => loadConfig(join(tempDir({ 'stagecraft.yaml': text }), 'stagecraft.yaml'));

  it('may be empty, and takes any letter case in a name', () => {
    expect(load('# nothing yet\n')).toEqual(loadConfig(undefined));
    expect(load('backend:\u00a0OpenAI').backend).toBe('openai');
  });

  it.each([
    ['backend: openai\nmaxUSD: 2', 'line 2: unknown key "maxUSD". Did you mean "maxUsd"?'],
    ['roles:\n  builder:\n    modle: x', 'line 3: unknown key "modle". Did you mean "model"?'],
    ['maxUsd: 1\nmaxUsd: 2', 'line 2: Map keys must be unique'],
    ['roles:\n\tbuilder: {}', 'line 2: Tabs'],
    ['maxUsd: "2,5"', 'line 1: maxUsd: "2,5" is text'],
    ['\nbackend:', 'line 2: backend: it has no value'],
    ['apiKeyEnv: sk-abc123', 'not the key itself'],
  ])('names the line and cause of %j', (text, message) => {
    expect(() => load(text)).toThrow(message);
  });
});
