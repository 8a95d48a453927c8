export function when(iso: string): string {
  const date = new Date(iso);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return date.toLocaleString(undefined, { day: 'numeric', month: 'short', year, hour: 'numeric', minute: '2-digit' });
}

const money = (digits: number) =>
  new Intl.NumberFormat('en', { style: 'currency', currency: 'USD', minimumFractionDigits: digits });

export const dollars = (usd: number | null): string =>
  usd === null ? 'cost unknown' : money(usd > 0 && usd < 0.1 ? 4 : 2).format(usd);

export const count = (amount: number, noun: string): string =>
  `${amount.toLocaleString('en')} ${amount === 1 ? noun : `${noun}s`}`;
