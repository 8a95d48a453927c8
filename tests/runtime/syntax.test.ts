import { expect, it } from 'vitest';
import { syntaxErrors } from '../../nodes/site/syntax/check.ts';

const page = (body) =>
  `<!doctype html>\n<html lang="en"><head><title>T</title></head>\n<body>\n${body}\n</body></html>\n`;

it.each([
  ['a.css', 'a { color: red }\nb { margin: 0;\n  padd', /^line [23]: /],
  ['a.css', '@media (width > 1px) {\n a { color: red }', /^line 1: Unclosed block/],
  ['A.HTML', '<!doctype html>\n<main>\n<a href="x', /^line 3: the file ends in a tag/],
  ['a.html', '<!doctype html>\n<main>\n<section><p>Half a sen', /^line 3: <section> is never closed/],
  ['a.html', '<!doctype html><html><body>\n<p>One.</p>', /^line 1: <body> is never closed/],
  ['a.html', '<style>\na { color: red }\nb { color:', /^line 3: in <style>: Unclosed block/],
  ['a.html', page('<script>\nconst a = ;\n</script>'), /^line 5: in <script>: Unexpected token/],
  ['a.html', page('<main><div></main>'), /^line 4: <div> is never closed/],
  ['a.js', 'function a() {\n  return `x', /^line 2: Unterminated template/],
  ['a.jsx', 'const a = <div>\n<b></div>;', /^line 2: Unterminated JSX/],
  ['a.ts', 'interface A {\n  b: string', /^line 2: /],
  ['a.tsx', 'const A = (p: P) => <p>{p.a', /^line 1: /],
  ['a.json', '{\n  "a": 1,\n}', /^line [23]: /],
  ['a.json', '{"a": [1, 2', /^line 1: /],
  ['a.json', '', /^line 1: /],
])('finds the error in %s: %j', async (path, text, first) => {
  expect((await syntaxErrors(path, text))[0]).toMatch(first);
});

it.each([
  ['a.css', '\uFEFF@layer a;\r\n@import "tailwindcss";\n.a { &:hover { color: oklch(0.5 0.1 20) } --b: { c: d }; }'],
  [
    'a.html',
    page('<ul><li>a &amp b<li>c</ul><p>x<br/><img src=a alt=""><svg><path d="M0 0"/></svg><table><tr><td>1</table>'),
  ],
  [
    'a.html',
    page('<form><template><div></div></template><select><option>a</select></form><svg><style>a{}</style></svg>'),
  ],
  ['a.html', page('<script type="text/template">{{ <b> }}</script><script type="importmap">{}</script>')],
  ['part.html', '<nav><a href="/?a=1&b=2">Home</a></nav>'],
  ['a.js', 'import a from "./a.json" with { type: "json" };\nawait a?.b; export const C = () => <p />;'],
  ['a.js', 'const a = await fetch("/a");'],
  ['a.ts', 'const a = <T>(b: T) => <string>b satisfies string; enum E { A }'],
  ['env.d.ts', 'export const a: string;'],
  ['tsconfig.app.json', '{ /* strict */ "a": 1, }'],
  ['notes.md', '{ <'],
])('passes %s: %j', async (path, text) => {
  expect(await syntaxErrors(path, text)).toEqual([]);
});
