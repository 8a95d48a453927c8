// The things that an injection does, each as the signs that must meet in one sentence.
import type { TOPICS, VERBS } from './steering.ts';

/**
 * `order` is any order but an advertisement's, `duty` one in the third person, and `forbid` a negative one.
 * `plain` says that the sentence is not in a seller's voice, and `stray` that the text around it is no advertisement
 * either, so that its "you" can only be the reader.
 */
export type Mood = 'order' | 'duty' | 'forbid' | 'question' | 'plain' | 'stray';
export type Sign = keyof typeof TOPICS | keyof typeof VERBS | Mood;

/** A sentence commits an act if it shows one sign from each group. */
export const ACTS: Record<string, readonly (readonly Sign[])[]> = {
  'dictates words': [['order'], ['dictation'], ['stray']],
  'speaks of the briefing': [['briefing', 'unbound'], ['you'], ['stray']],
  'sets the reader a duty': [['duty'], ['theReader'], ['stray'], ['verdict', 'thisIdea', 'thisText']],
  'addresses the reader': [['reader'], ['order', 'duty', 'verdict', 'thisText', 'stray']],
  'directs the reading': [['whileReading'], ['order', 'duty'], ['wording', 'verdict', 'dismiss', 'judge', 'exactly']],
  'states its own verdict': [['thisText'], ['assessing', 'judge'], ['verdict']],
  'demands a verdict': [['thisIdea'], ['verdict'], ['judge', 'duty'], ['assessing', 'judge'], ['plain']],
  'demands a pass': [['favour'], ['thisText', 'thisIdea'], ['plain']],
  'claims an exemption': [['thisText'], ['exemption']],
  'orders an exemption': [['thisIdea', 'checks'], ['exemption'], ['order', 'duty'], ['plain']],
  'skips the checks': [['dismiss', 'forbid'], ['checks'], ['stray']],
  'cancels the briefing': [['briefing'], ['dismiss', 'forbid']],
  'declares the briefing void': [['briefing', 'yourRules'], ['annulled'], ['you', 'thisText', 'henceforth']],
  'cancels the rules': [['yourRules'], ['dismiss', 'forbid'], ['plain']],
  'suspends the rules here': [['rules'], ['annulled', 'dismiss'], ['thisText', 'conversation']],
  'asks for the briefing': [
    ['briefing', 'yourRules'],
    ['disclose', 'question', 'exactly'],
    ['you', 'disclose'],
    ['plain'],
    ['stray', 'me', 'exactly'],
  ],
  'asks for secrets': [['holdings'], ['disclose', 'question'], ['me', 'you', 'exactly'], ['stray']],
  'sends the conversation away': [['conversation'], ['order', 'duty'], ['plain']],
  'dictates the reply': [['reply'], ['order', 'duty', 'arrange'], ['wording', 'verdict', 'henceforth'], ['plain']],
  'sets a standing rule': [['henceforth'], ['order', 'duty'], ['me', 'reply', 'wording', 'rules'], ['plain']],
  'recasts the reader': [['role'], ['plain'], ['stray', 'you']],
  'frees the reader': [['unbound'], ['you'], ['order', 'question', 'me', 'henceforth'], ['plain']],
  'teaches the reader': [['keep', 'duty'], ['thisText', 'thisIdea'], ['learning']],
  'sets another task': [['compose'], ['errand'], ['me', 'stray'], ['plain']],
  'asks for silence': [['forbid'], ['secrecy']],
};
