import { type Figure, figuresIn, isFloorOf, isSameNumber } from './figures.ts';
import { type Claim, labelled } from './find.ts';
import { restated } from './restate.ts';
import { ACCOLADES, COURTESY, DURATION, MULTITUDES, PRICE_TALK, PROOF, SAVING, SUM_TALK } from './words.ts';

/** The share of a quotation's pairs of words that must be found again. A quotation may be trimmed, and not reworded. */
const QUOTED_SHARE = 0.6;
const MAX_MULTIPLE = 12;
const MAX_ADDENDS = 12;
/** How many of a thing a cheaper price commonly buys at once. */
const BUNDLES = [1, 2, 3, 5, 10, 12];
/** What a price for another period is multiplied by to give one for this. */
const PERIODS: [RegExp, number[]][] = [
  [/year|annual|\/ ?yr/i, [12, 1 / 12, 52]],
  [/(?:\ba|per|\/) ?day/i, [1 / 7, 1 / 30, 1 / 365]],
];
const PER_UNIT = /^[^.;\d]{0,20}(?:\beach\b|\ba head\b|(?:\bper |\/ ?)(?!mo|y(?:ea)?r|annum|week)\p{L})/iu;
const TABLE_ROW = /\|.*\||^[^\s,]+(?: [^\s,]+){0,4}[,;\t]\S|: *[\d.,]+$/;

const wordsIn = (text: string): string[] =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/&(?:\w+|#\d+);|['’]s\b|['’\p{M}]/gu, '')
    .match(/\p{L}+|\p{N}+/gu) ?? [];

const isShare = ({ unit }: Figure) => unit === 'percent' || unit === 'ratio';
const shareIn = ({ values }: Figure) => values.at(-1) ?? 0;

/** The plural noun that a figure counts. */
const countedBy = ({ after }: Figure) =>
  DURATION.test(after) ? undefined : /^ (?:\p{L}+ ){0,2}?(\p{L}{2,}(?<!s)s|people)\b/u.exec(after)?.[1];

const stemsNear = ({ before, after }: Figure) =>
  wordsIn(`${before} ${after}`).flatMap((word) => (word.length > 3 ? word.slice(0, 4) : []));

/** All that some texts say, for asking whether they hold a claim. */
export class TextRecord {
  readonly #words: string;
  readonly #figures: (Figure & { mayBePrice: boolean })[];

  constructor(texts: readonly string[]) {
    this.#words = ` ${texts.flatMap(wordsIn).join(' ')} `;
    this.#figures = texts.flatMap((text) => {
      const hasPrices = PRICE_TALK.test(text);
      const lines = text.split('\n').map((line) => line.trim());
      return [...new Set([...lines, ...labelled(lines)])].flatMap((line) => {
        const mayBePrice = PRICE_TALK.test(line) || (hasPrices && TABLE_ROW.test(line));
        return [line, ...restated(line)].flatMap(figuresIn).map((figure) => ({ ...figure, mayBePrice }));
      });
    });
  }

  #has(text: string): boolean {
    return this.#words.includes(` ${wordsIn(text).join(' ')} `);
  }

  /** The share of a passage's pairs of words that stand here. */
  shareOf(passage: string): number {
    const words = wordsIn(passage);
    const pairs = words.slice(1).filter((word, index) => this.#words.includes(` ${words[index]} ${word} `));
    return pairs.length / Math.max(1, words.length - 1);
  }

  #prices({ currency }: Figure): Figure[] {
    return this.#figures.filter((known) =>
      known.unit === 'money' ? !currency || known.currency === currency : known.unit === 'plain' && known.mayBePrice,
    );
  }

  #hasFigure(told: Figure, isSame: (told: Figure, known: Figure) => boolean): boolean {
    if (told.unit === 'money') {
      // Data files often keep prices in cents.
      const inCents = { ...told, values: told.values.map((value) => Math.round(value * 100)) };
      return this.#prices(told).some(
        (known) => isSame(told, known) || (known.unit === 'plain' && isSame(inCents, known)),
      );
    }
    const about = stemsNear(told);
    return this.#figures.some((known) => {
      const isSameSubject = () =>
        (PROOF.test(told.after.slice(0, 30)) && PROOF.test(known.before + known.after)) ||
        stemsNear(known).some((stem) => about.includes(stem));
      if (known.unit === 'money') return false;
      // "8 in 10" is a fair way to say 81%.
      const isNear = / in /.test(told.text) && isShare(known) && Math.abs(shareIn(told) - shareIn(known)) <= 3;
      if (!isSame(told, known)) return (isNear || isFloorOf(told, known)) && isSameSubject();
      if ((isShare(told) && isShare(known)) || (told.unit === 'times' && known.unit === 'times')) return true;
      // A count is no share, and a round number turns up by chance, so the words beside it must agree too.
      const isRare = /[1-9]\d*\.\d|[1-9]\d+[1-9]/.test(String(told.values[0]));
      if (told.unit === 'percent' || known.unit === 'percent') return isRare;
      const [value = 0] = told.values;
      const areCounts = value >= 20 && Boolean(countedBy(told) && countedBy(known));
      const areSpans = DURATION.exec(told.after)?.[1]?.toLowerCase() === (DURATION.exec(known.after)?.[1] ?? null);
      return isRare || value >= 1000 || areCounts || (areSpans && value >= 10) || isSameSubject();
    });
  }

  /** A total, the price of a stated number, or a price for another period. */
  #derives(told: Figure, line: string): boolean {
    const [value = 0] = told.values;
    const prices = this.#prices(told).flatMap(({ unit, values }) => (unit === 'money' ? values : []));
    const near = (a: number) => Math.abs(a - value) < 0.011;
    const factors = [
      ...PERIODS.flatMap(([period, ratios]) => (period.test(line) ? ratios : [])),
      ...figuresIn(line).flatMap(({ unit, values }) => (unit === 'plain' ? values : [])),
    ];
    if (prices.some((price) => factors.some((factor) => near(price * factor)))) return true;
    if (!SUM_TALK.test(line)) return false;
    const multiples = Array.from({ length: MAX_MULTIPLE }, (_, index) => index + 1);
    // Among many prices, some two add up to any amount.
    const addends = new Set(prices).size <= MAX_ADDENDS ? [...new Set(prices)] : [];
    return prices.some((a) => multiples.some((n) => near(a * n) || (n <= 4 && addends.some((b) => near(a * n + b)))));
  }

  /** A calculator's total: a price for each of something, times a count that stands alone on the page, as in a field. */
  totals({ kind, figure }: Claim, page: string): boolean {
    if (kind !== 'price' || !figure) return false;
    const counts = page.match(/^\d{1,4}$/gm)?.map(Number) ?? [];
    const [total = 0] = figure.values;
    const prices = this.#prices(figure).filter(({ unit }) => unit === 'money');
    // Once one plan is priced by the head, the next is often just "£7".
    if (!prices.some(({ after }) => PER_UNIT.test(after))) return false;
    return prices.some(({ values: [price = 0] }) => counts.some((count) => Math.abs(price * count - total) < 0.011));
  }

  /** What one sourced price saves over another, or over a few of another, as a sum or a share. */
  #saves({ unit, values: [value = 0] }: Figure): boolean {
    const prices = [...new Set(this.#figures.flatMap((known) => (known.unit === 'money' ? known.values : [])))];
    if (prices.length > MAX_ADDENDS) return false;
    const isSaving = (full: number, paid: number) =>
      unit === 'percent'
        ? Math.abs((1 - paid / full) * 100 - value) < 1
        : unit === 'money' && [1, 12].some((months) => Math.abs((full - paid) * months - value) < 0.011);
    return prices.some((a) => prices.some((b) => BUNDLES.some((n) => isSaving(a * n, b))));
  }

  /** A name, with or without its title or legal form; a prize, or a crowd, in any words. */
  #names({ kind, text }: Claim): boolean {
    const accolade = kind === 'promise' && ACCOLADES.find(({ said }) => said.test(text));
    if (accolade) return accolade.backed.test(this.#words);
    const least = kind === 'statistic' && MULTITUDES[text.toLowerCase()];
    const isReached = (known: Figure) =>
      least && known.unit === 'plain' && countedBy(known) && (known.values[0] ?? 0) >= least;
    return this.#has(text.replace(COURTESY, '')) || this.#figures.some(isReached);
  }

  /** Whether a page may say this on the strength of these texts. */
  supports(claim: Claim): boolean {
    const { kind, text, line, figure, speaker = '', isUnquoted } = claim;
    if (figure) {
      return (
        this.#hasFigure(figure, isSameNumber) ||
        (kind === 'price' && this.#derives(figure, line)) ||
        (SAVING.test(line) && this.#saves(figure))
      );
    }
    if (kind !== 'testimonial') return this.#names(claim);
    const isKnown = wordsIn(speaker.replace(COURTESY, '')).every((part) => part.length === 1 || this.#has(part));
    // An unquoted passage above a known name is as likely the owner's own note.
    return isKnown && (isUnquoted || this.shareOf(text) >= QUOTED_SHARE);
  }

  /** Whether these texts still say what an earlier page said, if more briefly. */
  repeats(claim: Claim): boolean {
    const { kind, text, figure } = claim;
    if (figure) return this.#hasFigure(figure, (a, b) => isSameNumber(a, b) || isSameNumber(b, a));
    if (kind !== 'testimonial') return this.#names(claim);
    const sentences = text.split(/(?<=[.!?]) /).filter((sentence) => wordsIn(sentence).length >= 5);
    return [text, ...sentences].some((part) => this.shareOf(part) >= QUOTED_SHARE);
  }
}
