import { type Figure, figuresIn, isSameNumber } from './figures.ts';
import { type Claim, labelled } from './find.ts';
import { PRICE_TALK, PROOF, SUM_TALK } from './words.ts';

/** The share of a quotation's pairs of words that must be found again. A quotation may be trimmed, and not reworded. */
const QUOTED_SHARE = 0.6;
const MAX_MULTIPLE = 12;
const MAX_ADDENDS = 12;
const TABLE_ROW = /\|.*\||^[^\s,]+(?: [^\s,]+){0,4}[,;\t]\S/;

const wordsIn = (text: string): string[] =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/&(?:\w+|#\d+);|['’\p{M}]/gu, '')
    .match(/[\p{L}\p{N}]+/gu) ?? [];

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
        return figuresIn(line).map((figure) => ({ ...figure, mayBePrice }));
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
      known.unit === 'money' ? known.currency === currency : known.unit === 'plain' && known.mayBePrice,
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
    const isShare = ({ unit }: Figure) => unit === 'percent' || unit === 'ratio';
    return this.#figures.some((known) => {
      if (known.unit === 'money' || !isSame(told, known)) return false;
      if ((isShare(told) && isShare(known)) || (told.unit === 'times' && known.unit === 'times')) return true;
      // A count is no share, and a round number turns up by chance, so the words beside it must agree too.
      const isRare = /[1-9]\d*\.\d|[1-9]\d+[1-9]/.test(String(told.values[0]));
      if (told.unit === 'percent' || known.unit === 'percent') return isRare;
      const countsPeople = PROOF.test(told.after.slice(0, 30)) && PROOF.test(known.before + known.after);
      const isLarge = (told.values[0] ?? 0) >= 1000;
      return isRare || isLarge || countsPeople || stemsNear(known).some((stem) => about.includes(stem));
    });
  }

  /** A total, or a year's worth of a monthly price, or a month's share of a yearly one. */
  #derives(told: Figure, line: string): boolean {
    const [value = 0] = told.values;
    const prices = this.#prices(told).flatMap(({ unit, values }) => (unit === 'money' ? values : []));
    const near = (a: number) => Math.abs(a - value) < 0.011;
    const isYearly = /year|annual|\/ ?yr/i.test(line);
    if (isYearly && prices.some((price) => near(price * 12) || near(price / 12))) return true;
    if (!SUM_TALK.test(line)) return false;
    const multiples = Array.from({ length: MAX_MULTIPLE }, (_, index) => index + 1);
    // Among many prices, some two add up to any amount.
    const addends = new Set(prices).size <= MAX_ADDENDS ? [...new Set(prices)] : [];
    return prices.some((a) => multiples.some((n) => near(a * n) || (n <= 4 && addends.some((b) => near(a * n + b)))));
  }

  /** Whether a page may say this on the strength of these texts. */
  supports({ kind, text, line, figure, speaker, isUnquoted }: Claim): boolean {
    if (figure) return this.#hasFigure(figure, isSameNumber) || (kind === 'price' && this.#derives(figure, line));
    if (kind !== 'testimonial') return this.#has(text);
    const isKnown = !speaker || wordsIn(speaker).every((part) => part.length === 1 || this.#has(part));
    // An unquoted passage above a known name is as likely the owner's own note.
    return isKnown && (isUnquoted || this.shareOf(text) >= QUOTED_SHARE);
  }

  /** Whether these texts still say what an earlier page said, if more briefly. */
  repeats({ kind, text, figure }: Claim): boolean {
    if (figure) return this.#hasFigure(figure, (a, b) => isSameNumber(a, b) || isSameNumber(b, a));
    if (kind !== 'testimonial') return this.#has(text);
    const sentences = text.split(/(?<=[.!?]) /).filter((sentence) => wordsIn(sentence).length >= 5);
    return [text, ...sentences].some((part) => this.shareOf(part) >= QUOTED_SHARE);
  }
}
