// What must hold once a broken run has been resumed to its end.
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { diffJson } from 'diff';
import fs from 'fs-extra';
import { globSync } from 'tinyglobby';
import { verifyRun } from '../../../graphs/verify.ts';
import { ofType } from '../../../runtime/journal/events.ts';
import { clip } from '../../../runtime/text.ts';

/** Whatever descends from a trial's commands has its temporary folder in its environment or on its command line. */
function processesOf({ temp }) {
  const read = (path) => {
    try {
      return fs.readFileSync(path, 'latin1');
    } catch {
      return '';
    }
  };
  return fs
    .readdirSync('/proc')
    .filter(
      (pid) => /^\d+$/.test(pid) && `${read(`/proc/${pid}/environ`)}${read(`/proc/${pid}/cmdline`)}`.includes(temp),
    );
}

/** A browser's helpers take a moment to notice that it has gone. */
async function survivorsOf(trial, patienceMs) {
  const deadline = Date.now() + patienceMs;
  while (processesOf(trial).length > 0 && Date.now() < deadline) await sleep(50);
  return processesOf(trial);
}

/** Pictures are named by their pixels, cache entries by the server's port, and calls made at once as they come. */
const entriesOf = (out) =>
  globSync('**', { cwd: out, dot: true, onlyFiles: false })
    .filter((path) => !/\/images\/\w+\.png$|\/set-aside\/(torn-line[^/.]*)?$/.test(path))
    .map((path) => path.replace(/(?<=\/calls\/)\d+|(?<=^cache\/)\w+/, 'N'))
    .sort();

/** All that is compared between a broken run and an unbroken one. */
export const factsOf = (trial, { code, result }) => ({
  outcome: { code, ...trial.subject.outcome(trial.out, result) },
  calls: [...new Set(trial.calls)].sort(),
  batches: trial.api?.batches.map(({ metadata }) => metadata.stage) ?? [],
  entries: entriesOf(trial.out),
});

const difference = (expected, found) =>
  diffJson(expected, found)
    .filter(({ added, removed }) => added || removed)
    .map(({ added, value }) => `${added ? '+' : '-'} ${value.replace(/\s+/g, ' ').trim()}`)
    .join(' ');

const DIFFERS = {
  outcome: 'the outcome differs',
  calls: 'other calls were made',
  batches: 'other batches were submitted',
  entries: 'the output folder holds other files',
};

export async function problemsOf(trial, last, unbroken, patienceMs = 10_000) {
  const events = trial.events();
  if (events.at(-1)?.type !== 'run-finished' || !last.result)
    return [`the run did not finish (exit ${last.code}): ${last.stderr.slice(-400)}`];
  const facts = factsOf(trial, last);
  const repeats = trial.calls.length - facts.calls.length;
  const admitted = ofType(events, 'call-failed').filter(({ possiblyBilled }) => possiblyBilled).length;
  const view = fs.readJsonSync(`${trial.run}/run.json`);
  return [
    ...Object.entries(DIFFERS)
      .filter(([part]) => !isDeepStrictEqual(facts[part], unbroken[part]))
      .map(([part, problem]) => `${problem}: ${clip(difference(unbroken[part], facts[part]), 600)}`),
    ...trial.sentAgain.map((call) => `an answered call was sent again: ${call}`),
    ...(repeats > admitted ? [`${repeats} calls were repeated, and ${admitted} reported as possibly billed`] : []),
    ...trial.server.rejected.map(({ message }) => `the server refused a request: ${message}`),
    ...verifyRun('run', { out: trial.out }).problems.map((problem) => `verify: ${problem}`),
    ...(view.journalHead === events.at(-1).hash ? [] : ['run.json is behind the journal']),
    ...(await survivorsOf(trial, patienceMs)).map((pid) => `process ${pid} is left`),
    ...fs.readdirSync(trial.temp).map((name) => `the temporary folder still holds ${name}`),
  ];
}
