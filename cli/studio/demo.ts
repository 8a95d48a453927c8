import { runBrain } from '../../graphs/brain.ts';
import { runStudio, studio } from '../../graphs/studio.ts';
import { productMarkdown } from '../../nodes/brain/product.ts';
import { FaultError } from '../../runtime/errors.ts';
import { newRunId } from '../../runtime/journal/store.ts';
import { packagePath } from '../../runtime/package.ts';
import { commandLine, print, printError } from '../../runtime/terminal.ts';
import { readText } from '../../runtime/text.ts';
import { finish } from '../finish.ts';
import type { RunFlags } from '../options.ts';

const example = (name: string) => packagePath('examples', 'demo', name);

export async function demo(flags: RunFlags & { seed?: string }): Promise<void> {
  const { backend = 'replay', runId = newRunId('demo'), out, seed } = flags;
  const say = (text: string) => flags.json || printError(text);
  const pitch = readText(example('pitch.txt'));

  say(`The pitch:\n  ${pitch.trim()}\n\n1. The Vision Brain, running live on its free path, with no model`);
  const [vision] = (await runBrain({ pitches: [{ name: 'pitch.txt', text: pitch }], confirm: true, out })).results;
  if (!vision?.outputs) throw new FaultError('The Brain made no vision from the example pitch.');
  say(`  Vision: ${vision.outputs.vision}\n  Positioning: ${vision.outputs.positioning}\n`);

  say('2. The Design Studio, on that vision');
  if (backend === 'replay') {
    say('  Replayed from a recording: what each role answered.');
    say('  Running live: the graph, the browser, the mechanical gate, the decisions and the receipt.\n');
  }
  await finish({ ...flags, backend, runId, recording: flags.recording ?? example('recording') }, studio, (options) =>
    runStudio({
      ...options,
      seed,
      pitch,
      product: productMarkdown(vision),
      brief: { file: example('brief.md') },
      project: example('project'),
      offline: true,
    }),
  );

  if (flags.json) return;
  const own = (name: string) => commandLine(['studio', 'run', '--brief', 'brief.md', '--backend', name], out);
  print(
    `\nFor your own brief:\n  ${own('openai')}    with OPENAI_API_KEY set; or anthropic, or google\n  ${own('handoff')}   no key: you or any agent answers each role`,
  );
}
