import { join, relative } from 'node:path';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { tagged } from '../../../runtime/prompts.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import { blindTo } from '../../site/blind.ts';
import { screenshotsOf } from '../../site/evidence.ts';
import { evidenceOf, wasSeen } from '../evidence.ts';
import { comparePictures, compareScans } from '../fix/compare.ts';
import { FIXED, ORIGINAL } from '../fix/editable.ts';
import { forbiddenFor } from '../lenses/blind.ts';
import type { Review, ReviewStep } from '../review.ts';
import { FIX_JUDGE, FixVerdict, promptPath } from '../roles.ts';
import { scanTarget } from '../scan.ts';
import { afterDir, Confirmation, isOpen, isVerified, type ReviewFinding, type Scan, targetDir } from '../state.ts';

/** Pages that had no finding are looked at again too: they share styles with those that had. */
export const reinspect: ReviewStep = {
  iteration: ({ confirmed }) => confirmed + 1,
  async run({ confirmed, hasBrowser }, context, review) {
    const n = confirmed + 1;
    if (!wasSeen(review, n)) return {};
    const page = review.page(n);
    const below = (folder: string) => join(review.path(folder), relative(review.fixRoot, page.root));
    const target = { ...page, version: { tree: below(FIXED), original: below(ORIGINAL) } };
    await scanTarget(review, context, { target, folder: afterDir(n), hasBrowser });
    return {};
  },
};

async function askJudge(
  review: Review,
  context: StepContext,
  n: number,
  [before, after]: [Scan, Scan],
  held: ReviewFinding[],
) {
  const lines = held.map(({ message }, index) => `${index + 1}. ${message}`).join('\n');
  const secrecy = forbiddenFor(review, review.page(n), [before, after]);
  const screenshots = [...screenshotsOf(review, before, 'before: '), ...screenshotsOf(review, after, 'after: ')];
  const reply = await askRole(
    context,
    FIX_JUDGE,
    { seenBefore: lines || 'Nothing.', screenshots },
    {
      name: 'confirm',
      writes: 'confirmation',
      prompt: review.run.input(promptPath('fix-judge')) ?? '',
      reply: FixVerdict,
      render: (view) => [...view.screenshots, tagged('seen_before', view.seenBefore)],
      // The lenses' words have passed the scan already, against all that the live page showed them.
      ...blindTo({ ...secrecy, allowed: `${secrecy.allowed}\n${lines}` }),
      check: ({ findings }) =>
        held.flatMap((_, index) =>
          findings.filter(({ number }) => number === index + 1).length === 1 ? [] : `Answer number ${index + 1} once.`,
        ),
    },
  );
  const resolved = held.filter((_, index) => reply.findings.some((f) => f.number === index + 1 && f.resolved));
  return { resolved, regressions: reply.regressions };
}

export const confirm: ReviewStep = {
  iteration: ({ confirmed }) => confirmed + 1,
  async run({ confirmed }, context, review) {
    const n = confirmed + 1;
    if (!wasSeen(review, n)) return { confirmed: n };
    const scans: [Scan, Scan] = [review.scan(targetDir(n)), review.scan(afterDir(n))];
    const measured = compareScans(...scans);
    const pictures = comparePictures(review, context, afterDir(n), scans);

    const held = evidenceOf(review, n).findings.filter((finding) => finding.lens && isOpen(finding));
    const canBeSeen = review.plan.live && isVerified(scans[1]) && pictures.length > 0;
    const judged = canBeSeen ? await askJudge(review, context, n, scans, held) : undefined;
    const confirmation = Confirmation.parse({
      version: 1,
      resolved: [...measured.resolved, ...(judged?.resolved ?? [])],
      remaining: [...measured.remaining, ...held.filter((finding) => !judged?.resolved.includes(finding))],
      introduced: measured.introduced,
      regressions: [...measured.regressions, ...(judged?.regressions ?? [])],
      pictures,
    });
    context.writeJson(`${afterDir(n)}/confirmation.json`, confirmation);
    const { resolved, remaining, introduced } = confirmation;
    context.say(
      `${review.target(n).target}: ${resolved.length} resolved, ${remaining.length} left, ${introduced.length} new`,
    );
    return { confirmed: n };
  },
};
