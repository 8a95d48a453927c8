import { join, sep } from 'node:path';
import fc from 'fast-check';
import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { siteFile } from '../../browser/site-files.ts';
import { fileTools } from '../../nodes/site/file-tools.ts';
import { listProject } from '../../nodes/site/project-files.ts';
import { applyTable } from '../../nodes/studio/workflow/decision-table.ts';
import { parseWorkflow } from '../../nodes/studio/workflow/workflow.ts';
import { DamageError } from '../../runtime/errors.ts';
import { manifestOf } from '../../runtime/files.ts';
import { Journal, readJournal } from '../../runtime/journal/journal.ts';
import { packagePath } from '../../runtime/package.ts';
import { ToolError } from '../../runtime/roles/tool.ts';
import { readText } from '../../runtime/text.ts';
import { tempDir } from '../support/workspace.ts';

const check = (property, numRuns) => fc.assert(property, { seed: 9, numRuns });

describe('the journal reader', () => {
  const dir = tempDir();
  const path = join(dir, 'events.jsonl');
  const open = () => new Journal(dir, { assertHeld() {} });
  const awkward = fc.constantFrom('\n', '\r\n', '\u2028', '\ud800', '"', '\\', '\0', 'é', '🚢');
  const message = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 1 })) });
  const messages = fc.array(message, { minLength: 2, maxLength: 4 });

  function written(texts) {
    fs.emptyDirSync(dir);
    const journal = open();
    for (const text of texts) journal.append({ type: 'notice', message: text });
    return fs.readFileSync(path);
  }

  it('gives back every whole line of a journal cut at any byte, and writing goes on from there', () => {
    const property = fc.property(messages, fc.nat(), (texts, draw) => {
      const bytes = written(texts);
      const kept = bytes.subarray(0, bytes.length - (draw % bytes.length));
      fs.writeFileSync(path, kept);
      const whole = texts.slice(0, kept.filter((byte) => byte === 10).length);
      expect(readJournal(dir).events.map((event) => event.message)).toEqual(whole);

      open().append({ type: 'notice', message: 'next' });
      const { events, torn } = readJournal(dir);
      const said = events.map((event) => event.message);
      expect([said.slice(0, whole.length), said.at(-1), torn.length]).toEqual([whole, 'next', 0]);
    });
    check(property, 40);
  });

  it('names the first line that is out of place, however lines are dropped, repeated or reordered', () => {
    const lines = written(['a', 'b', 'a', 'c']).toString().match(/.*\n/g);
    const property = fc.property(fc.array(fc.nat(3), { maxLength: 6 }), (order) => {
      fs.writeFileSync(path, order.map((index) => lines[index]).join(''));
      const wrong = order.findIndex((index, place) => index !== place);
      if (wrong === -1) expect(readJournal(dir).events).toHaveLength(order.length);
      else expect(() => readJournal(dir)).toThrow(`line ${wrong + 1}: it does not follow`);
    });
    check(property, 200);
  });

  it('calls any other line damage, whatever it holds', () => {
    const good = written(['a']);
    const line = fc.oneof(
      fc.json(),
      fc.uint8Array().map((bytes) => bytes.filter((byte) => byte !== 10)),
    );
    const property = fc.property(line, (bad) => {
      fs.writeFileSync(path, Buffer.concat([good, Buffer.from(bad), Buffer.from('\n')]));
      expect(() => readJournal(dir)).toThrow(DamageError);
      expect(() => readJournal(dir)).toThrow('line 2:');
    });
    check(property, 200);
  });
});

it('the decision table decides as its rules say in words, for any facts', () => {
  const { decisions } = parseWorkflow(readText(packagePath('workflow.yaml')), 'workflow.yaml');
  const names = ['evaluated', 'earlierEvaluated', 'primaryOpen', 'floorsMet', 'buildsRemain', 'pivotRemains', 'pinned'];
  const flags = fc.record(Object.fromEntries(names.map((name) => [name, fc.boolean()])));
  // In tenths, so that the expected answer needs no arithmetic on decimals.
  const tenths = fc.array(fc.integer({ min: 35, max: 65 }), { minLength: 1, maxLength: 4 });

  function expected(facts, [last, previous = 100]) {
    if (!facts.evaluated) return facts.earlierEvaluated ? 'SHIP' : 'HALT';
    if (!facts.buildsRemain || (facts.floorsMet && !facts.primaryOpen)) return 'SHIP';
    const hasStalled = last < 60 && previous < 60 && Math.abs(last - previous) <= 5;
    const mayPivot = !facts.primaryOpen && facts.pivotRemains && !facts.pinned;
    return mayPivot && (last <= 40 || hasStalled) ? 'PIVOT' : 'REFINE';
  }
  const property = fc.property(flags, tenths, (facts, scores) => {
    const { decision } = applyTable(decisions, { ...facts, originality: scores.map((score) => score / 10) });
    return decision === expected(facts, scores.toReversed());
  });
  check(property, 10_000);
});

describe('no path leads out of its folder', () => {
  const SECRET = 'not for roles';
  const top = tempDir({
    'secret.txt': SECRET,
    'project-old/secret.txt': SECRET,
    'project/.env': SECRET,
    'project/a/index.html': 'A page',
    'site/a/index.html': 'A page',
  });
  const [root, site] = [join(top, 'project'), join(top, 'site')];
  fs.symlinkSync(top, join(root, 'up'), 'junction');
  fs.symlinkSync(join(top, 'secret.txt'), join(root, 'a/link.txt'));

  const WAYS = [
    '..',
    '..',
    '.',
    '',
    '%2e%2e',
    '..%2f..',
    '..\\..',
    'C:',
    '\0',
    'up',
    'a',
    'project',
    'project-old',
    top,
  ];
  const ENDS = ['secret.txt', '.env', 'link.txt', 'a/link.txt', 'index.html', 'a/index.html', 'new.txt', ''];
  const paths = (...starts) =>
    fc
      .tuple(fc.constantFrom(...starts), fc.array(fc.constantFrom(...WAYS), { maxLength: 3 }), fc.constantFrom(...ENDS))
      .map((parts) => parts.flat().join('/'));

  it('through the file tools', async () => {
    const tools = fileTools({ project: listProject(root, { out: join(top, 'out') }), site });
    const outside = () => manifestOf(top).filter(({ path }) => !path.startsWith('site/'));
    const before = outside();
    const worked = new Set();
    const anyPath = paths('site', 'site', 'project', '..', '');
    const property = fc.asyncProperty(anyPath, anyPath, async (path, to) => {
      const given = { path, from: path, to, content: 'page', find: 'page', replace: 'page', contains: '', offset: 0 };
      for (const tool of tools) {
        try {
          expect(JSON.stringify(await tool.run(given))).not.toContain(SECRET);
          worked.add(tool.name);
        } catch (error) {
          if (!(error instanceof ToolError)) throw error;
        }
      }
    });
    await check(property, 500);
    expect(outside()).toEqual(before);
    const leaked = manifestOf(site).filter(({ sha256 }) =>
      before.some((f) => f.path === 'secret.txt' && f.sha256 === sha256),
    );
    expect(leaked).toEqual([]);
    expect([...worked]).toEqual(expect.arrayContaining(['read_file', 'write_file', 'copy_file', 'delete_file']));
  });

  it('through the site server', () => {
    let served = 0;
    const property = fc.property(paths(''), (pathname) => {
      const file = siteFile(root, pathname);
      if (file) served += 1;
      return !file || (file.path.startsWith(root + sep) && fs.readFileSync(file.path, 'utf8') !== SECRET);
    });
    check(property, 2000);
    expect(served).toBeGreaterThan(50);
  });
});
