// Whatever is exported here is kept working in every later release, so the list stays short.

export { z } from 'zod';
export { runBrain } from './graphs/brain.ts';
export { runDesignSystem } from './graphs/design-system.ts';
export { resumeLab, runLab } from './graphs/lab.ts';
export { runReview } from './graphs/review.ts';
export { forkRun, resumeWorkflow, runWorkflow } from './graphs/runs.ts';
export { resumeStudio, runStudio } from './graphs/studio.ts';
export { verifyRun } from './graphs/verify.ts';
export type { Ask } from './nodes/lab/ask.ts';
export type { StudioOptions } from './nodes/studio/prepare.ts';
export type { StudioResult } from './nodes/studio/result.ts';
export { Paused, StagecraftError } from './runtime/errors.ts';
export { continueRun, type Finished, type Run, type RunOptions, startRun } from './runtime/journal/run.ts';
export { type StepContext, step } from './runtime/journal/step.ts';
export { tagged } from './runtime/prompts.ts';
export { askRole } from './runtime/roles/ask.ts';
export type { Role, Task } from './runtime/roles/role.ts';
export { defineTool, ToolError } from './runtime/roles/tool.ts';
export { defineWorkflow } from './runtime/workflow/define.ts';
export { picture } from './runtime/workflow/fields.ts';
export type { Workflow } from './runtime/workflow/types.ts';
