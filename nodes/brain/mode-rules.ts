import { adjust, type Extracted } from './components.ts';
import { anywhere } from './language/patterns.ts';
import { LaterTopic } from './state.ts';

const LATER_TOPICS = {
  pricing:
    anywhere(`pricing, price points?, per (?:seat|user|call|month), tiers?, freemium, subscriptions?, fees?, commission,
    revenue model, moneti[sz]\\w+, how much (?:\\w+ ){1,6}(?:charge|pay), (?:what|which) price, [$£€][\\d.,]+ ?(?:a|per|/) ?\\w+`),
  api: anywhere('apis?, sdks?, webhooks?, endpoints?, graphql, integrations?, rate limits?'),
  implementation: anywhere(`tech(?:nology)? stack, architecture, databases?, latency, p99, hosting, back ?end, frontend,
    microservices, programming language, frameworks?, implement(?:ation|ed)?, sla, sso`),
  'go-to-market': anywhere(
    'go-to-market, gtm, marketing (?:plan|channels?|budget), launch date, sales channels?, fundraising, logo',
  ),
};

export const laterTopicsIn = (text: string): LaterTopic[] =>
  LaterTopic.options.filter((topic) => LATER_TOPICS[topic].test(text));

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
