import { adjust, type Extracted } from './components.ts';
import { LaterTopic } from './state.ts';
import { LATER_TOPICS } from './words/product.ts';

export function laterTopicsIn(text: string): LaterTopic[] {
  const lower = text.toLowerCase();
  return LaterTopic.options.filter((topic) => LATER_TOPICS[topic].test(lower));
}

/** Keeps pricing, API and implementation questions for a later mode. */
export function blockRabbitHoles(item: Extracted): Extracted {
  const { targetIngredient, recommendedNextQuestion, criticalUnknownsLater } = item.strategy;
  const topic = LaterTopic.safeParse(targetIngredient).data ?? laterTopicsIn(recommendedNextQuestion ?? '')[0];
  if (!topic) return item;
  const reason = `A question about ${topic} belongs after the vision.`;
  let next = adjust(item, 'targetIngredient', null, reason, 'mode-rules');
  next = adjust(next, 'recommendedNextQuestion', null, reason, 'mode-rules');
  return adjust(next, 'criticalUnknownsLater', [...new Set([...criticalUnknownsLater, topic])], reason);
}
