import { createPublicKey, generateKeyPairSync, verify } from 'node:crypto';
import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, it, vi } from 'vitest';
import { auditRun, signRun, verifyRun } from '../../graphs/verify.ts';
import { hashFile, listTree } from '../../runtime/files.ts';
import { sha256 } from '../../runtime/hash.ts';
import { tempDir, workspace } from '../support/workspace.ts';
import { rewrite, unpacked } from './support.ts';

const problemsAfter = (edit) => verifyRun(rewrite(unpacked(), edit)).problems.join('\n');

/** Adds a part to the first request of a step. */
const showing = (text, step, iteration?) => (run) =>
  run.json(`${run.intent(step, iteration).folder}/request.json`, ({ messages }) =>
    messages[0].parts.push({ type: 'text', text }),
  );

describe('a run whose journal was rewritten with a consistent chain', () => {
  it('verifies when nothing of substance changed, also as a bare folder', () => {
    expect(problemsAfter(({ events }) => Object.assign(events[0], { at: '2020-01-01T00:00:00.000Z' }))).toBe('');
  });

  const forgeries = {
    'assign 1: the slot is recorded as': ({ part }) => (part('assign', 1).slot = (part('assign', 1).slot % 3) + 1),
    'committed only after the directions': ({ events, receipt }) => {
      const [assigned] = events.splice(events.indexOf(receipt('assign', 1)), 1);
      events.splice(events.indexOf(receipt('explore', 1)), 0, assigned);
    },
    'explore 1: the order of directions': ({ part }) => part('explore', 1).candidates.reverse(),
    'select 1: the selected direction': ({ part }) => (part('select', 1).selected.name = 'Another'),
    'plan: the budget': ({ receipt }) => (receipt('plan').update.budget.builds += 1),
    "build 2: the tree's hash": ({ text }) => text('iterations/2/site/index.html', (page) => `${page}<p>More</p>`),
    'preflight 2: the findings in the journal': ({ json }) =>
      json('iterations/2/mechanical-findings.json', ({ findings }) => findings.push(FINDING)),
    'preflight 2: what is waived': ({ part }) =>
      part('preflight', 2).scan.findings.push({ ...FINDING, status: 'waived' }),
    'evaluate 1: the capped score': ({ part }) => (part('evaluate', 1).evaluation.capped.craft = 10),
    "are not those in the Evaluator's reply": ({ json, part }) => {
      json('iterations/2/observation.json', ({ scores, cappedScores }) => {
        const { raw, capped } = part('evaluate', 2).evaluation;
        for (const copy of [scores, cappedScores, raw, capped]) copy.originality = 10;
      });
    },
    'not rendered and used at every viewport': ({ json }) =>
      json('iterations/2/observation.json', ({ interactions }) => interactions.pop()),
    'decide 1: the decision is recorded as': ({ part }) => (part('decide', 1).decided.row = 5),
    'decide 2: the decision is recorded as {"decision":"SHIP"': ({ text }) =>
      text('inputs/workflow.yaml', (workflow) => workflow.replaceAll('floor: 7', 'floor: 10')),
    'shortlist: the selection': ({ receipt }) => (receipt('shortlist').update.selection.iteration = 1),
    'review: the verdict': ({ receipt }) =>
      Object.assign(receipt('review').update.reviewed, { verdict: 'pass', findings: [] }),
    'leads to the review step': ({ events, receipt }) => events.splice(events.indexOf(receipt('review')), 1),
    'sets "evaluation", which is not its to set': ({ receipt, part }) =>
      (receipt('direct', 2).update.iterations[1] = part('evaluate', 2)),
    "the copy won against the Reviewer's reply": ({ json, intent }) =>
      json(`${intent('confirm').folder}/reply.json`, (reply) => (reply.text = reply.text.replace('true', 'false'))),
    'accept: the verdict': ({ receipt }) => (receipt('confirm').update.confirmed.wins = false),
    'changes.patch does not lead from': ({ events }) =>
      (events[0].options.target = {
        kind: 'static',
        name: 'site',
        root: '/site',
        url: null,
        route: '/',
        start: null,
        prefix: '',
        evidence: '',
      }),
    'cost in finish/acceptance.json': ({ json }) => json('finish/acceptance.json', ({ cost }) => (cost.usd = 0)),
    'receipt.html does not give the verdict': ({ text }) =>
      text('receipt.html', (page) => page.replace('Accepted', 'Great')),
    "the run's result": ({ events }) => (events.at(-1).exitCode = 1),
    'cannot be worked out again': ({ receipt }) => (receipt('decide', 1).update = { iterations: 7 }),
  };
  // Each is in a request of its own, so one forged run holds them all.
  const leaks = {
    'showed the visual-director code': showing('It has <div class="hero">.', 'direct', 1),
    'showed the evaluator a score': showing('Last time it got 6/10.', 'evaluate', 2),
    'showed the evaluator the field designDescription': showing(
      '<design_description>\nCalm.\n</design_description>',
      'evaluate',
      1,
    ),
    'showed the builder the field scores': showing('<scores>\n[6]\n</scores>', 'build', 2),
    'showed the visual-director the seed': (run) => {
      run.events[0].options.seed = 'harbour-41';
      showing('The seed is harbour-41.', 'explore', 1)(run);
    },
    // The critique holds the name too, and in a live run that alone would excuse it.
    'showed the visual-director a name from the source (zorbTray)': (run) => {
      run.text('iterations/1/site/index.html', (page) => page.replace('<main', '<main id="zorbTray"'));
      run.part('evaluate', 1).evaluation.critique.strengths.push('The zorbTray is good.');
      showing('<critique>\nThe zorbTray is good.\n</critique>', 'direct', 2)(run);
    },
    'showed the reviewer code': ({ json, intent }) =>
      json(`${intent('review').folder}/request.json`, (request) => {
        request.system += '\nSee styles/main.css.';
        intent('review').promptHash = sha256(request.system);
      }),
  };
  const FINDING = {
    signature: 's',
    rule: 'contrast',
    severity: 'primary',
    status: 'open',
    viewports: [],
    selector: null,
    places: [],
    message: 'Faint.',
  };

  it.each(Object.entries(forgeries))('fails: %s', (problem, edit) => {
    expect(problemsAfter(edit)).toContain(problem);
  });

  it('fails on what a stored request should not have held', () => {
    const problems = problemsAfter((run) => {
      for (const edit of Object.values(leaks)) edit(run);
    });
    for (const problem of Object.keys(leaks)) expect(problems).toContain(problem);
  });

  it('holds a specialist to the boundary of the role that asked it', () => {
    const specialist = (step, askedBy) => (run) => {
      const asker = run.intent(step, 1);
      const second = run.events.findLast((event) => event.type === 'call-intent' && event.thread === asker.thread);
      Object.assign(second, { role: 'helper', askedBy: askedBy ? asker.call : undefined });
      run.json(`${second.folder}/request.json`, (request) => {
        request.role = 'helper';
        request.messages[0].parts.push({ type: 'text', text: 'Is <div class="hero"> right?' });
      });
    };
    expect(problemsAfter(specialist('build', true))).toBe('');
    expect(problemsAfter(specialist('evaluate', true))).toContain('showed the helper code');
    expect(problemsAfter(specialist('build', false))).toContain('has no row in the boundary table');
  });
});

describe('signing', () => {
  const pem = (type = 'ed25519', options = {}) =>
    generateKeyPairSync(type, {
      namedCurve: 'P-256',
      publicKeyEncoding: { type: 'spki', format: 'pem' },
      privateKeyEncoding: { type: 'pkcs8', format: 'pem', ...options },
    });
  const [ours, theirs] = [pem(), pem('ed25519', { cipher: 'aes-256-cbc', passphrase: 'tide' })];
  const keys = tempDir({
    'key.pem': `\uFEFF${ours.privateKey.replaceAll('\n', '\r\n')}`,
    'key.pub': ours.publicKey,
    'other.pem': theirs.privateKey,
    'other.pub': theirs.publicKey,
    'ec.pem': pem('ec').privateKey,
  });
  const key = (name) => ({ key: join(keys, name) });

  it('writes an in-toto statement in a DSSE envelope, which catches what the chain cannot', async () => {
    const dir = unpacked();
    expect(verifyRun(dir, key('key.pub')).problems).toEqual(['the run is not signed: it has no attestation.json']);
    const signed = await workspace().cli('sign', dir, '--key', join(keys, 'key.pem'));
    expect(signed.code, signed.stderr).toBe(0);

    const { payloadType, payload, signatures } = fs.readJsonSync(join(dir, 'attestation.json'));
    const body = Buffer.from(payload, 'base64').toString();
    const message = Buffer.from(`DSSEv1 28 application/vnd.in-toto+json ${body.length} ${body}`);
    expect(payloadType).toBe('application/vnd.in-toto+json');
    expect(verify(null, message, createPublicKey(ours.publicKey), Buffer.from(signatures[0].sig, 'base64'))).toBe(true);
    expect(JSON.parse(body)._type).toBe('https://in-toto.io/Statement/v1');
    expect(JSON.parse(body).subject).toContainEqual({
      name: 'events.jsonl',
      digest: { sha256: hashFile(join(dir, 'events.jsonl')) },
    });
    const written = [
      signed.stdout,
      signed.stderr,
      ...listTree(dir).map((path) => fs.readFileSync(join(dir, path), 'latin1')),
    ];
    expect(written.filter((text) => text.includes(ours.privateKey.split('\n')[1]))).toEqual([]);

    expect(auditRun(dir).signature).toBe('unchecked');
    expect(verifyRun(dir, key('other.pub')).problems).toEqual(['attestation.json has no valid signature by this key']);
    vi.stubEnv('STAGECRAFT_KEY_PASSPHRASE', 'tide');
    signRun(dir, key('other.pem'));
    vi.unstubAllEnvs();
    expect(['key.pub', 'other.pub'].map((name) => auditRun(dir, key(name)).signature)).toEqual(['valid', 'valid']);

    rewrite(dir, ({ text }) => text('spec.md', () => 'Another scope.'));
    expect(verifyRun(dir).ok).toBe(true);
    const checked = await workspace().cli('verify', dir, '--key', join(keys, 'key.pub'), '--json');
    expect(checked).toMatchObject({ code: 1, result: { runId: 'ferry', signature: 'invalid' } });
    expect(checked.result.problems).toContain('events.jsonl is not the one that was signed');
    expect(() => signRun(dir, key('key.pem'))).toThrow('about something other than this run');
  });

  it('refuses a run that does not verify, and a key that is not the right kind, without repeating it', () => {
    const dir = rewrite(unpacked(), ({ events }) => events.pop());
    expect(() => signRun(dir, key('key.pem'))).toThrow('does not verify');
    expect(() => signRun(dir, key('key.pub'))).toThrow('is a public key');
    expect(() => signRun(dir, key('ec.pem'))).toThrow('not an Ed25519');
    expect(() => signRun(dir, key('other.pem'))).toThrow('STAGECRAFT_KEY_PASSPHRASE');
    expect(() => signRun(dir, { key: ours.privateKey })).toThrow(/^--key takes the path of a PEM file[^\n]*$/);
  });
});

describe('runs', () => {
  it('shows one run, and lists it from its journal', async () => {
    const space = workspace({ 'harness-output/runs/odd/events.jsonl/inner': '' });
    for (const id of ['run', 'stale']) fs.copySync(unpacked(), space.out('runs', id));
    const journal = space.out('runs/stale/events.jsonl');
    fs.writeFileSync(journal, fs.readFileSync(journal, 'utf8').replace(/[^\n]+\n$/, ''));

    const listed = (await space.cli('runs', '--json')).stdout.trim().split('\n').map(JSON.parse);
    expect(Object.fromEntries(listed.map(({ runId, status }) => [runId, status]))).toEqual({
      run: 'finished',
      stale: 'unfinished',
      odd: 'damaged',
    });
    expect((await space.cli('runs', 'show', 'run')).stdout).toMatch(
      /quality-floor-met.*decide 2 +SHIP.*receipt\.html/s,
    );
    expect((await space.cli('runs', 'stale', '--json')).result).toMatchObject({
      status: 'unfinished',
      finalStatus: null,
    });
  });
});
