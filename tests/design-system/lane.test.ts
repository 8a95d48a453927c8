import { join } from 'node:path';
import { lint } from '@google/design.md/linter';
import fs from 'fs-extra';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { runDesignSystem } from '../../graphs/design-system.ts';
import { verifyRun } from '../../graphs/verify.ts';
import { planDesignSystem } from '../../nodes/design-system/plan.ts';
import { publishFiles } from '../../nodes/site/published.ts';
import { listTree } from '../../runtime/files.ts';
import { startRun } from '../../runtime/journal/run.ts';
import { packagePath } from '../../runtime/package.ts';
import { tempDir, workspace } from '../support/workspace.ts';
import { validateDtcg } from './support.ts';

const FONT = listTree(packagePath('examples/demo/project/fonts')).find((name) => name.endsWith('.woff2'));

// Its button is too faint to read, its last colour is never used, and script paints the page.
const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Tides &lt;b&gt; | Home</title><style>@font-face { font-family: Harbour; src: url(harbour.woff2) }
body { margin: 0; padding: 32px; color: #14213d; font: 18px/1.5 sans-serif } h1 { font: 400 min(64px, 10vw)/1.1 Harbour, serif }
button { padding: 12px 24px; border: 0; border-radius: 6px; background: #ff8a3d; color: #fff; font: inherit; box-shadow: 0 2px 6px #0003 }
.unused { color: #654321 }</style><h1>High water</h1><p>Twice a day the harbour fills, and twice it drains.</p>
<button>Book</button><script>document.body.style.background = '#fffdf5'</script>`;

const errorsIn = (text) => lint(text).findings.filter(({ severity }) => severity === 'error');
const read = (...path) => fs.readFileSync(join(...path), 'utf8');

describe('a site', () => {
  const space = workspace({
    'site/index.html': PAGE,
    'site/harbour.woff2': fs.readFileSync(packagePath('examples/demo/project/fonts', FONT)),
  });
  let finished;
  let extended;
  beforeAll(async () => {
    finished = await space.cli('design-system', 'site', '--run-id', 'run', '--json');
  });

  it('gives tokens of what is rendered, in formats that their validators pass', async () => {
    expect(finished, finished.stderr).toMatchObject({ code: 0, result: { name: 'Tides <b>', additions: null } });
    const design = read(space.out('DESIGN.md'));
    expect(errorsIn(design)).toEqual([]);
    expect(design).toMatch(/background: "#fffdf5".*button-primary:\s+backgroundColor: "{colors.primary}"/s);
    expect(design).not.toContain('#654321');
    expect(await validateDtcg(fs.readJsonSync(space.out('tokens.json')))).toEqual(
      expect.arrayContaining(['colors.primary', 'typography.display', 'rounded.md', 'shadows.md']),
    );
    expect(read(space.out('tokens.css'))).toContain('--color-primary: #ff8a3d;');
    expect(read(space.out('design-dna.md'))).toMatch(
      /drops from 64px to 39px.*on-primary on primary: the contrast is 2.3/s,
    );
    expect(verifyRun('run', { out: space.out() }).problems).toEqual([]);
  });

  it('as an app, extends the DESIGN.md of its project and leaves that file byte for byte', async () => {
    const mine = '\uFEFF---\r\nname: Mine\r\ncolors:\r\n  primary: "#14213d"\r\n---\r\n\r\nMy words.\r\n';
    const server = `require('http').createServer((_, out) => out.setHeader('Content-Type', 'text/html').end(require('fs').readFileSync('page.html'))).listen(process.env.PORT)`;
    const app = workspace({ 'DESIGN.md': mine, 'tokens.css': '/* mine */', 'page.html': PAGE, 'server.cjs': server });
    const { code, stdout, stderr } = await app.cli('design-system', '--start', 'node server.cjs', '--out', '.');
    expect(code, stderr).toBe(0);
    expect([read(app.dir, 'DESIGN.md'), read(app.dir, 'tokens.css')]).toEqual([mine, '/* mine */']);
    expect(stdout).toContain('Your own tokens.css stayed in place');
    expect(await validateDtcg(fs.readJsonSync(join(app.dir, 'tokens.json')))).toEqual(['colors.primary']);
    const additions = read(app.dir, 'DESIGN.additions.md');
    expect(errorsIn(additions)).toEqual([]);
    expect(additions).toContain('primary-new: "#ff8a3d"');
    expect(read(app.dir, 'specimen.html')).toContain('Proposed additions');
    extended = join(app.dir, 'specimen.html');
  });

  it('gives specimens that hold their fonts and pass review beside their DESIGN.md, though the site would not', {
    tags: 'extended',
  }, async () => {
    expect(read(space.out('specimen.html'))).toMatch(/font-family: "Harbour";.*base64,d09GMg/);
    const { code, stdout } = await space.cli('review', space.out('specimen.html'), extended, '--json');
    const findings = stdout
      .trim()
      .split('\n')
      .flatMap((line) => JSON.parse(line).findings);
    // The inks that stand in for unreadable ones, and the proposals, are no tokens.
    expect([...new Set(findings.map(({ rule, severity }) => `${rule} ${severity}`))]).toEqual(['token-drift advisory']);
    expect(code).toBe(0);
  });
});

describe('an accepted run', () => {
  it('gives its system, and replaces an edited DESIGN.md only when asked', async () => {
    const out = tempDir({ 'DESIGN.md': 'My system.' });
    fs.copySync(packagePath('tests/data/studio-v1/runs'), join(out, 'runs'));
    const { result } = await runDesignSystem({ sources: ['ferry'], out, runId: 'first', overwrite: true });
    expect(read(out, 'DESIGN.md')).toMatch(/#fffdf5.*A calm timetable.*One action on each screen/s);
    expect(read(out, 'replaced', listTree(join(out, 'replaced'))[0])).toBe('My system.');

    // The published site extends the system beside it only once the user has made that their own.
    fs.copySync(join(out, 'runs/ferry/finish/selected-site'), join(out, 'site'));
    const extended = () => Object.keys(planDesignSystem({ sources: [join(out, 'site')], out }).inputs);
    const cwd = vi.spyOn(process, 'cwd').mockReturnValue(out);
    onTestFinished(() => cwd.mockRestore());
    expect(extended()).toEqual([]);
    fs.appendFileSync(join(out, 'DESIGN.md'), '\nMy note.\n');
    expect(extended()).toEqual(['DESIGN.md']);

    // Both lanes publish through this one function.
    await startRun({ kind: 'test' }, { out }, async (run) => {
      for (const path of result.files) fs.outputFileSync(join(run.dir, path), 'Newer.');
      return { exitCode: 0, result: publishFiles(run, result.files) };
    });
    expect([read(out, 'DESIGN.md'), read(out, 'tokens.css')]).toEqual([expect.stringContaining('My note.'), 'Newer.']);
  });
});

describe('bad input is refused before there is a run', () => {
  const dir = tempDir({ 'site/index.html': PAGE, 'bad.md': '---\ncolors: [\n---\n' });
  const out = join(dir, 'out');
  fs.copySync(packagePath('tests/data/studio-v1/runs/ferry'), join(dir, 'edited'));
  fs.appendFileSync(join(dir, 'edited/finish/corrected-site/index.html'), ' ');

  it.each(
    [
      [{ sources: [] }, 'Name the source'],
      [{ sources: ['nowhere'] }, 'no such file or folder'],
      [{ sources: [join(dir, 'edited')] }, 'does not verify: finish/corrected-site/index.html has changed'],
      [{ sources: [join(dir, 'site')], extend: join(dir, 'bad.md') }, 'bad.md, line 2'],
      [{ sources: [join(dir, 'site')], extend: join(dir, 'bad.md'), fresh: true }, 'Give one'],
    ].map(([options, message]) => [message, options]),
  )('%s', async (message, options) => {
    await expect(runDesignSystem({ ...options, out })).rejects.toThrow(message);
    expect(fs.existsSync(out)).toBe(false);
  });
});
