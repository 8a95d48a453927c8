// Draws the real graphs into docs/architecture.md: npm run diagrams. A test fails when the page is behind them.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { END, START, StateGraph } from '@langchain/langgraph';
import fs from 'fs-extra';
import { runBrain } from '../graphs/brain.ts';
import { runLab } from '../graphs/lab.ts';
import { runReview } from '../graphs/review.ts';
import { runStudio } from '../graphs/studio.ts';
import { Interrupted } from '../runtime/errors.ts';
import { packagePath } from '../runtime/package.ts';

export const PAGE = packagePath('docs', 'architecture.md');

/** Each is started with its signal already raised, so that it compiles its graph and stops before the first step. */
const GRAPHS = {
  studio: (given, project) => runStudio({ ...given, project, brief: 'A page.' }),
  review: (given, project) => runReview({ ...given, targets: [join(project, 'index.html')], live: true, fix: true }),
  brain: (given) => runBrain({ ...given, pitches: [{ name: 'pitch', text: 'A pitch.' }] }),
  lab: (given) => runLab(given),
} satisfies Record<string, (given: { out: string; backend: string; signal: AbortSignal }, project: string) => unknown>;

async function firstCompiled(start: () => Promise<unknown>) {
  const { compile } = StateGraph.prototype;
  const compiled: ReturnType<typeof compile>[] = [];
  StateGraph.prototype.compile = function (...args) {
    const graph = compile.apply(this, args);
    compiled.push(graph);
    return graph;
  };
  try {
    await start();
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
  } finally {
    StateGraph.prototype.compile = compile;
  }
  return compiled[0].getGraphAsync();
}

function mermaid({ edges }: Awaited<ReturnType<typeof firstCompiled>>): string {
  const lines = edges
    .filter(({ source, target }) => source !== START && target !== END)
    .map(({ source, target, conditional, data }) => {
      const arrow = conditional ? `-.->${data ? `|${data}|` : ''}` : '-->';
      return `  ${source} ${arrow} ${target}`;
    });
  return ['flowchart LR', ...lines].join('\n');
}

/** The page, with the block under each `<!-- graph NAME -->` drawn afresh. */
export async function redrawn(): Promise<string> {
  const project = fs.mkdtempSync(join(tmpdir(), 'stagecraft-diagrams-'));
  let page = fs.readFileSync(PAGE, 'utf8');
  try {
    fs.writeFileSync(join(project, 'index.html'), '<title>A page</title>');
    const given = { out: join(project, 'out'), backend: 'handoff', signal: AbortSignal.abort() };
    for (const [name, start] of Object.entries(GRAPHS)) {
      const block = new RegExp(`(?<=<!-- graph ${name} -->\n\`\`\`mermaid\n)[^\`]*`);
      if (!block.test(page)) throw new Error(`${PAGE} has no block for the ${name} graph.`);
      page = page.replace(block, `${mermaid(await firstCompiled(() => start(given, project)))}\n`);
    }
    return page;
  } finally {
    fs.removeSync(project);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) fs.writeFileSync(PAGE, await redrawn());
