import { html } from '../../../runtime/markup.ts';
import { type Facts, list, notice, section } from '../../../runtime/report/parts.ts';
import { receiptPage } from '../../../runtime/report/receipt.ts';
import { plural } from '../../../runtime/text.ts';
import { RunRecord } from '../../../runtime/workflow/record.ts';
import { RecordedStudio } from '../audit/record.ts';
import { openPrimary } from '../scoring.ts';
import type { State } from '../state.ts';
import type { Studio } from '../studio.ts';
import type { Account } from './account.ts';
import { scoreRow } from './receipt-parts.ts';
import { roles } from './receipt-roles.ts';
import { againstControl, beforeAndAfter, builds, directions } from './receipt-story.ts';
import { RECEIPT_STYLE } from './receipt-style.ts';

function glanceOf({ reviewed, confirmed, budget, current }: State, { final, openItems, waivers }: Account): Facts {
  const primary = final && openPrimary(final.scan).length;
  const review = reviewed?.verdict === 'pass' ? 'Passed' : confirmed?.wins ? 'Held, then corrected' : 'Held';
  return Object.entries({
    'Mechanical gate': primary === undefined ? 'No final build' : primary === 0 ? 'Clean' : plural(primary, 'finding'),
    'Final review': reviewed ? review : 'None',
    'Open items': openItems.length || 'None',
    Waivers: waivers.length || 'None',
    Builds: `${current} of ${budget?.builds}`,
  });
}

export function receiptHtml({ run }: Studio, state: State, account: Account): string {
  const studio = new RecordedStudio(new RunRecord(run.dir, run.journal.events));
  const { final, finalStatus, accepted, headline, name, reason, label, notes, assumptions } = account;
  const [summary, ...afterwards] = account.review;
  return receiptPage({
    ...{ events: studio.record.events, name, headline, reason, label, notes },
    tone: !accepted ? 'bad' : finalStatus === 'quality-floor-met' ? 'good' : 'warn',
    aside:
      final &&
      html`${scoreRow(studio.workflow, final.scores)}<small>Out of 10, for build ${final.iteration}${final.corrected && ' before its correction'}. The tick is the floor.</small>`,
    glance: glanceOf(state, account),
    sections: [
      notice('Open items', account.openItems),
      notice('Waivers', account.waivers),
      againstControl(studio, state, account),
      beforeAndAfter(studio, state, account),
      directions(studio, account),
      builds(studio, account),
      summary && section('Final review', false, html`<p>${summary}</p>${afterwards.length > 0 && list(afterwards)}`),
      roles(studio),
      assumptions.length > 0 &&
        section('Assumptions', 'No source states these. The Planner inferred them.', list(assumptions)),
    ],
    record: account.facts,
    style: RECEIPT_STYLE,
  });
}
