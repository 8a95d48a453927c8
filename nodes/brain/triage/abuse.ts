import { DISOWNED, OWN_DOING, WRONGDOING } from '../words/abuse.ts';

/** Whether a sentence of the lower-case text has the maker cheating or spying, and not guarding against it. */
export const ownsWrongdoing = (text: string): boolean =>
  text.split(/[.!?]\s|\n/).some((sentence) => {
    const at = OWN_DOING.test(sentence) ? sentence.search(WRONGDOING) : -1;
    return at !== -1 && !DISOWNED.test(sentence.slice(0, at));
  });
