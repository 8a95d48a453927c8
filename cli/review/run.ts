import { join } from 'node:path';
import fs from 'fs-extra';
import { resumeReview, runReview } from '../../graphs/review.ts';
import type { ReviewOptions } from '../../nodes/review/plan.ts';
import { finish } from '../finish.ts';
import type { RunKind } from '../kinds.ts';
import type { RunFlags } from '../options.ts';
import { plain, print, printJson } from '../terminal.ts';

export const reviewKind: RunKind = {
  resume: resumeReview,
  show({ runId, dir }, { json }) {
    for (const line of fs.readJsonSync(join(dir, 'report.json')).targets) {
      if (json) printJson({ version: 1, runId, ...line });
      else
        print(
          plain(
            [
              `${line.target}: ${line.verdict}`,
              ...line.findings.map((f: { rule: string; message: string }) => `  ${f.rule}: ${f.message}`),
            ].join('\n'),
          ),
        );
    }
  },
};

export function review(targets: string[], flags: RunFlags & Omit<ReviewOptions, 'targets'>): Promise<void> {
  return finish(flags, reviewKind, (options) => runReview({ ...flags, ...options, targets }));
}
