// Scripted answers for the Studio's roles, served over the wire. They test the harness and say nothing about design.
import { parseDocument } from 'yaml';
import { packagePath } from '../../runtime/package.ts';
import { readText } from '../../runtime/text.ts';

export const BRIEF = 'A page for the Saltmarsh ferry. Visitors check the next crossing and reserve a place.\n';

export const scores = (designQuality, originality = designQuality, craft = designQuality, functionality = craft) => ({
  designQuality,
  originality,
  craft,
  functionality,
});

/** A small clean page. `extra` goes into its last section. */
export const page = ({ title = 'Saltmarsh ferry', paper = '#fffdf5', extra = '' } = {}) => `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Saltmarsh ferry</title>
<style>body{margin:0;background:${paper};color:#14213d;font:18px/1.5 sans-serif}section{padding:48px 24px;min-height:200px}
button{font:inherit;padding:12px 24px;border:0;border-radius:6px;background:#14213d;color:#fff}</style></head>
<body><main><section><h1>${title}</h1>
<button onclick="document.querySelector('output').textContent='Your place is held'">Reserve a place</button>
<p><output></output></p></section>
<section><h2>Crossings</h2><p>The boat leaves on the hour.</p>${extra}</section></main></body></html>
`;

export const OVERFLOW = '<p style="width:900px">A notice that is too wide for a phone.</p>';

export const plan = {
  name: 'Saltmarsh ferry',
  surfaceClass: 'persuade',
  budgetClass: 'standard',
  scope: ['One page with a hero and the crossings.'],
  constraints: ['No prices.'],
  assumptions: ['Most visitors use a phone.'],
  job: 'Tell a walker when the next boat leaves.',
  action: 'Reserve a place.',
  content: ['The boat leaves on the hour.'],
  proof: [],
  materials: [],
  successCriteria: ['A place can be reserved.'],
  builderNotes: '',
};

const MOTIFS = ['tide', 'rope', 'gull', 'buoy', 'reed', 'mist', 'keel', 'sand', 'wake'];
const world = (motif) => ({
  composition: `${motif} bands`,
  typography: `${motif} letters`,
  colour: `${motif} tones`,
  imagery: `${motif} prints`,
  interaction: `${motif} motion`,
  mobile: 'One column.',
});
export const direction = (motif) => ({
  name: `The ${motif}`,
  concept: `All about ${motif}.`,
  ...world(motif),
  risk: 'Too quiet.',
});

export const contract = {
  summary: 'A calm timetable on warm paper.',
  ...world('calm'),
  sections: [{ name: 'Opening', design: 'A heading above one button.' }],
  instructions: ['Set the heading in navy.', 'Keep one button.'],
  principles: ['One action on each screen.'],
};

const call = (name, args) => ({ name, arguments: args });
export const writePage = (content) => call('write_file', { path: 'site/index.html', content });

/**
 * `script.scores` and `script.pages` go by build; the last one repeats. `script[task](usual, request)` may
 * return another answer in place of the usual one.
 */
export function cast(script = {}) {
  let builds = 0;
  let explorations = 0;
  const current = (list, fallback) => (list ? list[Math.min(builds, list.length) - 1] : fallback);
  const built = {
    summary: 'Built.',
    flags: [1, 2].map((instruction) => ({ instruction, status: 'built', reason: '' })),
  };
  const isFirst = ({ turn, text }) => turn === 0 && !text.includes('<sent_back>');

  const usual = {
    // An attended run's first plan may hold a question.
    plan: ({ schema }) => ({ json: schema?.properties.question ? { ...plan, question: null } : plan }),
    explore(request) {
      if (isFirst(request)) explorations += 1;
      return { json: { directions: MOTIFS.slice(explorations * 3 - 3, explorations * 3).map(direction) } };
    },
    vet: () => ({ json: { directions: [1, 2, 3].map(() => ({ reason: 'It shows the next boat.', fit: true })) } }),
    // Always the page that is shown first, so that the two orders disagree and the scores decide.
    compare: () => ({ json: { reason: 'It is clearer.', better: 'A' } }),
    control: () => ({ text: `Here it is.\n\`\`\`html\n${page({ title: 'A plain ferry' })}\`\`\`` }),
    contract: () => ({ json: contract }),
    refine: () => ({ json: contract }),
    build(request) {
      if (isFirst(request)) builds += 1;
      return request.turn === 0
        ? { toolCalls: [writePage(current(script.pages, page({ title: `Saltmarsh ferry, take ${builds}` })))] }
        : { json: built };
    },
    evaluate({ turn, text }) {
      if (turn === 0) return { toolCalls: ['d1', 'm1'].map((ref) => call('click', { ref })) };
      const given = current(script.scores, scores(8));
      const zones = [...text.matchAll(/^- (z\d+):/gm)].map(([, id]) => ({
        id,
        observation: 'Plain and legible.',
        scores: given,
      }));
      const critique = {
        strengths: ['The button is clear.'],
        problems: [{ where: 'The opening', problem: 'It feels empty.' }],
      };
      return { json: { criteria: [], zones, critique, scores: given, failsVisitor: false } };
    },
    review: () => ({ json: { summary: 'Fit for release.', findings: [], verdict: 'pass' } }),
    correct: ({ turn }) =>
      turn === 0
        ? { toolCalls: [writePage(script.corrected ?? page({ title: 'Corrected' }))] }
        : { json: { summary: 'Corrected.', flags: [] } },
    confirm: () => ({
      json: { findings: [{ number: 1, evidence: 'It is mended.', resolved: true }], regressions: [] },
    }),
  };
  return async (request) => {
    // On the wire only a schema carries the task's name, and the control asks for plain text.
    request.task ||= 'control';
    const answer = usual[request.task]?.(request);
    return (await script[request.task]?.(answer, request)) ?? answer;
  };
}

export const HOLD = () => ({
  json: { summary: 'Not yet.', findings: [{ where: 'The heading', problem: 'It is timid.' }], verdict: 'hold' },
});

/** The built-in workflow with some values replaced, each given as [path, value]. */
export function workflowWith(...edits) {
  const document = parseDocument(readText(packagePath('workflow.yaml')));
  for (const [path, value] of edits) {
    if (value === undefined) document.deleteIn(path);
    else document.setIn(path, document.createNode(value));
  }
  return document.toString();
}
