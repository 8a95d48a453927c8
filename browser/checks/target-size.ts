import type { Defect } from '../findings.ts';
import { isPhone, type Tab } from '../tab.ts';
import { skippedRequests } from './broken-resources.ts';

/** WCAG 2.2's 24 px rule everywhere, and a fingertip's 44 px as advice on a phone. */
export async function targetSize(tab: Tab): Promise<Defect[]> {
  const lacksStyles = skippedRequests(tab).some(({ kind }) => /stylesheet|script|font/.test(kind));
  return (await tab.call('findSmallTargets')).flatMap(
    ({ place, kind, width, height, awaitsIcon, neighbour }): Defect[] => {
      const common = { rule: 'target-size', places: [place], measured: { width, height } };
      const fact = `${place} is ${width}×${height} px`;
      if (neighbour) {
        const message = `${fact}, under 24 px, and too close to ${neighbour} to be hit reliably.`;
        const fix = 'Make it at least 24×24 px with padding, or set the centres of such targets 24 px apart.';
        return [{ ...common, cause: kind, severity: awaitsIcon && lacksStyles ? 'advisory' : 'primary', message, fix }];
      }
      if (!isPhone(tab.viewport)) return [];
      const message = `${fact}, smaller than the 44 px that a fingertip needs.`;
      return [
        {
          ...common,
          cause: 'under 44 px',
          severity: 'advisory',
          message,
          fix: 'Add padding, or a min-height of 44 px.',
        },
      ];
    },
  );
}
