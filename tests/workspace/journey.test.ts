import { join } from 'node:path';
import fs from 'fs-extra';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runReview } from '../../graphs/review.ts';
import { listCandidates } from '../../nodes/brain/learning/candidates.ts';
import { builderOf } from '../../nodes/brain/session/session.ts';
import { createSession, listSessions, readSession } from '../../nodes/brain/session/store.ts';
import { listTree } from '../../runtime/files.ts';
import { sampleVisions } from '../../scripts/sample-workspace.ts';
import { ANSWERS, PITCH, WRITTEN } from '../brain/support.ts';
import { startOpenAI } from '../support/openai-server.ts';
import { openPage, serveWorkspace } from '../support/web.ts';
import { KEY, LIGHT_BROWSER, tempDir } from '../support/workspace.ts';
import { summarised } from './support.ts';

const NAME = '<img src=x onerror=throw(1)> Descant';
const OWN_VISION = 'No singer dreads a first rehearsal.';

test('a vision goes from the dashed card to its result, its history and its deletion', async () => {
  const { url, out } = await serveWorkspace();
  const { page, see, click, fill, control, text, errors } = await openPage(`${url}/pinboard`);
  const saved = () => listSessions(out).sessions[0];
  expect(page.url()).toBe(`${url}/projects`);
  expect(await (await control('Brain Console')).isVisible()).toBe(true);

  await click('Start your first vision');
  await fill('Who is this for?', 'Choir leaders who run rehearsals on their own');
  await click('Check my answer');
  await see('Quality 8 of 10');
  await see('Biggest gap: Problem');
  await fill('Who pays', 'the choir');
  await click('Weave this into my answer');
  await see('Who pays: the choir.', '[aria-label=Preview]');
  expect(builderOf(saved()).answers.customer).not.toContain('Who pays');
  await click('Replace my answer');
  await see('Quality 10 of 10');

  await click('Next: Problem');
  await fill('What goes wrong', 'asdf qwer zxcv');
  await click('Next: Future');
  await see('The summary needs more than this.');
  await fill('What goes wrong', ANSWERS.problem);
  await click('Next: Future');

  // The rest of the answers by keyboard alone: each step starts in its field.
  for (const [prompt, answer] of [
    ['If this works', ANSWERS.future],
    ['What sets it apart', ANSWERS.difference],
    ['What is the product', ANSWERS.product],
  ]) {
    await see(prompt, 'main h2');
    await page.waitForSelector('textarea:focus');
    await page.keyboard.sendCharacter(answer);
    for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  }

  await see("Here's what I think you are building.", '#step:focus');
  await see('Phone app for choir leaders', 'nav');
  await fill('Project name', NAME);
  await fill('What do they use for this today', 'paper scores');
  await click('Apply changes to summary');
  await see('1 still open.');
  await fill('What have you seen or heard', 'Twelve choirs tried it');
  await see(NAME, 'nav');
  await click('Apply changes to summary');
  await see('Nothing is left open.');
  expect(await page.$eval('button:disabled', (button) => button.textContent)).toBe('Generate my vision');
  expect(saved().runIds).toEqual([]);
  await click('Yes, this summary');
  await click('Generate my vision');
  await see('Quality profile');
  expect(saved().selectedFinalVision).toBe(ANSWERS.future);

  await click('Edit');
  await fill('Your wording', OWN_VISION);
  await click('Save my wording');
  await see('kept as a learning candidate');
  expect(listCandidates(out).candidates).toMatchObject([
    { feedback: { verdict: 'edit', edits: { vision: OWN_VISION } } },
  ]);

  await click('History');
  await see('dreads', 'main :has(> ins)');
  await page.reload();
  await see('Revision 2');
  expect(await text()).toContain(ANSWERS.future);
  await click('Strategy Summary');
  await see('Assumptions carried forward');
  expect(saved().runIds).toHaveLength(1);

  const other = createSession(out);
  await click('Projects');
  await see('Start another vision');
  await control('Open Untitled vision');
  await click(`Delete ${NAME}`);
  await see(`Delete “${NAME}”? This is permanent.`);
  const before = listTree(out);
  await page.keyboard.press('Escape');
  await click(`Delete ${NAME}`);
  expect(listTree(out)).toEqual(before);
  await click('Delete permanently');
  await see('Untitled vision', 'nav');
  expect(await text('body')).not.toContain('Descant');
  expect(listTree(out)).toEqual(['.gitignore', `visions/${other.id}.json`]);
  expect(errors).toEqual([]);
});

test('two tabs keep both their changes, ask when they changed the same answer, and outlast a restart', async () => {
  const { url, out, api, port, close } = await serveWorkspace();
  const { id } = createSession(out);
  const { see, fill, click, errors } = await openPage(`${url}/builder?vision=${id}`);
  const elsewhere = (edit) => api('PATCH', `/visions/${id}`, { revision: readSession(out, id).revision, ...edit });
  const answers = () => builderOf(readSession(out, id)).answers;

  await see('Who is this for?');
  await elsewhere({ answers: { problem: ANSWERS.problem } });
  await fill('Who is this for?', 'Choir leaders');
  await see('Saved');
  expect(answers()).toEqual({ customer: 'Choir leaders', problem: ANSWERS.problem });

  await elsewhere({ answers: { customer: 'Organists' } });
  await fill('Who is this for?', 'Bell ringers');
  await see('It now reads: “Organists”');
  expect(answers().customer).toBe('Organists');
  await click('Keep mine');
  await see('Saved', 'main :focus');
  expect(answers().customer).toBe('Bell ringers');

  await close();
  await fill('Who is this for?', 'Handbell ringers');
  await see('Keep this tab open');
  await click('Runs');
  await see('The workspace does not answer');
  await serveWorkspace({ out, port });
  await see('Nothing has run yet');
  await expect.poll(() => answers().customer, { timeout: 30_000 }).toBe('Handbell ringers');
  expect(errors).toEqual([]);
});

test('with --live, a confirmation without a key can be tried again, and its result judged and taken to the Studio', async () => {
  const model = await startOpenAI(() => ({ json: WRITTEN }), { key: KEY });
  onTestFinished(() => {
    vi.unstubAllEnvs();
    return model.close();
  });
  vi.stubEnv('OPENAI_API_KEY', '').stubEnv('OPENAI_BASE_URL', '');
  const { url, api } = await serveWorkspace({ live: true });
  const { id } = await summarised(api);
  const { page, see, fill, click } = await openPage(`${url}/builder`);
  await click('Yes, this summary');
  await click('Generate my vision');
  await see('OPENAI_API_KEY');

  vi.stubEnv('OPENAI_API_KEY', KEY).stubEnv('OPENAI_BASE_URL', model.url);
  await click('Generate my vision');
  await see('Written by a model');
  await see('1 model call, 120 tokens');
  await click('Reject');
  await fill('What is wrong with it?', 'It is about another product.');
  await click('Reject this vision');
  await see('Rejected. It is kept as a learning candidate.');
  await click('Start a Studio run');
  await see('Your vision goes with the brief');
  expect(page.url()).toBe(`${url}/runs/new?vision=${id}`);
  expect(model.requests).toHaveLength(1);
});

test('the Brain Console names who adjusted what, and the design copies as Markdown', async () => {
  const { url } = await serveWorkspace();
  const { page, see, fill, click } = await openPage(`${url}/admin/console`);
  await page.browserContext().overridePermissions(url, ['clipboard-read', 'clipboard-sanitized-write']);
  const copied = async (button) => {
    await click(button);
    await see('Copied');
    return page.evaluate('navigator.clipboard.readText()');
  };
  await fill('Pitch', PITCH);
  await click('Run the pitch');
  await see('The Rock (Readiness Controller) set readyForOutputs');
  expect(JSON.parse(await copied('Copy the trace'))).toMatchObject({ recordedBy: 'C-3PO', input: PITCH });

  await click('System Design');
  await click('system-design-v1.0');
  expect(await copied('Copy as Markdown')).toMatch(/^# The Vision Brain\n/);
});

// "npm run check:pages" reviews every page in both themes.
test('our own review finds nothing primary in a sample of the pages', { tags: ['extended'] }, async () => {
  const { url, out } = await serveWorkspace();
  fs.outputFileSync(join(out, 'visions', 'torn.json'), '{"v":1,');
  const pages = await sampleVisions(out);
  const targets = [`${url}${pages.projects}?theme=light`, `${url}${pages.builder}&theme=dark`];
  vi.stubEnv('STAGECRAFT_BROWSER', LIGHT_BROWSER);
  const { report } = await runReview({ targets, offline: true, out: tempDir() });
  expect(report.targets.map(({ visual_status }) => visual_status)).toEqual(['verified', 'verified']);
  expect(report.targets.flatMap(({ findings }) => findings).filter(({ severity }) => severity === 'primary')).toEqual(
    [],
  );
});
