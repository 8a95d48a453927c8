import { roadmapDir } from '../../nodes/brain/session/roadmap-folder.ts';
import { treeLines } from '../../nodes/roadmap/display.ts';
import { listRoadmaps, readRoadmap } from '../../nodes/roadmap/store.ts';
import { EXIT, InputError } from '../../runtime/errors.ts';
import { commandLine, plain, print, printError, printJson } from '../../runtime/terminal.ts';
import { bullets } from '../../runtime/text.ts';
import { suggestion } from '../../runtime/yaml.ts';
import type { CommonFlags } from '../options.ts';

async function idOf(named: string, out: string): Promise<string> {
  const known = listRoadmaps(out);
  if (known.includes(named)) return named;
  const { confirmedVision, isSavedVision, isVisionFile } = await import('../../nodes/roadmap/vision.ts');
  if (isVisionFile(named)) return confirmedVision(out, named).id;
  if (isSavedVision(out, named)) return named;
  throw new InputError(`There is no vision or roadmap "${named}" in ${out}.${suggestion(named, known)}`);
}

export async function show(named: string | undefined, { out, json }: CommonFlags): Promise<void> {
  const ids = named === undefined ? listRoadmaps(out) : [await idOf(named, out)];
  const howTo = `To have one written: ${commandLine(['roadmap', 'write', named ?? 'VISION', '--live'], out)}`;
  if (ids.length === 0) (json ? printError : print)(`There are no roadmaps in ${out}. ${howTo}`);
  for (const [index, visionId] of ids.entries()) {
    const folder = roadmapDir(out, visionId);
    const { items, tree, problems } = readRoadmap(out, visionId);
    if (problems.length > 0) {
      printError(plain(`The roadmap in ${folder} cannot be used:\n${bullets(problems)}`));
      process.exitCode = EXIT.badInput;
    }
    if (json) printJson({ visionId, folder, ok: problems.length === 0, problems, items, tree });
    else if (tree.length > 0) print([`${index > 0 ? '\n' : ''}${folder}`, ...treeLines(tree)].join('\n'));
    else if (problems.length === 0) print(`This vision has no roadmap. ${howTo}`);
  }
}
