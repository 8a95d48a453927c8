import { stripVTControlCharacters } from 'node:util';
import { expect, it } from 'vitest';
import { html } from '../../runtime/markup.ts';
import { page } from '../../runtime/report/page.ts';
import { table, tableHtml, tableMarkdown, tableText, toned } from '../../runtime/report/table.ts';

const outside = '<b>a | b</b>\n\u001B[2J@kim https://example.com';
const sample = {
  title: 'Cases',
  head: ['Case', 'Score', 'Change'],
  rows: [
    [outside, 7.5, toned('worse')],
    [{ text: 'second', href: '#"two' }, null, 'same'],
  ],
};

it('keeps outside text as text in a page, in Markdown and in a terminal', () => {
  const { markup } = tableHtml(sample);
  expect(markup).not.toContain('<b>');
  expect(markup).toContain('href="#&#34;two"');
  expect(markup).toContain('<td class="short bad" data-label="Change">worse</td>');

  expect(tableMarkdown(sample).split('\n').slice(2)).toEqual([
    '| Case | Score | Change |',
    '| --- | --- | --- |',
    '| \\<b\\>a \\| b\\</b\\> @&#8288;kim https:&#8288;//example.com | 7.5 | worse |',
    '| second | – | same |',
  ]);

  expect(tableText(sample)).not.toContain('[2J');
  expect(stripVTControlCharacters(tableText(sample)).split('\n')).toEqual([
    'Cases',
    '  Case                                   Score  Change',
    '  <b>a | b</b> @kim https://example.com  7.5    worse',
    '  second                                 –      same',
  ]);
});

it('says how much of a long table is left out', () => {
  const rows = Array.from({ length: 60 }, (_, n) => [n]);
  const [cut] = table('Cases', ['Case'], rows);
  expect(cut.title).toBe('Cases (50 of 60)');
  expect(tableText(cut)).toContain('… and 38 more');
  expect(table('Cases', ['Case'], [])).toEqual([]);
});

it('lets a page run its own script and no other', () => {
  const policyOf = (script?) => /Policy" content="([^"]+)/.exec(page({ title: '', body: html``, script }))[1];
  expect(policyOf()).toMatch(/^default-src 'none'(?!.*script-src)/);
  expect(policyOf('alert(1)')).toContain("script-src 'sha256-bhHHL3z2vDgxUt0W3dWQOrprscmda2Y5pLsLg4GF+pI='");
});
