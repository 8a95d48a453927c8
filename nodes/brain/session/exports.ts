// A vision's outputs as files to take away, with the founder's own name and wording.
import { join } from 'node:path';
import { InputError } from '../../../runtime/errors.ts';
import { runDir } from '../../../runtime/journal/store.ts';
import { unaltered } from '../../../runtime/journal/vouched.ts';
import { bullets } from '../../../runtime/text.ts';
import { literal, productMarkdown } from '../product.ts';
import { readResult } from '../results.ts';
import type { BrainResult, Draft } from '../state.ts';
import { builderOf, type Generation, type VisionSession } from './session.ts';

export const OUTPUT_TITLES: Record<keyof Draft, string> = {
  vision: 'Product vision',
  valueProposition: 'Value proposition',
  productStrategy: 'Product strategy',
  positioning: 'Positioning',
  productDescription: 'Product description',
  strategicBet: 'Strategic bet',
  evidenceNeeded: 'Evidence still needed',
};

export const UNTITLED = 'Untitled vision';

export function latestPack(session: VisionSession): Generation {
  const { pack } = builderOf(session);
  if (!pack) throw new InputError('This project has no vision yet. Confirm its summary first.');
  return pack;
}

export function shownOutputs(session: VisionSession) {
  const { outputs } = latestPack(session);
  return { ...outputs, vision: session.selectedFinalVision ?? outputs.vision };
}

/** The result that the latest generation's run saved. */
export function resultOf(out: string, session: VisionSession): BrainResult {
  const { runId, file } = latestPack(session);
  return readResult(unaltered(join(runDir(out, runId), file)));
}

/** PRODUCT.md, as the Studio reads it. */
export function productOf(out: string, session: VisionSession): string {
  const result = resultOf(out, session);
  const summary = result.summary && { ...result.summary, suggestedName: session.name ?? result.summary.suggestedName };
  return productMarkdown({ ...result, summary, outputs: shownOutputs(session) });
}

export function sourceOf({ outputs, edited }: Pick<Generation, 'outputs' | 'edited'>): string {
  const made =
    outputs.source === 'model'
      ? 'Written by a model, and checked by the output guard.'
      : 'Drafted locally from your own words, with no model.';
  return [made, outputs.fallbackReason, edited && 'The vision is in your own wording.'].filter(Boolean).join(' ');
}

export function visionMarkdown(session: VisionSession): string {
  const outputs = shownOutputs(session);
  const sections = Object.entries(OUTPUT_TITLES).flatMap(([field, title]) => {
    const value = outputs[field as keyof Draft];
    return [`## ${title}`, typeof value === 'string' ? literal(value) : bullets(value.map(literal))];
  });
  const source = sourceOf({ outputs, edited: outputs.vision !== latestPack(session).outputs.vision });
  return `${[`# ${literal(session.name ?? UNTITLED)}`, ...sections, '---', literal(source)].join('\n\n')}\n`;
}
