// The runs that are broken. Their answers depend on the request alone, so a request sent twice gets the same one.
import { join } from 'node:path';
import fs from 'fs-extra';
import { manifestOf } from '../../../runtime/files.ts';
import { caseOf, jsonl, pitches, REPLIES } from '../../lab/replies.ts';
import { lasting } from '../../lab/support.ts';
import { BRIEF, cast, contract, page, scores, writePage } from '../../support/studio-cast.ts';

const takeOf = ({ text }) => (text.includes('second take') ? 'second' : 'first');

const script = {
  refine: () => ({ json: { ...contract, summary: 'A second take, with more in it.' } }),
  build: (usual, request) =>
    usual.toolCalls && { toolCalls: [writePage(page({ title: `Saltmarsh ferry, ${takeOf(request)} take` }))] },
  evaluate(usual, request) {
    if (!usual.json) return usual;
    const given = scores(takeOf(request) === 'first' ? 6 : 8);
    return {
      json: { ...usual.json, scores: given, zones: usual.json.zones.map((zone) => ({ ...zone, scores: given })) },
    };
  },
};

/** Two builds: a REFINE, a SHIP, the review, the design system and publication. */
const studio = {
  files: { 'brief.md': BRIEF },
  args: ['studio', 'run', '--brief', 'brief.md', '--backend', 'openai', '--seed', '7'],
  answer: (request) => cast(script)(request),
  callOf: (request) => `${request.task}, ${takeOf(request)} take, turn ${request.turn}`,
  outcome: (out, { finalStatus, decisions, scores: final }) => ({
    finalStatus,
    decisions,
    final,
    scores: fs.readJsonSync(join(out, 'runs/run/scores.json')),
    tree: fs.readJsonSync(join(out, 'runs/run/finish/final-tree.json')),
    published: manifestOf(join(out, 'site')),
    tokens: fs.readFileSync(join(out, 'tokens.json'), 'utf8'),
  }),
};

const lab = {
  files: { 'cases.jsonl': jsonl(pitches(2)), 'stagecraft.yaml': 'lab: { pollSeconds: 0.005 }' },
  args: ['lab', 'run', '--live', '--fixtures', 'cases.jsonl'],
  answer: ({ task }) => ({ json: REPLIES[task] }),
  callOf: ({ task, text }) => `${task} ${caseOf(text)}`,
  outcome: (out) => lasting(fs.readJsonSync(join(out, 'runs/run/reports/report.json'))),
};

export const SUBJECTS = { studio, lab, batch: { ...lab, args: [...lab.args, '--batch'], batched: true } };
