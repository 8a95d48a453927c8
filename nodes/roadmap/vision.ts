// A roadmap belongs to a confirmed vision: one saved by the guide or the workspace, or a result of `brain run`.
import { join } from 'node:path';
import fs from 'fs-extra';
import { InputError } from '../../runtime/errors.ts';
import { sha256 } from '../../runtime/hash.ts';
import { runDir } from '../../runtime/journal/store.ts';
import { markdownText } from '../../runtime/markup.ts';
import { slug } from '../../runtime/stored.ts';
import { productMarkdown } from '../brain/product.ts';
import { readResult } from '../brain/results.ts';
import { currentPack } from '../brain/session/session.ts';
import { readSession } from '../brain/session/store.ts';

export interface ConfirmedVision {
  /** Names its roadmap's folder. */
  id: string;
  /** True for a saved vision, whose id this is. */
  saved: boolean;
  text: string;
}

export const isVisionFile = (named: string): boolean => /[./\\]/.test(named);

export const isSavedVision = (out: string, id: string): boolean => fs.existsSync(join(out, 'visions', `${id}.json`));

/** `named` is a saved vision's id, or the path of a result. The same pitch always leads to the same roadmap. */
export function confirmedVision(out: string, named: string): ConfirmedVision {
  if (isVisionFile(named)) {
    const result = readResult(named);
    const text = productMarkdown(result);
    return {
      id: `${slug(result.strategy?.productName ?? 'pitch')}-${sha256(result.input).slice(0, 8)}`,
      saved: false,
      text,
    };
  }
  const session = readSession(out, named);
  const pack = currentPack(session);
  if (!pack) throw new InputError(`The vision ${named} is not confirmed. Confirm its summary first.`);
  const product = productMarkdown(readResult(join(runDir(out, pack.runId), pack.file)));
  const own = session.selectedFinalVision;
  const reworded =
    own && own !== pack.outputs.vision ? `\n## The vision, as its founder put it\n\n${markdownText(own)}\n` : '';
  return { id: session.id, saved: true, text: product + reworded };
}
