// The full sweep. scripts/crash-sweep.mjs runs this file under vitest, whose hooks the test helpers need.
import { expect, inject, it } from 'vitest';
import { canMount, FAULTS } from './faults.ts';
import { brokenRun, unbrokenRun } from './harness.ts';
import { boundaries, dealt, moments, sample, under } from './points.ts';
import { SUBJECTS } from './subjects.ts';

const flags = inject('sweep');
const print = (line) => process.stdout.write(`${line}\n`);

it.each(flags.subject)(`%s: ${flags.fault}`, { timeout: 0 }, async (name) => {
  const [subject, fault] = [SUBJECTS[name], FAULTS[flags.fault]];
  if (fault.needsDisk && !canMount()) throw new Error('This fault needs to mount a tmpfs, with unshare and nsenter.');
  const unbroken = await unbrokenRun(subject);
  const { trace } = unbroken;
  const wanted = ({ name, side }) => new RegExp(flags.match).test(name) && (side === 'after' || !fault.afterEventsOnly);
  const edges = sample(boundaries(trace).filter(wanted), flags.boundaries, flags.seed);
  const random = fault.afterEventsOnly ? [] : moments(trace, flags.moments, flags.seed).filter(wanted);
  const queue = dealt(trace, under(fault, [...edges, ...random]), flags.perRun);
  const counts = { events: trace.length - 1, boundaries: edges.length, moments: random.length };
  const totals = { runs: 0, stopped: 0, missed: 0, unansweredCallsRepeated: 0, failedRuns: 0 };

  for (const points of queue) {
    const { problems, missed, harmless, repeats } = await brokenRun(subject, unbroken, points);
    const isStuck = missed.length === points.length;
    if (isStuck) totals.missed += missed.length;
    else if (missed.length > 0) queue.push(missed);
    totals.runs += 1;
    totals.stopped += points.length - missed.length - harmless.length;
    totals.unansweredCallsRepeated += repeats;
    print(`${name}, run ${totals.runs} of ${queue.length}: ${problems.length > 0 ? 'FAILED' : 'ok'}`);
    if (isStuck) for (const point of missed) print(`  missed ${point.name}`);
    if (problems.length === 0) continue;
    totals.failedRuns += 1;
    for (const point of points) if (!missed.includes(point)) print(`  struck ${point.name}`);
    for (const problem of problems) print(`  ! ${problem}`);
  }
  print(JSON.stringify({ subject: name, fault: flags.fault, seed: flags.seed, ...counts, ...totals }));
  expect(totals.stopped, 'strikes that stopped a run').toBeGreaterThan(0);
  expect(totals.failedRuns, 'failed runs').toBe(0);
});
