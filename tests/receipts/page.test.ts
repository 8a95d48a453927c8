import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { RecordedStudio } from '../../nodes/studio/audit/record.ts';
import { verdictOf } from '../../nodes/studio/finish/verdict.ts';
import { stateOf } from '../../nodes/studio/recorded.ts';
import { accountOf } from '../../nodes/studio/report/account.ts';
import { receiptHtml } from '../../nodes/studio/report/receipt.ts';
import { openRecord } from '../../runtime/workflow/record.ts';
import { rewrite, unpacked } from './support.ts';

/** The receipt of the stored run, after `change` has had its way with the state. */
function receiptOf(change = (_state) => {}, dir = unpacked(), damage = []) {
  const studio = new RecordedStudio(openRecord(dir));
  const state = stateOf(studio.record.events);
  change(state);
  state.acceptance = verdictOf(state, studio.workflow, damage);
  const page = receiptHtml(studio, state, accountOf(studio, state));
  return { page, text: page.replace(/<style>.*<\/style>|<[^>]+>/gs, ' ').replace(/\s+/g, ' ') };
}

describe('the receipt', () => {
  it('tells an accepted run in full, and loads nothing', () => {
    const { page, text } = receiptOf();
    expect(text).toMatch(
      /Accepted: quality floor met.*judgement of a model \(gpt-6.2-sol\).*Held, then corrected.*Cost of 16 calls \$/,
    );
    expect(text).toMatch(/Before build 1.*After build 2, corrected/);
    expect(text).toMatch(/committed slot (\d).*Slot \1, selected/);
    expect(text).toMatch(
      /REFINE \(row 8.*Build 2.* Selected .*SHIP \(row 3, floor met\)\. No primary finding is open and every criterion/,
    );
    expect(text).toMatch(
      /found nothing.*Builder Saw Barred Barred Saw Not sent.*Evaluator Barred Barred Barred Barred Barred/,
    );
    expect(text).toContain('Most visitors use a phone.');
    expect(page.match(/(?:src|href)="(?!data:)|<script|url\(/g)).toBeNull();
  });

  it("shows an overhaul's baseline and patch", () => {
    const { page, text } = receiptOf((state) => {
      state.baseline = { treeHash: null, scan: state.iterations[1].scan };
      state.changes = { patch: 'finish/changes.patch', prefix: 'web/', files: [{ path: '<i>.html', status: 'added' }] };
    });
    expect(text).toMatch(/The patch changes 1 file.*Before the original.*After build 2/);
    expect(page).toContain('web/&#60;i&#62;.html (added)');
  });

  it('says so when an earlier build is selected over the last', () => {
    const { text } = receiptOf((state) => {
      state.confirmed = undefined;
      state.selection = { iteration: 1, tier: 2 };
    });
    expect(text).toContain('Build 1 was selected over build 2.');
    expect(receiptOf().text).not.toContain('was selected over');
  });

  it('does not call a rejected build the result, and lists what is open and what was waived', () => {
    const finding = {
      rule: 'overflow',
      severity: 'primary',
      status: 'open',
      viewports: [],
      places: [],
      message: 'Too wide.',
    };
    const waiver = { authority: 'the brief', reason: 'brand yellow' };
    const { text } = receiptOf((state) => {
      state.confirmed = undefined;
      state.iterations[2].scan.findings = [finding, { ...finding, rule: 'contrast', status: 'waived', waiver }];
    });
    expect(text).toMatch(
      /Rejected: best available.*Open items overflow.*Waivers contrast.*brand yellow.*Best, and not accepted/,
    );
  });

  it('is still written when damage halts the run', () => {
    const dir = unpacked();
    for (const path of ['iterations/2/screenshots', 'calls/002-visual-director']) fs.removeSync(join(dir, path));
    const { text } = receiptOf(undefined, dir, ['a file is missing']);
    expect(text).toMatch(
      /Rejected: halted.*a file is missing.*No screenshot of build 2.*cannot be told from the damaged/,
    );
  });

  it('says what a role was sent, whatever it was granted', () => {
    const dir = rewrite(unpacked(), ({ json, intent }) =>
      json(`${intent('evaluate', 2).folder}/request.json`, ({ messages }) =>
        messages[0].parts.push({ type: 'text', text: '<scores>\n[6]\n</scores>' }),
      ),
    );
    expect(receiptOf(undefined, dir).text).toMatch(/found 1 leak.*Evaluator Barred Saw/);
  });
});
