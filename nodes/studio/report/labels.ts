// Apart from the account, so that showing a finished run loads none of the steps.
const STATUS_LABELS = {
  'quality-floor-met': 'quality floor met',
  'best-available': 'best available',
  'complete-with-open-items': 'complete, with open items',
  halted: 'halted',
};

export const REPLAY_LABEL =
  'Replayed: the plan, directions, builds, scores and review come from a recording. The graph, browser, gate and decisions ran live.';

export const headlineOf = ({
  accepted,
  finalStatus,
}: {
  accepted: boolean;
  finalStatus: keyof typeof STATUS_LABELS;
}): string => `${accepted ? 'Accepted' : 'Rejected'}: ${STATUS_LABELS[finalStatus]}`;
