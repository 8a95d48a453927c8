export function when(iso: string): string {
  const date = new Date(iso);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return date.toLocaleString(undefined, { day: 'numeric', month: 'short', year, hour: 'numeric', minute: '2-digit' });
}

const money = (digits: number) =>
  new Intl.NumberFormat('en', { style: 'currency', currency: 'USD', minimumFractionDigits: digits });

export const dollars = (usd: number): string =>
  usd > 0 && usd < 0.00005 ? 'under $0.0001' : money(usd > 0 && usd < 0.1 ? 4 : 2).format(usd);

/** A cost with all that is in doubt about it. */
export function cost(spend: { usd: number | null; estimated?: boolean; possiblyBilled?: readonly string[] }): string {
  const { usd, estimated, possiblyBilled = [] } = spend;
  if (usd === null || (usd === 0 && possiblyBilled.length > 0)) return 'cost unknown';
  return `${possiblyBilled.length > 0 ? 'at least ' : ''}${dollars(usd)}${estimated ? ' (estimated)' : ''}`;
}

export const count = (amount: number, noun: string): string =>
  `${amount.toLocaleString('en')} ${amount === 1 ? noun : `${noun}s`}`;
