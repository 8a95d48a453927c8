// What dictation and hasty typing leave in a sentence, which would otherwise be read as grammar.
import { OPENERS } from '../words/grammar.ts';
import { type Token, wordsOf } from './tokens.ts';

const HESITATION = /^(?:[Uu](?:m+|h+|hm)|[Ee]rm|er)$/;
const hesitates = (token: Token | undefined): boolean => HESITATION.test(token?.text ?? '');

/** How many words only clear the throat: "right um basically", "the thing is". */
function preamble(tokens: Token[]): number {
  const run = tokens.findIndex((token) => !OPENERS.has(token.word) && !hesitates(token) && token.word !== ',');
  if (run === -1) return 0;
  const lead = /^the thing is(?: that| ,)?(?= (?!an? |for |called )\S+ \S)/.exec(wordsOf(tokens.slice(run, run + 6)));
  if (lead) return run + lead[0].split(' ').length;
  return tokens.slice(0, run).some(hesitates) ? run : 0;
}

/** The sentence as it would have been written. Tokens keep their place in the text. */
export function tidied(tokens: Token[]): Token[] {
  const kept = tokens
    .slice(preamble(tokens))
    .filter((token, at, all) => !hesitates(token) && !(token.word === ',' && hesitates(all[at - 1])));
  for (const [at, token] of kept.entries()) {
    const next = kept[at + 1]?.word ?? '';
    // Elsewhere "cos" is short for companies, and 's shows an owner.
    if (token.word === 'cos' && /^(?:i|we|you|they|it|the|their|there|nobody|no)$/.test(next))
      Object.assign(token, { text: 'because', word: 'because' });
    if (token.text === "'s" && /^(?:an?|the)$/.test(kept[at + 1]?.text ?? ''))
      Object.assign(token, { text: 'is', word: 'is', verb: { base: 'be', form: 's' } });
    // "she's had", "what's been"
    if (token.word === 'is' && /^(?:been|had|got)$/.test(next))
      Object.assign(token, { text: 'has', word: 'has', verb: { base: 'have', form: 's' } });
  }
  return kept.length > 0 ? kept : tokens;
}
