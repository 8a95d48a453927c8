import type { InferResponseType } from 'hono/client';
import type { labRoutes } from '../../server/lab/routes.ts';
import { client } from '../api.ts';
import { labPath } from '../runs/api.ts';

export const { lab } = client<ReturnType<typeof labRoutes>>();
export const labRun = lab.runs[':id'];

export type LabRun = InferResponseType<typeof labRun.$get>;
export type Summary = NonNullable<LabRun['summary']>;

export const LAB = { to: '/admin/lab', label: 'Brain Lab' };
export const OVERALL = 'overallScore';
export const CASE_TONES = { passed: 'good', failed: 'bad', errored: 'warn' } as const;
export const SEVERITY_TONES = { high: 'bad', medium: 'warn', low: 'neutral' } as const;

export const casePath = (runId: string, name: string) => `${labPath(runId)}/case?${new URLSearchParams({ name })}`;

export const comparePath = (runs: { before?: string; after?: string }) =>
  `${LAB.to}/compare?${new URLSearchParams(runs)}`;

export const labelsPath = (set: { run?: string; pairs?: 'yes' } = {}) => `${LAB.to}/labels?${new URLSearchParams(set)}`;
