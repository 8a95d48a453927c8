// Figures by their value, so that "4.2 million", "4.2m" and "4,200,000" are one figure.
const SCALES: Record<string, number> = {
  k: 3,
  thousand: 3,
  m: 6,
  mn: 6,
  mio: 6,
  million: 6,
  b: 9,
  bn: 9,
  billion: 9,
  trillion: 12,
};

const FIGURE = new RegExp(
  String.raw`(?<![\p{L}\d.,])(\p{Sc} ?)?(\d{1,3}(?:[, '’]\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+|,\d{1,2}(?!\d))?)` +
    String.raw`(?:[\s-]*(%|(?:per ?cent|${Object.keys(SCALES).join('|')})(?![\p{L}\d])))?`,
  'giu',
);

export interface Figure {
  start: number;
  end: number;
  /** Each way in which it can be recognised elsewhere. */
  keys: string[];
  /** Those of the keys that would not turn up by chance. */
  telling: string[];
}

/** Small counts, round numbers and years stand in any text. */
const isTelling = (value: number): boolean =>
  !Number.isInteger(value) || (value > 100 && !/^10+$/.test(String(value)) && !(value >= 1900 && value <= 2100));

export function figuresIn(text: string): Figure[] {
  return [...text.matchAll(FIGURE)].map(({ 0: whole, 1: currency, 2: digits = '', 3: unit, index }) => {
    const plain = digits.replace(/,(?=\d{1,2}$)/, '.').replace(/[^\d.]/g, '');
    const scale = SCALES[unit?.toLowerCase() ?? ''];
    const value = Number(`${plain}e${scale ?? 0}`);
    const measured = [...(scale ? [`#${value}`] : unit ? [`%${value}`] : []), ...(currency ? [`$${value}`] : [])];
    const bare = `#${Number(plain)}`;
    return {
      start: index,
      end: index + whole.length,
      keys: [...measured, bare],
      telling: [...measured, ...(isTelling(Number(plain)) ? [bare] : [])],
    };
  });
}
