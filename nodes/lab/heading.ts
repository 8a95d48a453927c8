// How a Lab run is listed.
import { shortPath } from '../../runtime/terminal.ts';
import { some } from '../../runtime/text.ts';
import type { RunRecord } from '../../runtime/workflow/record.ts';
import { Setup } from './record.ts';
import type { LabResult } from './result.ts';

const TITLES: Record<string, string> = { free: 'Free evaluation', live: 'Live evaluation', batch: 'Batch evaluation' };

export const heading = {
  title({ options }: RunRecord) {
    const { mode, target, fixtures } = Setup.parse(options.setup);
    if (mode === 'role') return `Again: the ${some(fixtures, 2)}`;
    if (mode === 'suite' || mode === 'calibration')
      return `${mode === 'suite' ? 'Suite' : 'Calibration on'} ${some(fixtures.map(shortPath), 2)}`;
    return [TITLES[mode] ?? 'Evaluation', target?.path].filter(Boolean).join(' of ');
  },
  verdict: ({ gate, regressed }: LabResult) => ({
    label: !gate.passed ? 'Gate missed' : regressed ? 'Regressed' : 'Gate met',
  }),
  /** A target can make its own calls, whatever the back end. */
  mayCost: ({ options }: RunRecord) =>
    options.targetPath ? true : Setup.parse(options.setup).mode === 'free' ? false : undefined,
};
