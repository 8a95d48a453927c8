import which from 'which';
import { factsOf, problemsOf } from './judge.ts';
import { openTrial } from './trial.ts';

const browser = process.env.STAGECRAFT_BROWSER ?? which.sync('chromium-headless-shell', { nothrow: true }) ?? '';

export async function inTrial(subject, fault, work) {
  const trial = await openTrial(subject, { needsDisk: fault.needsDisk, browser });
  try {
    return await work(trial);
  } finally {
    await trial.close();
  }
}

/** The run that broken ones are compared with, and the trace from which points are chosen. */
export const unbrokenRun = (subject) =>
  inTrial(subject, {}, async (trial) => {
    const last = await trial.command(trial.nextArgs());
    if (last.code !== 0) throw new Error(`The unbroken run failed: ${last.stderr}`);
    const names = new Set(last.trace.map(({ event }) => event));
    if (names.size !== trial.events().length + 1) throw new Error('The preload did not tell every event apart.');
    const facts = factsOf(trial, last);
    const problems = await problemsOf(trial, last, facts);
    if (problems.length > 0) throw new Error(`The unbroken run is not clean: ${problems.join('; ')}`);
    return { ...facts, trace: last.trace };
  });

/**
 * Strikes one run at each of `points` in turn, resuming it after each. `landed` counts the strikes that stopped it.
 * `missed` are the points that it passed while another was due, or that came after its end.
 */
export const brokenRun = (subject, unbroken, fault, points) =>
  inTrial(subject, fault, async (trial) => {
    const problems = [];
    let [missed, landed] = [points, 0];
    for (;;) {
      const last = await trial.command(trial.nextArgs(), missed, fault.strike);
      if (!last.struck) {
        problems.push(...(await problemsOf(trial, last, unbroken, fault.patienceMs)));
        return { problems, missed, landed, repeats: trial.calls.length - unbroken.calls.length };
      }
      missed = missed.filter(({ name }) => name !== last.struck);
      if (last.code !== 0) landed += 1;
      if (fault.says && last.code !== 0 && !(last.code === 3 && fault.says.test(said(last))))
        problems.push(`${last.struck}: exit ${last.code ?? last.signal}: ${said(last).slice(0, 400)}`);
      await fault.mend?.(trial);
    }
  });

/** The lines of stderr that are for people. */
const said = ({ stderr }) => stderr.replace(/^\{.*\n/gm, '');
