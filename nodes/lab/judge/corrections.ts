import type { Adjustment, BrainResult } from '../../brain/state.ts';
import { spaced } from './text.ts';

/** Most adjustments are routine, such as opening a gate on confirmation. These are the ones that mended something. */
export const correctionsIn = ({ adjustments, strategy }: BrainResult): Adjustment[] =>
  adjustments.flatMap((adjustment) => {
    const { component, field, before, after } = adjustment;
    const raw = strategy?.rawVisionCandidate;
    switch (component) {
      case 'vision-shaper':
        return field === 'visionCandidate' && raw && spaced(raw) !== spaced(String(after))
          ? [{ ...adjustment, before: raw }]
          : [];
      case 'readiness':
        return field === 'readyForSummary' || (field === 'readyForOutputs' && before === true) ? [adjustment] : [];
      case 'strategy-extractor':
        return before === null ? [] : [adjustment];
      default:
        return component === 'mode-rules' || component === 'output-generator' ? [adjustment] : [];
    }
  });
