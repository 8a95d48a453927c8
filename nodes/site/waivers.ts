import { z } from 'zod';
import type { Finding } from '../../browser/types.ts';
import { InputError } from '../../runtime/errors.ts';
import { proseOf } from '../../runtime/markdown.ts';

export const Waivers = z.array(
  z.object({ rule: z.string(), selector: z.string().optional(), reason: z.string(), authority: z.string() }),
);
type Waiver = z.infer<typeof Waivers>[number];

const WAIVER_LINE = /^\s*(?:[-*•]\s*)?\**waive\**:\**\s*(.*)$/i;
const RULE_AND_REASON = /^`?([a-z][a-z\d-]*)`?(?:\s*[:,;–—]|\s+-+|\s+because)\s*(\S.*)$/i;

/** Lines such as "Waive: contrast - the brand's yellow is fixed", in the prose of a file that the user wrote. */
export function waiversIn(text: string, authority: string): Waiver[] {
  return proseOf(text)
    .split(/\r?\n/)
    .flatMap((line, index) => {
      const body = WAIVER_LINE.exec(line)?.[1];
      if (body === undefined) return [];
      const [, rule, reason] = RULE_AND_REASON.exec(body) ?? [];
      if (rule && reason) return [{ rule: rule.toLowerCase(), reason: reason.trim(), authority }];
      throw new InputError(
        `${authority}, line ${index + 1}: a waiver names a rule and a reason, as in "Waive: contrast - why".`,
      );
    });
}

/** A waiver with a selector covers a finding only when waivers cover every one of its places. */
export function applyWaivers(findings: readonly Finding[], waivers: readonly Waiver[]): Finding[] {
  return findings.map((finding) => {
    const own = waivers.filter(({ rule }) => rule.toLowerCase() === finding.rule);
    const named = finding.places.map((place) => own.find(({ selector }) => selector === place));
    const waiver = own.find(({ selector }) => !selector) ?? (named.every(Boolean) ? named[0] : undefined);
    return waiver
      ? { ...finding, status: 'waived', waiver: { reason: waiver.reason, authority: waiver.authority } }
      : finding;
  });
}
