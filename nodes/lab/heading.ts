// How a Lab run is listed.
import type { RunRecord } from '../../runtime/workflow/record.ts';
import { Setup } from './record.ts';
import type { LabResult } from './result.ts';

const TITLES: Record<string, string> = { free: 'Free evaluation', live: 'Live evaluation', batch: 'Batch evaluation' };

export const heading = {
  title({ options }: RunRecord) {
    const { mode, target } = Setup.parse(options.setup);
    return [TITLES[mode] ?? 'Evaluation', target?.path].filter(Boolean).join(' of ');
  },
  verdict: ({ gate, regressed }: LabResult) => ({
    label: !gate.passed ? 'Gate missed' : regressed ? 'Regressed' : 'Gate met',
  }),
  /** A target can make its own calls, whatever the back end. */
  mayCost: ({ options }: RunRecord) =>
    options.targetPath ? true : Setup.parse(options.setup).mode === 'free' ? false : undefined,
};
