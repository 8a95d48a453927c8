import type { StudioStep } from '../studio.ts';
import { accountOf } from './account.ts';
import { reportMarkdown } from './markdown.ts';
import { receiptHtml } from './receipt.ts';

export const report: StudioStep = {
  run(state, context, studio) {
    const account = accountOf(studio, state);
    context.write('report.md', reportMarkdown(account));
    context.write('receipt.html', receiptHtml(studio, state, account));
    return {};
  },
};
