import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { entryFor } from '../../cli/runs/list.ts';
import { runLab } from '../../graphs/lab.ts';
import { verifyRun } from '../../graphs/verify.ts';
import { readBaseline, readReport } from '../../nodes/lab/stored.ts';
import { serveWorkspace } from '../support/web.ts';
import { storedRuns } from './support.ts';

describe('a file that was altered after its run wrote it', async () => {
  const { api, out } = await serveWorkspace({ out: storedRuns() });
  function alter(path, from, to) {
    const text = fs.readFileSync(join(out, 'runs', path), 'utf8');
    expect(text).toMatch(from);
    fs.writeFileSync(join(out, 'runs', path), text.replace(from, to));
  }
  async function expectRefused(method, route, body?) {
    const reply = await api(method, route, body);
    expect([reply.status, reply.body.error?.message], route).toEqual([409, expect.stringContaining('has changed')]);
  }

  it('run.json changes no list, and fails verify', async () => {
    alter('ferry/run.json', /"usd": [\d.]+/g, '"usd": 99');
    alter('ferry/run.json', /quality-floor-met/g, 'halted');
    alter('ferry/run.json', /"kind": "studio"/, '"kind": "forged"');
    expect(entryFor(out, 'ferry')).toMatchObject({ finalStatus: 'quality-floor-met', spend: { usd: 0.0064 } });
    expect((await api('GET', '/runs')).body.kinds).not.toContain('forged');
    expect(JSON.parse((await api('GET', '/runs/ferry/file?path=run.json')).body).spend.usd).toBe(0.0064);
    expect(verifyRun('ferry', { out }).problems).toEqual(['run.json does not agree with the journal']);
  });

  it("a Lab's report is neither shown, nor compared, nor taken as a baseline", async () => {
    await runLab({ out, runId: 'lab', limit: 2 });
    expect((await api('GET', '/lab/runs/lab')).body.summary.total).toBe(2);
    alter('lab/reports/report.json', '"total": 2', '"total": 9');
    await expectRefused('GET', '/lab/runs/lab');
    await expectRefused('POST', '/lab/runs', { baseline: 'lab' });
    expect(() => readReport('lab', out)).toThrow('has changed');
    expect(() => readBaseline(join(out, 'runs/lab/reports/report.json'), out)).toThrow('has changed');
  });

  it('a reply, a scan, a patch, a receipt, a site and a result are not shown', async () => {
    const { url } = (await api('POST', '/runs/ferry/preview', { path: 'iterations/1/site' })).body;
    alter('ferry/calls/001-planner/reply.json', 'Saltmarsh', 'Another');
    alter('ferry/receipt.html', 'Accepted', 'Rejected');
    alter('ferry/iterations/1/site/index.html', 'Saltmarsh', 'Another');
    fs.writeFileSync(join(out, 'runs/ferry/iterations/1/site/added.js'), '');
    alter('sample/targets/1/scan.json', /"primary"/g, '"advisory"');
    alter('sample/fix/fix.patch', /^\+ ?</m, '+<script></script><');
    await expectRefused('GET', '/runs/ferry/calls/001-planner');
    await expectRefused('GET', '/runs/ferry/file?path=receipt.html');
    await expectRefused('POST', '/runs/ferry/preview', { path: 'receipt.html' });
    await expectRefused('GET', '/runs/sample/targets/1');
    await expectRefused('GET', '/runs/sample/patch?path=fix/fix.patch');
    expect([(await fetch(url)).status, (await fetch(`${url}added.js`)).status]).toEqual([409, 404]);

    const { runId, file } = (await api('GET', '/visions/74ec200946')).body.session.history.at(-1);
    alter(`${runId}/${file}`, '"vision": "', '"vision": "Not ');
    await expectRefused('GET', `/console/${runId}`);
    await expectRefused('GET', '/visions/74ec200946/PRODUCT.md');
  });
});
