// An output folder with something on every page of the workspace. The pitches are made up.
import fs from 'fs-extra';
import { confirmVision } from '../graphs/brain-session.ts';
import { runLab } from '../graphs/lab.ts';
import { createSession, updateSession } from '../nodes/brain/session/store.ts';
import type { RoadmapItem } from '../nodes/roadmap/item.ts';
import { saveRoadmap } from '../nodes/roadmap/store.ts';
import { packagePath } from '../runtime/package.ts';
import { judgeVision, withEdit, withInterpretation } from '../server/vision/steps.ts';

const CHOIR = {
  customer: 'Choir leaders who run rehearsals on their own. The choir pays.',
  problem: 'They lose twenty minutes of every rehearsal handing out paper scores.',
  future: 'Every singer arrives at rehearsal already knowing their part.',
  difference: "We record each part from the leader's own voice.",
  product: 'A phone app that plays each singer their own line.',
};

const FERRY = {
  customer: 'Island residents who commute to the mainland by ferry.',
  problem: 'They miss hospital appointments because sailings are cancelled without warning.',
  future: 'Islanders plan their week with the same confidence as anyone on the mainland.',
  difference: 'Unlike the timetable, it forecasts cancellations three days ahead.',
  product: 'A text alert service that warns islanders before a sailing is cancelled.',
};

const item = (id: string, name: string, description: string, more: Partial<RoadmapItem>): RoadmapItem => ({
  ...{ id, name, description, status: 'planned', effort: 'medium', requires: [], body: '' },
  ...more,
});

const ROADMAP = [
  item('record', 'Record a part', 'A leader sings one line into their phone.', { status: 'done', effort: 'small' }),
  item('share', 'Share with a section', 'Each singer gets only their own line.', {
    status: 'in-progress',
    requires: ['record'],
  }),
  item('practice', 'See who has practised', 'The leader knows where to start.', { requires: ['share'] }),
];

/** Saves three visions in `out`, and returns the address of each page that then has something to show. */
export async function sampleVisions(out: string): Promise<Record<string, string>> {
  const start = (name: string, answers: object) =>
    updateSession(out, createSession(out), (session) => withEdit(session, { name, answers }));
  const summarise = (id: string, answers = {}) =>
    updateSession(out, { id }, (session) => withInterpretation(withEdit(session, { answers }), {}));

  const begun = await start('Tunewell', {
    customer: 'Piano tuners who work alone and drive between homes. The tuner pays.',
    problem: 'They lose bookings because customers forget that a tuning is due.',
  });
  const summarised = await summarise((await start('Crossing', FERRY)).id);
  const { id } = await start('Descant', CHOIR);
  await confirmVision(await summarise(id, { future: 'Every singer knows their part.' }), { out });
  const done = await confirmVision(await summarise(id, CHOIR), { out });
  judgeVision(out, done, 'accept');
  saveRoadmap(out, id, [], ROADMAP);

  return {
    projects: '/projects',
    builder: `/builder?vision=${begun.id}&step=problem`,
    'builder-blank': `/builder?vision=${begun.id}&step=future`,
    'builder-early': `/builder?vision=${begun.id}&step=summary`,
    'builder-summary': `/builder?vision=${summarised.id}&step=summary`,
    strategy: `/strategy?vision=${id}`,
    results: `/results?vision=${id}`,
    history: `/history?vision=${id}`,
    'build-notes': '/build-notes',
    console: `/admin/console?run=${done.runIds.at(-1)}`,
    design: '/design',
    'no-such-vision': '/results?vision=gone',
    'no-such-page': '/nowhere',
  };
}

/** As `sampleVisions`, with a stored Studio run, a stored review and two new Lab runs. */
export async function sampleRuns(out: string): Promise<Record<string, string>> {
  for (const sample of ['studio-v1', 'review/v1'])
    fs.copySync(packagePath('tests', 'data', sample, 'runs'), `${out}/runs`);
  for (const runId of ['before', 'after']) await runLab({ out, runId });
  const tabs = ['overview', 'screens', 'findings', 'calls', 'journal', 'files', 'receipt'];
  return {
    runs: '/runs',
    'new-run': '/runs/new',
    ...Object.fromEntries(tabs.map((tab) => [`studio-${tab}`, `/runs/ferry?tab=${tab}`])),
    call: '/runs/ferry/calls/001-planner',
    review: '/runs/sample',
    lab: '/admin/lab',
    'lab-run': '/admin/lab/runs/after',
    'lab-cases': '/admin/lab/runs/after?tab=cases',
    'lab-case': '/admin/lab/runs/after/case?name=ward-handover',
    'lab-compare': '/admin/lab/compare?before=before&after=after',
    'run-diff': '/runs/before/diff?with=after',
    labels: '/admin/lab/labels?run=after',
    learning: '/admin/lab/learning',
  };
}
