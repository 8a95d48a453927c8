import { ANSWERS } from '../brain/support.ts';

/** A new vision with its summary made, and the request that confirms it. */
export async function summarised(api, answers = {}) {
  const { id } = (await api('POST', '/visions')).body.session;
  await api('PATCH', `/visions/${id}`, { revision: 1, answers: { ...ANSWERS, ...answers } });
  const { revision } = (await api('POST', '/vision', { action: 'interpret', id, revision: 2 })).body.session;
  return { action: 'generate', id, revision, confirmed: true };
}
