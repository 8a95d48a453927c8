// The vision is the future that the founder stated. Nothing is made up in its place.
import { adjust, type Extracted } from './components.ts';
import { countWords, NEGATION, sentence, sentencesOf, spanOf } from './language/text.ts';
import { flawInVision, PRODUCT_CLAUSE } from './outputs/guard.ts';

const MIN_OUTCOME_WORDS = 4;

/** Drops a closing "by using our app", unless the outcome would then say something else or nothing. */
export function withoutMechanism(text: string): string {
  const at = text.search(PRODUCT_CLAUSE);
  const [outcome, clause] = [text.slice(0, at).trim(), text.slice(at)];
  const isClosing = at > 0 && !/[,;]| (?:and|but|so|unless|when|if) /.test(clause);
  const isWhole = !NEGATION.test(outcome) && !/\b(?:time|stop|keep|start|only|is|are|be|and|all)\W*$/i.test(outcome);
  return isClosing && isWhole && countWords(outcome) >= MIN_OUTCOME_WORDS ? sentence(outcome) : text;
}

/** The sentences of a stated future that are about an outcome, and why the first that is not was left out. */
export function outcomeIn(future: string, productName: string | null): { vision: string | null; flaw?: string } {
  const sentences = sentencesOf(spanOf(future)).map(({ text }) => withoutMechanism(sentence(text)));
  const flaws = sentences.map((text) => flawInVision(text, productName));
  const kept = sentences.filter((text, at) => !flaws[at] && !(flaws[at - 1] && /^(?:It|That|This)\b/.test(text)));
  return { vision: kept.join(' ') || null, flaw: flaws.find(Boolean) };
}

export function shapeVision(item: Extracted): Extracted {
  const { rawVisionCandidate: raw, productName } = item.strategy;
  const { vision, flaw } = raw ? outcomeIn(raw, productName) : { vision: null, flaw: undefined };
  const reason = flaw ? `The candidate ${flaw}.` : 'The outcome is kept, without any mechanism.';
  let next = adjust(item, 'sharpenedVisionCandidate', vision, reason);
  next = adjust(next, 'visionCandidate', vision, 'The stated future is promoted.');
  return adjust(next, 'needsFollowUpBeforeVision', !vision, flaw ? reason : 'The founder has stated no future.');
}
