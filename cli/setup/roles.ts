import { extractorRole, writerRole } from '../../nodes/brain/live/roles.ts';
import { judgeRole } from '../../nodes/lab/live/model-judge.ts';
import { COMPILER } from '../../nodes/prompts/compile.ts';
import { FIX_JUDGE, FIXER, LENS } from '../../nodes/review/roles.ts';
import { PRODUCT_VISION } from '../../nodes/roadmap/steps.ts';
import type { Caller } from '../../runtime/models/backend.ts';

export type KnownRole = Caller & { reads: readonly string[]; tools: readonly string[] };

/** The built-in roles outside the Studio. */
export const otherRoles = (): KnownRole[] => [
  extractorRole(),
  writerRole(),
  judgeRole(),
  COMPILER,
  LENS,
  FIXER,
  FIX_JUDGE,
  PRODUCT_VISION,
];
