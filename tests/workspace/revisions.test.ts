import { join } from 'node:path';
import fs from 'fs-extra';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ANSWERS, DRAFT, WRITTEN } from '../brain/support.ts';
import { startOpenAI } from '../support/openai-server.ts';
import { openPage, serveWorkspace } from '../support/web.ts';
import { KEY } from '../support/workspace.ts';
import { summarised } from './support.ts';

const OWN = 'No singer dreads a first rehearsal.';

let model;
let answer;
beforeEach(async () => {
  answer = () => ({ json: WRITTEN });
  model = await startOpenAI(() => answer(), { key: KEY });
  vi.stubEnv('OPENAI_BASE_URL', model.url).stubEnv('OPENAI_API_KEY', KEY);
});
afterEach(() => {
  vi.unstubAllEnvs();
  return model.close();
});

/** A summarised vision, with requests that start from its newest revision. */
async function project(options?) {
  const server = await serveWorkspace(options);
  const { id } = await summarised(server.api);
  const read = async () => (await server.api('GET', `/visions/${id}`)).body;
  const send = async (method, path, body) =>
    server.api(method, path, { revision: (await read()).session.revision, ...body });
  return {
    ...{ ...server, id, read, send },
    edit: async (fields) => (await send('PATCH', `/visions/${id}`, fields)).body,
    interpret: (clarifications = {}) => send('POST', '/vision', { action: 'interpret', id, clarifications }),
    generate: (how = {}) => send('POST', '/vision', { action: 'generate', id, confirmed: true, ...how }),
  };
}

test("writing it again keeps the founder's wording, and offers the draft", async () => {
  const { edit, interpret, generate } = await project();
  await generate();
  await edit({ vision: OWN });
  await interpret({ future: 'Every alto sings with confidence.' });
  const { result, session } = (await generate()).body;
  expect(result).toMatchObject({
    outputs: { vision: OWN },
    draft: 'Every alto sings with confidence.',
    isCurrent: true,
  });
  expect(session.selectedFinalVision).toBe(OWN);
  expect((await edit({ vision: result.draft })).result).toMatchObject({ draft: null });
});

test('a restored revision brings back its answers and clarifications, unless newer ones would be lost', async () => {
  const { api, id, edit, interpret, generate } = await project();
  await interpret({ buyer: 'The diocese' });
  await generate();
  await edit({ vision: OWN });
  await edit({ answers: { problem: 'They lose half an hour of every rehearsal teaching notes.' } });
  await interpret({ buyer: 'The parish' });
  await generate();
  const { clarifications } = (await api('GET', `/visions/${id}/comparison?from=1&to=3`)).body;
  expect(clarifications.filter(({ changed }) => changed)).toMatchObject([{ title: 'Who pays' }]);

  const first = await edit({ restore: 1 });
  expect(first.result).toMatchObject({ outputs: { vision: ANSWERS.future }, draft: null, isCurrent: true });
  expect(first.session.builderState.guidedBuilderV1).toMatchObject({
    answers: ANSWERS,
    clarifications: { buyer: 'The diocese' },
  });
  expect(first.history.revisions.at(-1)).toMatchObject({
    number: 4,
    restored: 1,
    clarifications: [{ title: 'Who pays', text: 'The diocese' }],
  });

  await edit({ answers: { customer: 'Organists who also lead the choir.' } });
  const second = await edit({ restore: 3 });
  expect(second.result).toMatchObject({ outputs: { vision: OWN }, isReworded: true, isCurrent: false });
  expect(second.session.builderState.guidedBuilderV1.answers.customer).toContain('Organists');
  expect((await edit({ restore: 9 })).error.message).toBe('There is no revision 9.');
});

test('a failed "Write it again" keeps the paid vision, says so, and adds no revision', async () => {
  const { read, generate } = await project({ live: true });
  await generate();
  answer = () => ({ status: 500, message: 'Down.' });
  const { status, body } = await generate({ regenerate: true });
  expect([status, body.error.message]).toEqual([502, expect.stringContaining('your vision is as it was')]);
  const { result, session } = await read();
  expect([result.outputs.source, result.outputs.vision, session.history.length]).toEqual(['model', DRAFT.vision, 1]);
});

test('a hanging model call blocks no save, outlives its page, and can be cancelled and made again', async () => {
  const { url, id, read } = await project({ live: true });
  answer = () => new Promise(() => {});
  const { page, click, fill, see, errors } = await openPage(`${url}/builder?vision=${id}`);
  await click('Yes, this summary');
  await click('Generate my vision');
  await expect.poll(() => model.requests.length, { timeout: 30_000 }).toBe(1);
  await fill('Project name', 'Descant');
  await see('Descant', 'nav');
  await page.reload();
  await click('Cancel the model call');
  await see('Cancelled, and nothing has changed.');
  expect((await read()).session).toMatchObject({ name: 'Descant', history: [] });

  answer = () => ({ json: WRITTEN });
  await click('Yes, this summary');
  await click('Generate my vision');
  await see('Written by a model');
  await click('Accept');
  await see('You accepted this');
  await page.reload();
  await see('You accepted this');
  expect(errors).toEqual([]);
});

test('a field is corrected where it is shown, what is typed outlives the page, and the newest word wins', async () => {
  const { url, id, read, edit, interpret } = await project();
  const { page, click, fill, see, control } = await openPage(`${url}/strategy?vision=${id}`);
  const users = async () => (await read()).summary.fields.find((field) => field.id === 'user').value;
  await click('Change: Users');
  await fill('Who exactly', 'Cathedral organists');
  await click('Projects');
  await expect.poll(async () => JSON.stringify(await read()), { timeout: 30_000 }).toContain('Cathedral');
  expect(await users()).toMatch(/choir leaders/i);

  // The page asks before it is left, until the reply to its save has reached it.
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto(`${url}/builder?vision=${id}`);
  expect(await (await control('Who exactly')).evaluate((field) => field.value)).toBe('Cathedral organists');
  await see('Apply your changes to the summary first');
  await click('Apply changes to summary');
  await control('Change: Users');
  expect(await users()).toMatch(/^cathedral organists$/i);

  await edit({ answers: { customer: 'School music teachers who run a choir.' } });
  await interpret();
  expect(await users()).toMatch(/school music teachers/i);
});

test('a double click makes one project', async () => {
  const { url, api } = await serveWorkspace();
  const { control, see } = await openPage(`${url}/projects`);
  await (await control('Start your first vision')).evaluate((button) => [button.click(), button.click()]);
  await see('Who is this for?');
  expect((await api('GET', '/visions')).body.visions).toHaveLength(1);
});

test('deleting a copy of a vision leaves the original its runs', async () => {
  const { api, out, id, generate } = await project();
  await generate();
  fs.copySync(join(out, 'visions', `${id}.json`), join(out, 'visions', 'copy.json'));
  await api('DELETE', '/visions/copy');
  expect((await api('GET', `/visions/${id}/PRODUCT.md`)).status).toBe(200);
});

test('a guess is only a question until it gets a yes, and a no can leave its field blank', async () => {
  const { url, id, read, interpret } = await project();
  await interpret({ buyer: 'Maybe churches', operator: 'Perhaps organists' });
  const { click, see, text, control } = await openPage(`${url}/strategy?vision=${id}`);
  await see('Is this who pays: “churches”?');
  expect(await text('main dl')).not.toMatch(/churches|organists/);
  await click('Yes: Who pays');
  await control('Change: Who pays');
  await click('No: Operators');
  await click('Leave it blank');
  await control('Add: Operators');
  const { stakeholders } = (await read()).session.strategySummary.strategy;
  expect(stakeholders).toMatchObject({ economicBuyers: ['churches'], operators: [] });
});

test('what stands in the way of a summary or a vision is asked for, and an output says what it lacks', async () => {
  const { url, id, interpret } = await project();
  await interpret({ user: 'none', buyer: 'none', future: 'Everyone uses our app.' });
  const { click, fill, see, errors } = await openPage(`${url}/builder?vision=${id}`);
  await see('One question before the summary');
  await fill('Who exactly', 'Choir leaders');
  await click('Apply changes to summary');
  await see('names no product or mechanism');
  await click('Yes, this summary');
  await click('Generate my vision');
  await see('There is no vision yet.');
  await see('Still open: who pays. Add it to the summary');
  await click('Write it myself');
  await fill('Your wording', OWN);
  await click('Save my wording');
  await see(OWN, '.on-deep p.text-balance');
  expect(errors).toEqual([]);
});
