import { LIGHT_BROWSER } from '../../support/workspace.ts';
import { factsOf, problemsOf } from './judge.ts';
import { openTrial } from './trial.ts';

const browser = process.env.STAGECRAFT_BROWSER ?? LIGHT_BROWSER;

export async function inTrial(subject, { needsDisk = false }, work) {
  const trial = await openTrial(subject, { needsDisk, browser });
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
 * Strikes one run with the fault of each of `points` in turn, resuming it after each. `harmless` strikes did not stop it.
 * `missed` are the points that it passed while another was due, or that came after its end.
 */
export const brokenRun = (subject, unbroken, points, patienceMs = undefined) =>
  inTrial(subject, { needsDisk: points.some(({ fault }) => fault.needsDisk) }, async (trial) => {
    const [problems, harmless] = [[], []];
    let missed = points;
    for (;;) {
      const last = await trial.command(trial.nextArgs(), missed);
      if (!last.struck) {
        problems.push(...(await problemsOf(trial, last, unbroken, patienceMs)));
        return { problems, missed, harmless, repeats: trial.calls.length - unbroken.calls.length };
      }
      const { name, fault } = last.struck;
      missed = missed.filter((point) => point !== last.struck);
      if (last.code === 0) harmless.push(last.struck);
      if (fault.says && last.code !== 0 && !(last.code === 3 && fault.says.test(said(last))))
        problems.push(`${name}: exit ${last.code ?? last.signal}: ${said(last).slice(0, 400)}`);
      await fault.mend?.(trial);
    }
  });

/** The lines of stderr that are for people. */
const said = ({ stderr }) => stderr.replace(/^\{.*\n/gm, '');
