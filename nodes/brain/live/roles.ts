import type { Role } from '../../../runtime/roles/role.ts';

export const extractorRole = (): Role<'input'> => ({
  name: 'strategy-extractor',
  tier: 'small',
  backend: 'openai',
  reads: ['input'],
  writes: ['extraction'],
  tools: [],
});

/** Writes the summary and the outputs. It sees neither triage nor what was adjusted. */
export const writerRole = (): Role<'input' | 'strategy'> => ({
  name: 'vision-writer',
  tier: 'standard',
  model: process.env.OPENAI_VISION_MODEL || undefined,
  backend: 'openai',
  reads: ['input', 'strategy'],
  writes: ['summary', 'outputs'],
  tools: [],
});
